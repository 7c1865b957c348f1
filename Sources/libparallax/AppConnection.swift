import ParallaxClient
import ParallaxLinux
import ParallaxProtocol
import ParallaxText

/// What a `parallax *` points to.
final class AppConnection {
  private var model = StreamModel()
  private let connection: MotionConnection
  private(set) var state = CString("disconnected")
  private(set) var orientation = CString(Orientation.normal.rawValue)
  private(set) var error: CString?

  init(socket: String?) throws(Errno) {
    connection = try MotionConnection(paths: SocketPath.forClient(requested: socket))
  }

  var descriptor: FileDescriptor { connection.descriptor }

  /// Returns false, with nothing changed, if any of the settings is wrong.
  func set(_ settings: String?) -> Bool {
    do {
      guard let settings else { throw InputError("the settings are NULL") }
      let assignments = try Request.assignments(in: settings)
      ask { $0.set(assignments) }
      return true
    } catch {
      self.error = CString("\(error)")
      return false
    }
  }

  /// Changes what the app wants, and tells the daemon at once.
  func ask(_ change: (inout StreamModel) -> Void) {
    change(&model)
    connection.sendRequests(of: &model)
  }

  /// Returns whether the app has something to draw, or a changed string to read.
  func dispatch() -> Bool {
    let (old, oldProblem) = (model.newest, model.problem)
    connection.dispatch(updating: &model)
    let new = model.newest
    if new.state != old.state { state = CString(new.state.word) }
    if new.orientation != old.orientation { orientation = CString(new.orientation.rawValue) }
    if model.problem != oldProblem { error = model.problem.map(CString.init) }
    return new.needsDrawing(after: old) || new.state != old.state
      || new.orientation != old.orientation || model.problem != oldProblem
  }

  func offset(at time: Double) -> (x: Double, y: Double, isMoving: Bool) {
    let offset = model.offset(at: time, now: SystemClock.monotonic.now)
    return (offset.x, offset.y, model.isMoving(at: time))
  }

  func leastScale(depth: Double, width: Double, height: Double) -> Double {
    var offset = model.newest
    (offset.x, offset.y, offset.scale) = (0, 0, 1)
    let scale = offset.layer(depth: depth, covering: (width, height)).scale
    return scale.isFinite ? scale : 1
  }
}

extension Offset {
  /// A frame with a velocity always counts, since it makes that velocity hold for longer.
  fileprivate func needsDrawing(after old: Offset) -> Bool {
    (x, y, vx, vy) != (old.x, old.y, old.vx, old.vy) || range != old.range
      || time != old.time && (vx, vy) != (0, 0)
  }
}

extension MotionState {
  fileprivate var word: String {
    switch self {
    case .active: "active"
    case .disconnected: "disconnected"
    case .paused(let reason):
      reason.rawValue.isEmpty ? "paused" : reason.rawValue.printable(limit: 64)
    }
  }
}
