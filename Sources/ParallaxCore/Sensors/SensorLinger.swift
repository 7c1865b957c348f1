/// Keeps the sensors open for a moment after a client lets go of them, in case it comes back.
/// Starting a sensor is slow, and writes to its attributes.
struct SensorLinger {
  /// Seconds, after a client has left and after one has paused itself.
  static let afterLeaving: Double = 0.9
  static let afterPausing: Double = 0.25

  /// When it ends, for each uid that has one, since a gate may hold for one uid only.
  private var ends: [(user: UInt32, time: Double)] = []

  /// Nil if there is none.
  var end: Double? { ends.lazy.map(\.time).max() }

  mutating func extend(until time: Double, for user: UInt32) {
    let earlier = ends.first { $0.user == user }?.time ?? time
    ends.removeAll { $0.user == user }
    ends.append((user, max(time, earlier)))
  }

  /// Drops what has run out or has met a gate.
  mutating func update(at now: Double, policy: Policy) {
    guard !ends.isEmpty else { return }
    ends.removeAll { now >= $0.time || policy.pause(user: $0.user)?.effect == .closesSensors }
  }
}
