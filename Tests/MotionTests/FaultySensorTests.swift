import ParallaxMotion
import Testing

@Suite struct FaultySensorTests {
  @Test(arguments: [("right", 1.0, 0.0), ("down", 0, 1), ("up", 0, -1)], [1, 0.1])
  func gravityAloneGivesTilt(move: (String, Double, Double), scale: Double) throws {
    var bench = Bench()
    let script = "turn flat 1s; wait 25s; tilt \(move.0) 15 0.5s; wait 0.4s"
    try bench.play(script, through: .accelerometerOnly) {
      $0.acceleration = $0.acceleration.map { $0 * scale }
    }
    #expect(bench.frames(24..<26).allCentered)
    #expect(abs(bench.last.x - 3.3 * move.1) < 0.4 && abs(bench.last.y - 3.3 * move.2) < 0.4)
  }

  @Test func gravityStandsInForAStuckGyroscopeUntilItWakes() throws {
    var bench = Bench()
    let script = "wait 2s; tilt up 15 0.5s; wait 10s; tilt down 15 0.5s; wait 0.4s"
    try bench.play(script, through: .buffered) { $0.rate = .zero }
    #expect(bench.estimator.gyroscopeIsStuck && bench.last.y > 2.9)
    bench.hold(rate: Vector3(0, 0.1, 0), for: 0.01)
    #expect(!bench.estimator.gyroscopeIsStuck)
  }

  @Test(arguments: Feed.bothSensors)
  func exactZerosAtRestAreHealthy(feed: Feed) throws {
    var bench = Bench()
    try bench.play("repeat 3 { wait 5s; tilt up 25 0.3s }; wait 9s", through: feed, bias: .zero) {
      if let rate = $0.rate, rate.length < degree { $0.rate = .zero }
    }
    #expect(!bench.estimator.gyroscopeIsStuck && bench.estimator.isAtRest)
  }

  @Test(arguments: [-124, 30, 1.5, .nan, .infinity], MotionMode.allCases)
  func oneWildRateMovesNothing(wild: Double, mode: MotionMode) {
    for (lead, period) in [(0.1, 0.01), (5, 0.01), (5, 1.0 / 30), (5, 0.18)] {
      var bench = Bench(settings { ($0.mode, $0.strength) = (mode, 100) })
      bench.hold(rate: .zero, for: lead, period: period)
      bench.hold(rate: Vector3(0, wild, 0), for: period, period: period)
      bench.hold(rate: .zero, for: 1, period: period)
      #expect(bench.frames.allCentered)
    }
  }

  @Test func oneWildRateInTheMidstOfMotionMovesNothing() throws {
    var (clean, faulty) = (Bench(), Bench())
    try clean.play("sway 12s")
    try faulty.play("sway 12s") { if $0.time == 5 { $0.rate = Vector3(8, 0, 0) } }
    #expect(zip(clean.frames, faulty.frames).allSatisfy { abs($0.offset.y - $1.offset.y) < 0.02 })
  }

  @Test(arguments: [Vector3(9.81, 0, 0), Vector3(0, 0, 500), .zero, Vector3(.nan, 0, 0)])
  func oneWildAccelerationMovesNothing(wild: Vector3) {
    for rate in [nil, Vector3.zero] {
      var bench = Bench()
      bench.hold(rate: rate, for: 3, period: 0.03)
      bench.hold(rate: rate, acceleration: wild, for: 0.03, period: 0.03)
      bench.hold(rate: rate, for: 3, period: 0.03)
      #expect(
        bench.frames.allCentered && bench.frames.allSatisfy { $0.offset.orientation == .normal })
    }
  }

  /// Samples at 100 Hz that repeat a slower accelerometer's readings, after a first turn has shown
  /// any gyroscope to be stuck. `angle` gives the pose for a reading's number, counted from 25 s.
  func repeating(hertz: Int, rate: Vector3?, mode: MotionMode, angle: (Int) -> Double) -> [Frame] {
    var bench = Bench(
      settings { ($0.mode, $0.smoothing, $0.orientation) = (mode, Smoothing.none, .normal) })
    for index in 0..<2900 {
      let tipped = index < 100 ? 0.3 : angle(index * hertz / 100 - 25 * hertz)
      let gravity = Vector3(0, 0, 9.81).rotated(by: Vector3(0, -tipped, 0))
      bench.feed(Sample(time: Double(index) / 100, rate: rate, acceleration: gravity))
    }
    return bench.frames(24...)
  }

  @Test(arguments: [10, 30], [nil, Vector3.zero])
  func aWildReadingThatSamplesRepeatMovesNothing(hertz: Int, rate: Vector3?) {
    #expect(repeating(hertz: hertz, rate: rate, mode: .tilt) { $0 == 0 ? 1 : 0 }.allCentered)
  }

  @Test(arguments: [10, 30], [nil, Vector3.zero])
  func readingsThatSamplesRepeatGiveAnEvenRate(hertz: Int, rate: Vector3?) {
    let frames = repeating(hertz: hertz, rate: rate, mode: .rate) {
      0.3 * Double(max($0, 0)) / Double(hertz)
    }
    #expect(frames.suffix(60).allSatisfy { abs($0.offset.x - 1.5) < 0.035 })
  }

  @Test func readingsThatShowLateGiveAnEvenRate() {
    var bench = Bench(
      settings { ($0.mode, $0.smoothing, $0.orientation) = (.rate, Smoothing.none, .normal) })
    for index in 0..<500 {
      // Readings 40 ms apart, of which every other one shows a sample late.
      let reading = index % 8 == 4 ? index / 4 - 1 : index / 4
      let gravity = Vector3(0, 0, 9.81).rotated(by: Vector3(0, -0.012 * Double(reading), 0))
      bench.feed(Sample(time: Double(index) / 100, rate: .zero, acceleration: gravity))
    }
    #expect(bench.frames.suffix(30).allSatisfy { abs($0.offset.x - 1.5) < 0.05 })
  }

  @Test func aRealStepInRateLosesNothing() {
    var estimator = MotionEstimator()
    let turns = (0..<20).compactMap { index in
      let rate = Vector3(0, index < 10 ? 0 : 3, 0)
      return estimator.update(Sample(time: Double(index) / 100, rate: rate, acceleration: nil))?
        .turn
    }
    #expect(abs(turns.reduce(.zero, +).y - 0.3) < 1e-9)
  }

  @Test(arguments: [0.5, 5, 86400])
  func aGapIsNotALeap(gap: Double) {
    var estimator = MotionEstimator()
    let turns = [0, 0.01, 0.02, 0.02 + gap].map {
      estimator.update(Sample(time: $0, rate: Vector3(0, 1, 0), acceleration: .upright))?.turn.y
    }
    #expect(turns == [0, 0.01, 0.01, 0.01])
  }

  @Test func dropsSamplesThatAreOutOfOrderOrEmpty() {
    var estimator = MotionEstimator()
    let kept = [5, 5, 4.99, .nan, 5.01].map {
      estimator.update(Sample(time: $0, rate: .zero, acceleration: nil)) != nil
    }
    #expect(kept == [true, false, false, false, true])
    #expect(estimator.update(Sample(time: 6, rate: nil, acceleration: nil)) == nil)
  }
}
