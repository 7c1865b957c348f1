/// Finds the mount matrix from samples in chip axes, while a person goes through some poses.
package struct Calibration {
  package enum Step: CaseIterable, Sendable {
    case flat, upright, leftUp
    /// Back to flat. With this turn the gyroscope has been checked about each of its axes.
    case turnBack
  }

  package enum Problem: Error, Equatable {
    case noAccelerometer
    /// No rotation explains the poses.
    case mirrored
    /// The gyroscope did not see the turn that gravity shows.
    case sensorsDisagree
  }

  /// Seconds for which a pose has to be held.
  private static let holdTime: Double = 1
  /// Cosines: of 8°, the wobble of a steady hand, and of 30°, how far a pose may be from square.
  private static let steady: Double = 0.99
  private static let square: Double = 0.866
  /// In rad/s: more than bias and tremor together.
  private static let slowestTurn: Double = 20 * degree

  /// Nil once it is done.
  package private(set) var step: Step? = .flat
  /// The chip axis that pointed up in each pose so far.
  private var axes: [Vector3] = []
  private var hold: (up: Vector3, since: Double)?
  /// The last pose's up, carried through each turn by the gyroscope alone. Nil without one.
  private var carried: Vector3?
  private var lastUp: Vector3 = .zero
  private var clock = SampleClock()
  private var spikes = SpikeFilter.forGyroscope

  package init() {}

  /// Returns the matrix once the last step is done.
  package mutating func update(_ sample: Sample) throws(Problem) -> Matrix3? {
    guard let acceleration = sample.acceleration else { throw .noAccelerometer }
    if let rate = sample.rate, !(rate.length < MotionEstimator.wildestRate) { return nil }
    guard let step, let up = acceleration.direction,
      let interval = clock.advance(to: sample.time)?.interval
    else { return nil }
    carry(through: sample, up: up, interval: interval)

    guard let hold, hold.up.dot(up) > Self.steady else {
      hold = (up, sample.time)
      return nil
    }
    guard sample.time - hold.since >= Self.holdTime, let axis = Self.nearestAxis(to: up),
      step == .turnBack ? axis == axes.first : axes.allSatisfy({ $0.dot(axis) == 0 })
    else { return nil }

    // A wrong axis or sign puts it 90° or more away.
    if let carried, carried.dot(up) < 0.5 { throw .sensorsDisagree }
    carried = up
    axes.append(axis)
    self.step = Step.allCases.dropFirst(axes.count).first
    guard axes.count >= 3 else { return nil }
    let matrix = Matrix3(-axes[2], axes[1], axes[0])
    guard matrix.isRotation else { throw .mirrored }
    return self.step == nil ? matrix : nil
  }

  /// While any pose is held, gravity does the carrying, so that bias cannot add up over a wait.
  private mutating func carry(through sample: Sample, up: Vector3, interval: Double) {
    defer { lastUp = up }
    guard let rate = sample.rate.map({ spikes.filter($0, interval: interval) }) else {
      carried = nil
      return
    }
    guard let before = carried else { return }
    if let hold, hold.up.dot(up) > Self.steady, sample.time - hold.since >= Self.holdTime,
      rate.value.length < Self.slowestTurn
    {
      carried = Self.nearestAxis(to: up) == axes.last ? up : before.rotated(by: lastUp.cross(up))
    } else {
      carried = before.rotated(by: -(rate.value * interval + rate.arrears))
    }
  }

  /// Chips are soldered square to the board, and hands are not, so the nearest axis is the truth.
  private static func nearestAxis(to up: Vector3) -> Vector3? {
    let axes = [Matrix3.identity.x, Matrix3.identity.y, Matrix3.identity.z].flatMap { [$0, -$0] }
    return axes.first { $0.dot(up) > square }
  }
}
