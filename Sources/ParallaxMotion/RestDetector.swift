/// Tells a tablet that lies still from one that turns slowly, whatever the gyroscope's bias.
struct RestDetector: Sendable {
  /// In rad/s. No steady rate above this is taken for bias.
  static let largestBias: Double = 5 * degree
  /// Seconds of steady readings that count as rest.
  private static let restTime: Double = 1.5
  /// In rad/s. A bias that has been measured seldom shifts by more than this.
  private static let largestShift: Double = 0.3 * degree
  /// Seconds of steady readings that count as rest even in doubt.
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
  /// The seconds for which the gyroscope has held a reading too large to be bias.
  var spinTime: Double { rate.mean.length > Self.largestBias ? rate.duration : 0 }

  /// `reading` is the gyroscope's, bias included, and `known` is what has been learned so far.
  mutating func update(
    rate reading: Vector3, known: KnownBias, gravity new: GravityReading?, interval: Double
  ) {
    rate.update(reading, interval: interval)
    var isSteady = rate.duration > 0 && rate.mean.length <= Self.largestBias
    if let new {
      gravity.update(new.vector, interval: new.interval)
      upTrend.add(new.up, after: new.interval)
      isSteady = isSteady && gravity.duration > 0
    }
    duration += interval
    let isDue = stillness == .resting || duration >= Self.restTime && canJudge(against: known)
    if isSteady && !(isDue && gravityTurns) {
      stillness = isDue ? .resting : .steady
    } else {
      stillness = .moving
      duration = 0
      upTrend = Trend()
      if spinTime == 0 { rate.begin(at: reading) }
    }
  }

  /// Whether the steady rate has been watched for long enough to tell a turn from bias.
  private func canJudge(against known: KnownBias) -> Bool {
    if duration >= Self.longestWatch { return true }
    let unexplained = rate.mean - known.rate
    // Gravity cannot see a slow pan about the vertical, but no hand keeps one up for long.
    if known.isMeasured && unexplained.length > Self.largestShift { return false }
    let visible = unexplained.cross(gravity.mean).length
    return visible < Self.slowestTurn || visible > Self.slowestTurn + 6 * upTrend.slopeError
  }

  private var gravityTurns: Bool {
    upTrend.slope.length > Self.slowestTurn + 2.5 * upTrend.slopeError
  }
}
