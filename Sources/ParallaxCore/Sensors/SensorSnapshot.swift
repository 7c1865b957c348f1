import ParallaxText

/// How a source's sensors are doing at one moment.
package struct SensorSnapshot: Equatable, Sendable {
  package enum Condition: Equatable, Sendable {
    /// Closed or opening, with no fault known.
    case idle
    /// `session` changes whenever the sensors were reopened, and `sensors` if they are other ones.
    /// A polled source reads on each tick of its `Pace`, and reports as soon as it has.
    case streaming(session: Int, sensors: Int, isPolled: Bool)
    /// There is no sensor, or it does not answer. An open source keeps trying.
    case missing
  }

  package var condition = Condition.idle
  /// Whether the source has closed, with every device as it was found.
  package var isReleased = true
  package var gyroscope: SensorReport?
  package var accelerometer: SensorReport?
  /// Why there are no samples, in words.
  package var fault: String?

  package init(condition: Condition = .idle, isReleased: Bool = true) {
    self.condition = condition
    self.isReleased = isReleased
  }

  /// The `sensors` of a `status` message.
  var json: JSON {
    [
      "gyroscope": gyroscope?.json ?? .null, "accelerometer": accelerometer?.json ?? .null,
      "fault": JSON(fault),
    ]
  }
}

/// What `status` says of one sensor.
package struct SensorReport: Equatable, Sendable {
  package struct Measurement: Equatable, Sendable {
    /// Readings a second.
    package var rate: Double = 0
    /// The size of a recent reading, in rad/s or m/s².
    package var magnitude: Double?

    package init() {}
  }

  /// What seldom changes. The measurement is kept apart, so that updating it allocates nothing.
  package var facts: JSON
  package var measurement = Measurement()

  package init(facts: JSON) { self.facts = facts }

  fileprivate var json: JSON {
    facts.adding([
      "rate": .number((measurement.rate * 10).rounded() / 10),
      "magnitude": measurement.magnitude.map { .number(($0 * 100).rounded() / 100) } ?? .null,
    ])
  }
}
