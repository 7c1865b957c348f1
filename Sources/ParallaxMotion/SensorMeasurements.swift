/// What has been measured of one gyroscope, and is worth keeping for the next run.
package struct SensorMeasurements: Equatable, Sendable {
  /// In rad/s. A smaller change of bias moves the picture by under 1% of the range.
  private static let notableShift: Double = 0.05 * degree

  /// In rad/s and device axes.
  package var bias: Vector3

  /// Nil for values that no gyroscope is measured to have.
  package init?(bias: Vector3) {
    guard bias.length <= EstimatorMemory.largestBias else { return nil }
    self.bias = bias
  }

  package func differsNotably(from other: SensorMeasurements) -> Bool {
    (bias - other.bias).length > Self.notableShift
  }
}
