/// Steady when the hand is slow, and quick when it is fast.
struct AdaptiveFilter: Sendable {
  private var position: Vector3
  private var velocity: Vector3 = .zero
  private var target: Vector3

  init(at value: Vector3) {
    position = value
    target = value
  }

  mutating func follow(_ new: Vector3, interval: Double) {
    guard interval > 0 else { return }
    velocity.approach((new - target) / interval, by: share(of: interval, timeConstant: 0.05))
    target = new
    position.approach(new, by: share(of: interval, timeConstant: 0.04 / (1 + velocity.length)))
  }

  /// The output `age` seconds after the newest target.
  func value(after age: Double) -> Vector3 {
    position + velocity * (0.005 + min(age, 0.035))
  }
}
