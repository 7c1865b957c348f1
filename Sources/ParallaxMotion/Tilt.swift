/// How far the tablet has been tipped lately: the integral of the rate, decaying to zero.
struct Tilt: Sendable {
  /// In rad/s. A decay alone never arrives, so at rest the tilt also creeps home at this speed.
  private static let creep: Double = 0.05 * degree
  /// The time constant, in seconds, with which tilt that proves to be drift is taken back.
  private static let undoTime: Double = 0.3

  /// In radians, about the device's axes.
  private(set) var angle: Vector3 = .zero
  /// What the angle would be had nothing turned since the tablet last moved for certain.
  private var certain: Vector3 = .zero

  mutating func advance(
    by turn: Vector3, stillness: Stillness, interval: Double, recenterTime: Double
  ) {
    let decay = share(of: interval, timeConstant: recenterTime)
    angle.approach(.zero, by: decay)
    certain.approach(.zero, by: decay)
    angle += turn
    switch stillness {
    case .moving:
      certain = angle
    case .steady:
      break
    case .restingAfterFalseBias:
      certain = .zero
    case .resting:
      let drift = (angle - certain) * (1 - share(of: interval, timeConstant: Self.undoTime))
      certain = certain.shortened(by: Self.creep * interval)
      angle = certain + drift.shortened(by: Self.creep * interval)
    }
  }

  /// Drags the neutral pose along past the end of the range, so that turning back answers at once.
  mutating func confine(_ low: Vector3, _ high: Vector3) {
    angle = angle.clamped(low, high)
    certain = certain.clamped(low, high)
  }
}
