/// Tells a tablet that lies still from one that turns slowly, whatever the gyroscope's bias.
struct RestDetector: Sendable {
  /// In rad/s. No steady rate above this is taken for bias.
  static let largestBias: Double = 5 * degree
  /// Seconds of steady readings that count as rest.
  private static let restTime: Double = 1.5
  /// Seconds that a noisy accelerometer may take to tell a slow turn from bias.
  private static let longestWatch: Double = 8
  /// In rad/s. A slower turn is lost in the drift of an accelerometer.
  private static let slowestTurn: Double = 0.1 * degree

  private(set) var stillness: Stillness = .moving
  private var rate = Steadiness(tightest: 0.5 * degree, loosest: 2.5 * degree)
  /// In units of gravity.
  private var gravity = Steadiness(tightest: 0.02, loosest: 0.08)
  private var upTrend = Trend()
  private var duration: Double = 0

  /// The gyroscope's mean reading while it has been steady.
  var meanRate: Vector3 { rate.mean }
  /// Whether the gyroscope holds a reading too large to be bias.
  var isSpinning: Bool { rate.duration > 0 && rate.mean.length > Self.largestBias }

  /// `reading` is the gyroscope's, bias included, and `bias` is what has been learned so far.
  mutating func update(
    rate reading: Vector3, bias: Vector3, gravity new: GravityReading?, interval: Double
  ) {
    rate.update(reading, interval: interval)
    var isSteady = rate.duration > 0 && rate.mean.length <= Self.largestBias
    if let new {
      gravity.update(new.vector, interval: new.interval)
      upTrend.add(new.up, after: new.interval)
      isSteady = isSteady && gravity.duration > 0
    }
    duration += interval
    let isDue = stillness == .resting || duration >= Self.restTime && canJudge(rate.mean - bias)
    if isSteady && !(isDue && gravityTurns) {
      stillness = isDue ? .resting : .steady
    } else {
      stillness = .moving
      duration = 0
      upTrend = Trend()
      if !isSpinning { rate.begin(at: reading) }
    }
  }

  /// Whether gravity has been watched for long enough to show a turn at this rate.
  private func canJudge(_ unexplained: Vector3) -> Bool {
    let visible = unexplained.cross(gravity.mean).length
    return visible < Self.slowestTurn || visible > Self.slowestTurn + 6 * upTrend.slopeError
      || duration >= Self.longestWatch
  }

  private var gravityTurns: Bool {
    upTrend.slope.length > Self.slowestTurn + 2.5 * upTrend.slopeError
  }
}
