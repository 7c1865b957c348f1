import ParallaxProtocol

/// What the core wants of the sensors.
package struct SensorDemand: Equatable, Sendable {
  package var settings = SensorSettings()
  /// Nil closes them.
  package var pace: Pace?
  /// Rises after sleep, since some sensors are dead then until they are reopened.
  package var wakeCount = 0

  package init() {}
}

/// When samples are wanted.
package struct Pace: Equatable, Sendable {
  package var ticks: Cadence
  /// The tablet lies still, so only being picked up has to be noticed.
  package var isResting = false
  /// The gyroscope is of no use, so tilt comes from the accelerometer.
  package var followsGravity = false

  package init(ticks: Cadence) { self.ticks = ticks }
}
