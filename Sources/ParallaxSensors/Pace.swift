/// When samples are wanted.
package struct Pace: Equatable, Sendable {
  /// The time of one tick. Counting from it, and not from the last tick, keeps out drift.
  package var anchor: Double
  /// Seconds between ticks.
  package var period: Double
  /// The tablet lies still, so only being picked up has to be noticed.
  package var isResting = false
  /// The gyroscope is of no use, so tilt comes from the accelerometer.
  package var followsGravity = false

  package init(anchor: Double, period: Double) {
    self.anchor = anchor
    self.period = period
  }

  /// The first tick later than `time`, or the first of so many equal `parts` of a period.
  package func tick(after time: Double, parts: Double = 1) -> Double {
    let step = period / parts
    // The microsecond keeps rounding from giving the same tick twice.
    return anchor + (((time + 1e-6 - anchor) / step).rounded(.down) + 1) * step
  }
}
