/// A token bucket that holds a client to 500 requests a second.
package struct RequestBudget {
  private static let perSecond: Double = 500
  /// Small, so that one client's burst never runs long enough to delay a tick.
  private static let burst: Double = 25

  private var tokens = Self.burst
  private var time = -Double.infinity

  package init() {}

  /// Takes one request from the budget, or returns false if there is none left.
  package mutating func spend(at now: Double) -> Bool {
    tokens = min(tokens + (now - time) * Self.perSecond, Self.burst)
    time = now
    guard tokens >= 1 else { return false }
    tokens -= 1
    return true
  }

  /// When a spent budget is worth waking up for again.
  package var refillTime: Double { time + 0.8 * Self.burst / Self.perSecond }
}
