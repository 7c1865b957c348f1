import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// One client's settings and stream. While its socket is full, only the newest of each is kept.
final class Subscriber {
  let id: Int
  let connection: Connection
  private(set) var settings: Settings
  private(set) var state: StreamState
  private var stream: OffsetStream
  /// What the client has set itself, at most one for each setting.
  private var overrides: [Assignment] = []
  private var sentState: StreamState
  private var owesSettings = false
  private var owesFrame = false

  var isAdmitted = false
  var wantsSamples = false

  init(id: Int, connection: Connection, settings: Settings, state: StreamState) {
    self.id = id
    self.connection = connection
    self.settings = settings
    self.state = state
    sentState = state
    stream = OffsetStream(settings: settings.motion, paused: state.isPaused)
    connection.send(Message.hello(settings), Message.state(state))
  }

  var reducesMotion: Bool { Settings().applying(overrides).reduceMotion }

  /// A paused client needs ticks only until it has been told of the centre.
  var needsTicks: Bool { isAdmitted && (!state.isPaused || !stream.tracker.isCentered) }

  func isEasing(at time: Double) -> Bool { stream.tracker.isEasing(at: time) }

  /// Answers a `set` request.
  func set(_ assignments: [Assignment], over base: Settings, at time: Double) {
    for assignment in assignments {
      overrides.removeAll { $0.setting.name == assignment.setting.name }
      overrides.append(assignment)
    }
    apply(base, at: time)
    owesSettings = false
    connection.send(Message.settings(settings))
  }

  /// Takes the daemon's settings, except those that the client has set.
  func apply(_ base: Settings, at time: Double) {
    var new = base.applying(overrides)
    new.reduceMotion = new.reduceMotion || base.reduceMotion
    guard new != settings else { return }
    settings = new
    owesSettings = true
    stream.tracker.apply(new.motion, at: time)
    restartIfUnseen()
  }

  /// Returns whether that was a change.
  func enter(_ new: StreamState, at time: Double) -> Bool {
    defer { catchUp() }
    guard new != state else { return false }
    state = new
    if new.isPaused { stream.tracker.pause(at: time) } else { stream.tracker.resume(at: time) }
    restartIfUnseen()
    return true
  }

  func recenter(at time: Double) {
    stream.tracker.recenter(at: time)
    restartIfUnseen()
  }

  /// When a pause will have eased to the centre; nil unless one is on its way there.
  var pauseEnd: Double? { state.isPaused && needsTicks ? stream.tracker.easeEnd : nil }

  /// A paused client's first and last offsets wait for no tick, which may be a second away.
  func centerIfPaused(at time: Double, orientation: Orientation) {
    guard isAdmitted, state.isPaused, !stream.hasStarted || needsTicks && !isEasing(at: time)
    else { return }
    if stream.tick(at: time, orientation: orientation) { owesFrame = true }
    catchUp()
  }

  /// Returns whether anything was new. Allocates nothing.
  func tick(at time: Double, engine: MotionEngine) -> Bool {
    var index = 0
    while index < engine.motions.count {
      stream.tracker.update(engine.motions[index])
      index += 1
    }
    if wantsSamples && !state.isPaused { connection.send(engine.samples) }
    // The first offset waits for a sample, or else its orientation would be a guess.
    guard stream.hasStarted || engine.hasSamples,
      stream.tick(at: time, orientation: engine.estimator.orientation)
    else { return false }
    owesFrame = true
    catchUp()
    return true
  }

  /// Sends what the client has not heard yet, unless its socket is still full.
  func catchUp() {
    guard !connection.isBackedUp else { return }
    if owesSettings { connection.send(Message.settings(settings)) }
    if state != sentState { connection.send(Message.state(state)) }
    if owesFrame { connection.send { stream.writeFrame(to: &$0) } }
    (owesSettings, sentState, owesFrame) = (false, state, false)
  }

  /// Before the first offset there is nothing to ease from.
  private func restartIfUnseen() {
    if !stream.hasStarted {
      stream = OffsetStream(settings: settings.motion, paused: state.isPaused)
    }
  }
}

extension StreamState {
  var isPaused: Bool { if case .paused = self { true } else { false } }
}
