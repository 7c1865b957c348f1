/// What one window says about the gyroscope.
enum GyroscopeEvidence {
  /// Too little happened, or the tablet was pushed about too much to tell.
  case inconclusive
  /// Neither sensor shows a turn.
  case still
  /// Gravity swung as the gyroscope says, given this gain.
  case follows(gain: Double)
  /// Gravity swung the opposite way and the screen seems to face down. A left-handed chip does
  /// that when its matrix has the wrong third row. The gyroscope's x and y are right then, and
  /// tilt from gravity would be inverted.
  case mirrored
  case against(SensorVerdict)

  /// In radians, RMS: the least swing that shows a gain, and the least that counts as a mismatch.
  private static let leastSwing = 3 * degree
  static let leastMismatch = 4 * degree
  /// Above the first correlation the swings are alike, and below the second they are not.
  private static let alike = 0.85
  private static let unlike = 0.6
  /// In rad/s. A corner tips the accelerometer's reading, so that part of the turn seems to be
  /// about a level axis. This much takes a corner of 0.4 g at 24°/s.
  private static let hardestCorner = 9 * degree

  /// `seemsBackward` says that the screen has seemed to face down for most of the time.
  init(_ window: WindowSummary, gain: Double, seemsBackward: Bool) {
    guard let rate = window.meanRate.map({ $0.length * gain }) else {
      self = .inconclusive
      return
    }
    let (seen, claimed) = (window.gravity.swing, window.gyroscope.swing * gain)
    let seenDrift = window.gravity.drift.length
    let claimedDrift = window.gyroscope.drift.length * gain
    let correlation = window.correlation
    let isClearSwing = seen > Self.leastMismatch && seen > 4 * window.roughness

    if window.rateIsConstant {
      // An even turn gives one reading too, but then gravity moves with it.
      let driftError = (window.gravity.drift - window.gyroscope.drift * gain).length
      let misses = driftError > 1 * degree && driftError > claimedDrift / 2
      let isFalseTurn = rate > RestDetector.largestBias && misses
      if isFalseTurn || isClearSwing && (misses || abs(claimed - seen) > seen / 2) {
        self = .against(.gyroscopeFrozen(rate: rate))
        return
      }
    } else if seen > Self.leastSwing && seen > 2 * window.roughness {
      if correlation > Self.alike {
        self = .follows(gain: window.fittedGain)
        return
      }
      if correlation < -Self.unlike && seemsBackward {
        self = .mirrored
        return
      }
    }

    let isLevelTurn = claimedDrift > min(rate / 2, Self.hardestCorner)
    let isUnfollowed =
      claimed > Self.leastMismatch && claimed > 2.5 * window.roughness
      && window.fittedGain < Self.unlike * gain && !window.accelerationIsConstant
    let isUnnoticed = isClearSwing && claimed < seen / 10
    if claimedDrift > RestDetector.largestBias && isLevelTurn && seenDrift < claimedDrift / 4
      && seen < Self.leastSwing
    {
      self = .against(.falseTurn(rate: rate))
    } else if correlation < Self.unlike && (isUnfollowed || isUnnoticed) {
      self = .against(.disagreement(gyroscope: claimed, gravity: seen, correlation: correlation))
    } else if max(seen, claimed) < Self.leastSwing && rate <= RestDetector.largestBias {
      self = .still
    } else {
      self = .inconclusive
    }
  }
}
