import ParallaxLinux

/// Notices sleep that logind did not announce: CLOCK_BOOTTIME runs on through it, and
/// CLOCK_MONOTONIC does not.
struct SleepDetector {
  private var timeAsleep = Self.measureTimeAsleep()

  /// Whether the machine has slept since the last call.
  mutating func hasSlept() -> Bool {
    let before = timeAsleep
    timeAsleep = max(before, Self.measureTimeAsleep())
    return timeAsleep - before >= 0.5
  }

  private static func measureTimeAsleep() -> Double {
    // In this order, being descheduled between the two can only make it too small.
    let boot = SystemClock.boot.now
    return boot - SystemClock.monotonic.now
  }
}
