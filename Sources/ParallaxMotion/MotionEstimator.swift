/// The part of the pipeline that all clients share: samples in, clean motion out.
package struct MotionEstimator: Sendable {
  /// In rad/s: beyond the 2000°/s that a gyroscope can measure, on all three axes at once.
  static let wildestRate: Double = 61

  private var clock = SampleClock()
  private var spikes = SpikeFilter.forGyroscope
  private var gravityMeter = GravityMeter()
  private var gravityTurn = GravityTurn()
  private var judge = OrientationJudge()
  private var rest = RestDetector()
  private var deadBand = DeadBand()
  private var biasEstimator = BiasEstimator()
  private var stuckDetector = StuckGyroscopeDetector()
  private var comfort: Comfort?

  package init() {}

  package init(memory: EstimatorMemory) {
    judge = OrientationJudge(last: memory.orientation)
    biasEstimator = BiasEstimator(
      known: KnownBias(rate: memory.bias, source: memory.isBiasMeasured ? .measured : .guessed))
    stuckDetector = StuckGyroscopeDetector(isStuck: memory.gyroscopeIsStuck)
  }

  package var memory: EstimatorMemory {
    var memory = EstimatorMemory()
    memory.orientation = judge.orientation
    memory.bias = bias
    memory.isBiasMeasured = biasEstimator.known.source != .guessed
    memory.gyroscopeIsStuck = gyroscopeIsStuck
    return memory
  }

  /// What is worth storing; nil until the tablet has been at rest in this run.
  package var measurements: SensorMeasurements? {
    biasEstimator.known.isMeasured ? SensorMeasurements(bias: bias) : nil
  }

  /// Whether motions also serve clients with `comfort`. That work is left out until one asks.
  package var offersComfort: Bool {
    get { comfort != nil }
    set { if newValue != offersComfort { comfort = newValue ? Comfort() : nil } }
  }

  package var orientation: Orientation { judge.orientation ?? .normal }
  /// In rad/s.
  package var bias: Vector3 { biasEstimator.known.rate }
  /// Whether the tablet lies still. False as soon as a sample so much as hints otherwise.
  package var isAtRest: Bool {
    rest.stillness.isResting && !spikes.isHoldingBack && !gravityTurn.isHoldingBack
  }
  /// Whether the gyroscope reads zeros while the tablet turns, so that gravity stands in for it.
  package var gyroscopeIsStuck: Bool { stuckDetector.isStuck }

  /// For a sensor that was reopened: forgets timing and pose, keeps bias and orientation.
  package mutating func restart() {
    var fresh = MotionEstimator()
    fresh.judge = OrientationJudge(last: judge.orientation)
    fresh.biasEstimator = biasEstimator
    fresh.biasEstimator.forgetPose()
    fresh.stuckDetector = StuckGyroscopeDetector(isStuck: gyroscopeIsStuck)
    fresh.offersComfort = offersComfort
    self = fresh
  }

  /// For a different sensor or mount matrix: forgets the bias too.
  package mutating func forgetSensor() {
    restart()
    biasEstimator = BiasEstimator()
    stuckDetector = StuckGyroscopeDetector()
  }

  /// Starts from what an earlier run measured, until the next rest replaces it.
  package mutating func adopt(_ stored: SensorMeasurements) {
    biasEstimator = BiasEstimator(known: KnownBias(rate: stored.bias, source: .stored))
  }

  /// Nil if the sample is dropped: it is out of order, or holds no reading that can be true.
  package mutating func update(_ sample: Sample) -> Motion? {
    if let rate = sample.rate, !(rate.length < Self.wildestRate) { return nil }
    guard sample.rate != nil || sample.acceleration?.direction != nil,
      let step = clock.advance(to: sample.time)
    else { return nil }
    if step.followsGap {
      spikes.noteGap()
      biasEstimator.forgetPose()
      gravityTurn = GravityTurn()
      comfort?.forgetPose()
    }

    let gravity = gravityMeter.read(
      sample.acceleration, interval: step.interval,
      isLeading: sample.rate == nil || gyroscopeIsStuck)
    judge.update(gravity, interval: step.interval)
    if let rate = sample.rate {
      stuckDetector.update(rate: rate, gravity: gravity, interval: step.interval)
    }

    let (rate, turn) =
      if let rate = sample.rate, !gyroscopeIsStuck {
        follow(rate, gravity: gravity, interval: step.interval)
      } else {
        follow(gravity, interval: step.interval)
      }
    // A first sample has turned through nothing yet, but its rate can leave no doubt.
    if step.interval == 0 && rate.length > RestDetector.largestBias { deadBand.open() }
    let isResting = rest.stillness.isResting
    let isFromGravity = sample.rate == nil || gyroscopeIsStuck
    let shown = deadBand.pass(
      turn, isResting: isResting, isFromGravity: isFromGravity, interval: step.interval)
    var motion = Motion(
      time: sample.time, period: clock.period, rate: shown == nil ? .zero : rate,
      turn: shown ?? .zero, stillness: shown == nil && !isResting ? .resting : rest.stillness,
      orientation: orientation)
    motion.calm = comfort?.calm(
      motion, gravity: gravity, isFromGravity: isFromGravity, interval: step.interval)
    return motion
  }

  private mutating func follow(
    _ reading: Vector3, gravity: GravityReading?, interval: Double
  ) -> (rate: Vector3, turn: Vector3) {
    gravityTurn = GravityTurn()
    // A resting tablet is read seldom, and a pick-up builds up somewhere within that wait.
    let turningTime =
      isAtRest ? min(interval, max(interval / 3, SampleClock.framePeriod)) : interval
    let gyroscope = spikes.filter(reading, interval: turningTime)
    rest.update(
      rate: gyroscope.value, known: biasEstimator.known, former: biasEstimator.former,
      gravity: gravity, interval: interval)
    let rate = gyroscope.value - bias
    let turn = rate * turningTime + gyroscope.arrears
    if rest.stillness.isResting {
      biasEstimator.learnAtRest(meanRate: rest.meanRate)
    } else {
      biasEstimator.learnInHand(
        turn: turn, interval: interval, reading: gravity, spinTime: rest.spinTime)
    }
    return (rate, turn)
  }

  private mutating func follow(
    _ gravity: GravityReading?, interval: Double
  ) -> (rate: Vector3, turn: Vector3) {
    biasEstimator.forgetPose()
    spikes.forget()
    let reading = gravity.map { gravityTurn.vet($0) }
    rest.update(rate: .zero, known: KnownBias(), former: nil, gravity: reading, interval: interval)
    return gravityTurn.follow(reading, interval: interval)
  }
}
