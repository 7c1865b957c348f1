import ParallaxProtocol

/// Keeps the daemon's frames just ahead of the app's draws, with few requests.
struct SyncKeeper {
  /// Seconds. Calls closer together belong to one draw.
  private static let shortestInterval: Double = 0.003
  /// Seconds without steady drawing after which it lets go.
  private static let patience: Double = 0.25
  /// Seconds by which the draws may drift from what the daemon was told. Early is the tighter,
  /// since a frame that misses its draw is a whole refresh old.
  private static let tolerance: ClosedRange<Double> = -0.0005...0.001
  /// Seconds between corrections.
  private static let shortestWait: Double = 0.25
  /// Draws that each come within so many seconds of a frame are taken to be caused by the frames.
  /// Syncing to them would chase them.
  private static let reactionTime: Double = 0.0007
  /// Seconds that a frame takes from the daemon to an app that waits for it.
  private static let transit: Double = 0.0005
  /// Like `reactionTime`, for an app that draws no faster than frames come. If its draws follow
  /// them this closely, syncing would gain nothing.
  private static let slowReactionTime: Double = 0.006

  /// What the daemon was last told.
  private(set) var told: DrawTimes?
  private var clock = DrawClock()
  private var lastRequest = -Double.infinity
  private var lastFrame = -Double.infinity
  private var lastDraw = -Double.infinity
  private var lastSteadyDraw = -Double.infinity
  /// How many draws in a row have come long after a frame.
  private var lateDraws = 0
  private var lastDrawFollowedFrame = false

  /// An app may leave a frame unread until it draws, which does not make the frame the cause.
  mutating func noteFrame(made time: Double, readAt now: Double) {
    lastFrame = min(now, time + Self.transit)
  }

  mutating func noteDraw(at now: Double) {
    guard now - lastDraw >= Self.shortestInterval else { return }
    lastDraw = now
    lateDraws = now - lastFrame > Self.slowReactionTime ? lateDraws + 1 : 0
    let followsFrame = now - lastFrame < Self.reactionTime
    defer { lastDrawFollowedFrame = followsFrame }
    if followsFrame && lastDrawFollowedFrame { return }
    clock.noteDraw(at: now)
    if clock.times != nil { lastSteadyDraw = now }
  }

  /// When it will let go, unless the app draws again.
  var deadline: Double? { told == nil ? nil : lastDraw + Self.patience }

  /// For a new connection, which has been told nothing.
  mutating func forgetRequest() { told = nil }

  /// The request to send now, if any. `interval` is the seconds between frames without sync.
  mutating func request(at now: Double, interval: Double) -> Request? {
    // Draws that all follow frames closely do not count as steady, but may only have drifted there.
    guard now < lastDraw + Self.patience, now - lastSteadyDraw < 8 * Self.patience else {
      return told == nil ? nil : tell(nil, at: now)
    }
    guard now - lastRequest > Self.shortestWait, now - lastSteadyDraw < Self.patience,
      let times = clock.times, DrawTimes.periods.contains(times.period)
    else { return nil }
    guard let told else {
      return times.period < 0.97 * interval || lateDraws >= 4 ? tell(times, at: now) : nil
    }
    let drift = (times.start - told.start).remainder(dividingBy: told.period)
    let isSame = Self.tolerance.contains(drift) && abs(times.period / told.period - 1) < 0.02
    return isSame ? nil : tell(times, at: now)
  }

  private mutating func tell(_ times: DrawTimes?, at now: Double) -> Request {
    told = times
    if times != nil { lastRequest = now }
    return .sync(times)
  }
}
