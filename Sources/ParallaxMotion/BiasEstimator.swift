/// Learns what the gyroscope reads when nothing turns.
///
/// At rest that is its mean. In the hand, gravity is low-passed twice in a frame that the
/// gyroscope holds still. Pushes average out there, so what remains between the two stages is the
/// frame's own drift, which is the error in the bias about the two level axes.
struct BiasEstimator: Sendable {
  /// Seconds, for each of the two stages.
  private static let smoothingTime: Double = 1
  /// The time constants of learning in the hand, in seconds: from a cold start, where this is as
  /// fast as the two stages allow without ringing, to a bias that is already known.
  private static let quickest: Double = 4
  private static let slowest: Double = 60

  /// In rad/s.
  private(set) var bias: Vector3 = .zero
  private var learningTime: Double = quickest
  private var gravity: (once: Vector3, twice: Vector3)?
  /// How briskly the tablet has turned lately, in rad/s.
  private var briskness: Double = 0

  mutating func forgetPose() {
    gravity = nil
  }

  mutating func learnAtRest(meanRate: Vector3) {
    bias = meanRate
    learningTime = Self.slowest
    gravity = nil
  }

  /// `turn` is the radians turned in `interval`, by the present bias.
  mutating func learnInHand(turn: Vector3, interval: Double, reading: GravityReading?) {
    guard let before = gravity else {
      if let reading, !reading.isShaken { gravity = (reading.vector, reading.vector) }
      return
    }
    var once = before.once.rotated(by: -turn)
    var twice = before.twice.rotated(by: -turn)
    briskness += (turn.length - briskness * interval) / (Self.smoothingTime + interval)
    if let reading, reading.disturbance < 2 {
      let weight = share(of: reading.interval, timeConstant: Self.smoothingTime)
      once.approach(reading.vector, by: weight)
      let drift = twice.cross(once)
      twice.approach(once, by: weight)
      correct(by: drift * weight, over: reading.interval)
    }
    gravity = (once, twice)
  }

  /// `drift` is the radians by which the frame slipped in `interval`.
  private mutating func correct(by drift: Vector3, over interval: Double) {
    guard interval > 0, (bias + drift / interval).length < 2 * RestDetector.largestBias else {
      return
    }
    // Past 1 rad/s the stages lag the pose, and the gyroscope's scale error outweighs its bias.
    let trust = 1 / (1 + briskness * briskness * briskness * briskness)
    bias += drift * (trust / learningTime)
    bias = bias.shortened(by: max(0, bias.length - RestDetector.largestBias))
    learningTime = min(Self.slowest, learningTime + 0.2 * trust * interval)
  }
}
