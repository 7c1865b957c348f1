import ParallaxProtocol

/// When one client's frames come: at its `rate`, or just before each of its draws.
struct FrameTiming {
  /// Seconds by which a synced frame comes before its draw: time to wake, send and read.
  private static let lead: Double = 0.002
  /// Seconds before that at which a polled sensor is read for it.
  static let readingTime: Double = 0.003

  private(set) var draws: DrawTimes?
  /// The ticks that `next` is one of. Both are nil while the client needs none.
  private(set) var ticks: Cadence?
  private(set) var next: Double?
  private var last = -Double.infinity

  /// A time of any size is taken to name the nearest draw.
  mutating func sync(to times: DrawTimes?, at now: Double) {
    draws = times.map {
      DrawTimes(
        start: now + ($0.start - now).remainder(dividingBy: $0.period), period: $0.period)
    }
  }

  /// The ticks of a synced client. When it moves slowly, it gets only every few draws' frames.
  func syncedTicks(isSlow: Bool, isPolled: Bool) -> Cadence? {
    guard let draws else { return nil }
    return Cadence(
      anchor: draws.start - Self.lead - (isPolled ? Self.readingTime : 0),
      period: isSlow ? draws.slowPeriod : draws.period)
  }

  /// A frame that is planned stays so, unless the ticks are to come faster. So no stream of
  /// requests can hold frames off or crowd them.
  mutating func plan(on new: Cadence, afresh: Bool, at now: Double) {
    guard afresh || next == nil || new.period < 0.9 * (ticks?.period ?? 0) else { return }
    ticks = new
    next = new.tick(after: max(now, last + 0.4 * new.period))
  }

  mutating func noteTick() { (last, next) = (next ?? last, nil) }

  mutating func stop() { (ticks, next) = (nil, nil) }
}
