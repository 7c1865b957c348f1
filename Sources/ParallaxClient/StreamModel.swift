import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// What the daemon's messages add up to. It does no I/O, and time is an argument.
struct StreamModel {
  /// The newest offset, with the newest settings and state.
  private(set) var newest = Offset()
  private(set) var timeline = Timeline()
  /// False while a connection's opening messages are still coming, so `newest` is half made.
  private(set) var isComplete = false
  /// What has gone wrong since a daemon last said hello.
  var problem: String?

  /// Seconds to glide to the centre when the daemon goes away, as long as its own pauses take.
  private static let returnTime = 0.25

  /// Takes one message. Unknown types and keys are ignored, as are values of the wrong type.
  mutating func receive(_ message: JSON) {
    switch message["type"].string {
    case "hello":
      (isComplete, problem) = (false, nil)
      adopt(message["settings"])
    case "error":
      problem = message["message"].string?.printable(limit: 400)
    case "settings":
      adopt(message["settings"])
    case "state":
      newest.state =
        message["state"] == "active"
        ? .active(MotionSource(rawValue: message["source"].string ?? ""))
        : .paused(PauseReason(rawValue: message["reason"].string ?? ""))
    case "offset":
      guard let time = message["t"].number, let x = message["x"].number,
        let y = message["y"].number
      else { return }
      (newest.time, newest.x, newest.y, newest.z) = (time, x, y, message["z"].number ?? 0)
      newest.orientation =
        message["orientation"].string.flatMap(Orientation.init) ?? newest.orientation
      timeline.append(newest)
      isComplete = true
    default:
      break
    }
  }

  /// Returns to the centre, since no daemon answers.
  mutating func disconnect(at time: Double) {
    isComplete = true
    guard newest.state != .disconnected || newest.time == 0 else { return }
    (newest.time, newest.x, newest.y, newest.z) = (time, 0, 0, 0)
    newest.state = .disconnected
    var arrival = newest
    arrival.time += Self.returnTime
    timeline.append(arrival, over: Self.returnTime)
  }

  /// Stands in for the daemon's word, so that layers need not change size when it comes.
  mutating func assume(_ settings: Settings) {
    newest.range = settings.motion.range
    newest.scale = settings.scale
    newest.mode = settings.motion.mode
  }

  /// Notes how far ahead of the clock, in seconds, the app is drawing.
  mutating func expect(lead: Double) { timeline.expect(lead: lead) }

  /// The newest offset, moved to where it is to be shown at `time`.
  func offset(at time: Double) -> Offset {
    var offset = newest
    offset.time = time
    if let shown = timeline.shown(at: time) {
      (offset.x, offset.y, offset.z) = (shown.x, shown.y, shown.z)
    }
    return offset
  }

  private mutating func adopt(_ settings: JSON) {
    let ends = settings["range"].elements.compactMap(\.number)
    if ends.count == 2, ends[0] <= ends[1] { newest.range = ends[0]...ends[1] }
    newest.mode = settings["mode"].string.flatMap(MotionMode.init) ?? newest.mode
    if let scale = settings["scale"].number { newest.scale = scale }
    if let rate = settings["rate"].number, rate >= 1 { timeline.interval = 1 / rate }
  }
}
