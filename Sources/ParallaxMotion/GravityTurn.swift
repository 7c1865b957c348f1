/// Stands in for a gyroscope: the turn that the change in gravity's direction shows.
struct GravityTurn: Sendable {
  /// Seconds, for each of two stages. An accelerometer also feels every push of the hand.
  private static let smoothingTime: Double = 0.05

  private var spikes = SpikeFilter(allowance: 0.1, slope: 2)
  private var smoothed: (once: Vector3, twice: Vector3)?

  var isHoldingBack: Bool { spikes.isHoldingBack }

  /// The reading, or the one before if it is wild.
  mutating func vet(_ reading: GravityReading) -> GravityReading {
    let vector = spikes.filter(reading.vector, interval: reading.interval).value
    return GravityReading(
      vector: vector, up: vector.direction ?? reading.up, interval: reading.interval)
  }

  /// The radians turned since the reading before.
  mutating func turn(to reading: GravityReading) -> Vector3 {
    guard !reading.isShaken else { return .zero }
    var (once, twice) = smoothed ?? (reading.up, reading.up)
    let before = twice
    let weight = share(of: reading.interval, timeConstant: Self.smoothingTime)
    once.approach(reading.up, by: weight)
    twice.approach(once, by: weight)
    smoothed = (once, twice)
    guard let from = before.direction, let to = twice.direction else { return .zero }
    // Seen from the tablet, the world turns the other way.
    return to.cross(from)
  }
}
