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
  /// With its gain the gyroscope swung far more than gravity did, and without it not. Pushes only add
  /// to gravity's swing, so the gain is wrong.
  case overshoots
  case against(SensorVerdict)

  /// `seemsBackward` says that the screen has seemed to face down for most of the time.
  init(_ window: WindowSummary, gain: Double, seemsBackward: Bool) {
    guard let test = Comparison(window, gain: gain) else {
      self = .inconclusive
      return
    }
    if test.isFrozen {
      self = .against(.gyroscopeFrozen(rate: test.rate))
    } else if test.showsShape && window.correlation > Comparison.alike {
      self = test.mayBeCornering ? .inconclusive : .follows(gain: window.fittedGain)
    } else if test.overshoots {
      self = .overshoots
    } else if test.showsShape && window.correlation < -Comparison.unlike && seemsBackward {
      self = .mirrored
    } else if test.isFalseTurn {
      self = .against(.falseTurn(rate: test.rate))
    } else if test.disagrees {
      self = .against(
        .disagreement(gyroscope: test.claimed, gravity: test.seen, correlation: window.correlation))
    } else {
      self = test.isStill ? .still : .inconclusive
    }
  }
}

/// The tests of one window, with the gyroscope's figures multiplied by its gain.
private struct Comparison {
  /// In radians, RMS: the least swing whose shape is compared.
  private static let leastSwing = 3 * degree
  /// Above the first correlation the swings are alike, and below the second they are not.
  static let alike = 0.85
  static let unlike = 0.6
  /// In rad/s. A corner tips the accelerometer's reading, so that part of the turn seems to be
  /// about a level axis. A corner of 0.4 g at 24°/s gives this much.
  private static let hardestCorner = 9 * degree

  /// In radians, RMS: gravity's swing when the tablet slides to and fro at 0.18 g.
  private static let hardestSlide = 7.5 * degree

  private let window: WindowSummary
  private let gain: Double
  /// The size of the gyroscope's mean reading, in rad/s.
  let rate: Double

  /// Nil without a gyroscope.
  init?(_ window: WindowSummary, gain: Double) {
    guard let meanRate = window.meanRate else { return nil }
    (self.window, self.gain, rate) = (window, gain, meanRate.length * gain)
  }

  /// Gravity's swing, and the gyroscope's.
  var seen: Double { window.gravity.swing }
  var claimed: Double { window.gyroscope.swing * gain }
  private var claimedDrift: Vector3 { window.gyroscope.drift * gain }

  /// Whether gravity swung by enough, and smoothly enough, for the correlation to mean something.
  var showsShape: Bool {
    !window.rateIsConstant && seen > Self.leastSwing && seen > 2 * window.roughness
  }

  var isStill: Bool { max(seen, claimed) < Self.leastSwing && rate <= RestDetector.largestBias }

  /// An even turn also gives a constant reading, but then gravity moves as the gyroscope says.
  var isFrozen: Bool {
    guard window.rateIsConstant else { return false }
    let driftError = (window.gravity.drift - claimedDrift).length
    let driftsDiffer = driftError > max(0.5 * degree, claimedDrift.length / 2)
    let swingsDiffer = abs(claimed - seen) > seen / 2
    return gravitySurelyTurns
      ? driftsDiffer || swingsDiffer : driftsDiffer && rate > RestDetector.largestBias
  }

  var isFalseTurn: Bool {
    let drift = claimedDrift.length
    return rate > RestDetector.largestBias && drift > 3.5 * degree
      && drift > min(0.42 * rate, Self.hardestCorner)
      && window.gravity.drift.length < drift / 4 && seen < Self.leastSwing
  }

  /// Whether a gyroscope that seems too weak may only be showing how a vehicle leans in a corner.
  var mayBeCornering: Bool { window.fittedGain > 2 * gain && window.isMostlySteering }

  var overshoots: Bool {
    let most = max(2.5 * seen, 2 * WindowSummary.leastMismatch)
    return claimed > most && window.gyroscope.swing < most && !window.accelerationIsConstant
  }

  var disagrees: Bool {
    guard window.correlation < Self.unlike, !window.matchesIfLate, !window.isMostlySteering else {
      return false
    }
    // An accelerometer that repeats one reading is the likelier culprit.
    let gravityMissesATurn =
      claimed > WindowSummary.leastMismatch && claimed > 2.5 * window.roughness
      && window.fittedGain < Self.unlike * gain && !window.accelerationIsConstant
    return gravityMissesATurn || (gravitySurelyTurns && claimed < seen / 10)
  }

  /// Whether gravity swung by too much, and too smoothly, for pushes to explain it.
  private var gravitySurelyTurns: Bool {
    // A sound gyroscope is quiet too while the tablet slides, but its reading still changes.
    seen > (window.rateIsConstant ? WindowSummary.leastMismatch : Self.hardestSlide)
      && seen > 4 * window.roughness
  }
}
