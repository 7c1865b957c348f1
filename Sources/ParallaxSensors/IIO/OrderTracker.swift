import ParallaxCore

/// Numbers the orders to the sensor thread, and judges its news against them. The thread can be
/// several orders behind, or stuck in a read.
struct OrderTracker {
  private(set) var orders = SensorOrders()
  private var wakeCount = 0
  /// News of this generation was about devices that have changed since.
  private var outdatedGeneration: Int?
  private var hasNotedStall = false

  mutating func apply(_ demand: SensorDemand) {
    if demand.settings != orders.settings || demand.wakeCount != wakeCount
      || (demand.pace == nil) != (orders.pace == nil)
    {
      reopen()
    }
    (orders.settings, orders.pace, wakeCount) = (demand.settings, demand.pace, demand.wakeCount)
  }

  /// Has the sensors chosen again, and opened afresh if they are open.
  mutating func reopen() { orders.generation += 1 }

  /// Like `reopen`, when a sensor that `news` calls missing may be there now.
  mutating func survey(outdating news: SensorNews) {
    outdatedGeneration = news.generation
    reopen()
  }

  func isReleased(by news: SensorNews) -> Bool {
    orders.pace == nil && news.generation == orders.generation
  }

  func snapshot(from news: SensorNews, at now: Double) -> SensorSnapshot {
    var snapshot = news.snapshot
    snapshot.isReleased = isReleased(by: news)
    if news.isStalled(at: now) {
      (snapshot.condition, snapshot.fault) = (.missing, SensorFault.stalled.description)
    } else if news.generation != orders.generation {
      // A missing sensor stays missing until it has been seen to work.
      let isMissing = snapshot.condition == .missing && news.generation != outdatedGeneration
      if !isMissing { snapshot.condition = .idle }
    }
    return snapshot
  }

  /// Returns true once for each stall, however many reads it holds up.
  mutating func noteStall(in news: SensorNews, at now: Double) -> Bool {
    guard news.isStalled(at: now) || news.fault == .stalled else {
      if case .streaming = snapshot(from: news, at: now).condition { hasNotedStall = false }
      return false
    }
    defer { hasNotedStall = true }
    return !hasNotedStall
  }
}
