import Glibc
import ParallaxMotion
import Testing

@Suite struct OffsetTests {
  let steadyRate = Vector3(0.2, 0.6, 0)

  @Test(
    arguments: [
      (Vector3(0, 9.81, 0), Offset(x: 3, y: 1, z: 0, orientation: .normal)),
      (Vector3(-9.81, 0, 0), Offset(x: -1, y: 3, z: 0, orientation: .leftUp)),
      (Vector3(9.81, 0, 0), Offset(x: 1, y: -3, z: 0, orientation: .rightUp)),
      (Vector3(0, -0.981, 0), Offset(x: -3, y: -1, z: 0, orientation: .bottomUp)),
      (Vector3(0, 0, 9.81), Offset(x: 3, y: 1, z: 0, orientation: .normal)),
    ], [0.001, 0.01, 1.0 / 30, 1])
  func steadyRateSettlesExactlyAndStays(pose: (Vector3, Offset), period: Double) {
    var bench = Bench(settings { $0.mode = .rate })
    bench.estimator.crossChecks = false
    bench.hold(rate: steadyRate, acceleration: pose.0, for: 30, period: period)
    #expect(bench.frames(2...).allSatisfy { $0.offset == pose.1 })
    #expect(bench.estimator.bias == .zero)
  }

  @Test(arguments: Smoothing.allCases)
  func everySmoothingEndsOnTheTarget(smoothing: Smoothing) {
    var bench = Bench(settings { ($0.mode, $0.smoothing) = (.rate, smoothing) })
    bench.hold(rate: .zero, for: 3)
    bench.hold(rate: Vector3(0.2, 0.6, -2), for: 9)
    #expect(bench.last == Offset(x: 3, y: 1, z: -2, orientation: .normal))
    bench.hold(rate: .zero, for: 5)
    #expect(bench.tracker.isCentered)
  }

  @Test func unsmoothedRateShowsOnTheFirstOffset() {
    var bench = Bench(settings { ($0.mode, $0.smoothing) = (.rate, Smoothing.none) })
    bench.hold(rate: steadyRate, acceleration: Vector3(-9.81, 0, 0), for: 0.02)
    #expect(bench.frames.map(\.offset) == [Offset(x: -1, y: 3, z: 0, orientation: .leftUp)])
  }

  @Test(arguments: ["normal", "left-up", "right-up", "bottom-up"], Feed.bothSensors)
  func contentSlidesTowardTheEdgeThatTipsAway(orientation: String, feed: Feed) throws {
    for pose in ["wait 1s", "turn flat 1s"] {
      for (edge, x, y) in [("right", 1.0, 0.0), ("left", -1, 0), ("down", 0, 1), ("up", 0, -1)] {
        var bench = Bench(settings { $0.recenterTime = 2 })
        let script = "turn \(orientation) 1s; wait 1s; \(pose); wait 12s; tilt \(edge) 15 0.4s"
        try bench.play(script, through: feed)
        #expect(bench.last.orientation.rawValue == orientation)
        // A resting tablet is polled too seldom to see all of a quick start.
        let slack = feed == .polled ? 1 : 0.4
        #expect(abs(bench.last.x - 3.4 * x) < slack && abs(bench.last.y - 3.4 * y) < slack)
      }
    }
  }

  @Test(arguments: [(-5.0...5, 1.0, 2.5), (-40...40, 1, 20), (-2...8, 1, 4), (-5...5, 0.5, 1.25)])
  func tenDegreesGoHalfWay(range: ClosedRange<Double>, strength: Double, expected: Double) throws {
    var bench = Bench(settings { ($0.range, $0.strength, $0.recenterTime) = (range, strength, 60) })
    try bench.play("tilt right 10 0.3s; wait 0.7s", bias: .zero, noise: 0)
    #expect(abs(bench.last.x / expected - 1) < 0.03)
  }

  @Test(arguments: [(Inversion.x, -3.0, 1.0), (.y, 3, -1), (.both, -3, -1)])
  func inverts(invert: Inversion, x: Double, y: Double) {
    var bench = Bench(settings { ($0.mode, $0.invert) = (.rate, invert) })
    bench.hold(rate: Vector3(0.2, 0.6, 0.1), for: 1)
    #expect(bench.last == Offset(x: x, y: y, z: 0.1, orientation: .normal))
  }

  @Test func clampsAfterInvertingAndRoundsInward() {
    var bench = Bench(settings { ($0.mode, $0.invert, $0.range) = (.rate, .x, -0.337...0.678) })
    bench.hold(rate: Vector3(0.2, 0.6, 9), for: 1)
    #expect(bench.last == Offset(x: -0.33, y: 0.67, z: 9, orientation: .normal))
  }

  @Test func pinnedOrientationWins() {
    var bench = Bench(settings { ($0.mode, $0.orientation) = (.rate, .rightUp) })
    bench.hold(rate: steadyRate, for: 1)
    #expect(bench.last == Offset(x: 1, y: -3, z: 0, orientation: .rightUp))
  }

  @Test func tiltDecaysWithItsTimeConstant() throws {
    var bench = Bench()
    try bench.play("wait 5s; tilt right 18 0.3s; wait 25s")
    #expect(abs(bench.frames(10.5...).peakX / bench.frames(6.5...).peakX - exp(-1)) < 0.02)
    #expect(bench.frames(25...).allCentered)
  }

  @Test(arguments: [Smoothing.adaptive, .none])
  func turningBackFromBeyondTheRangeAnswersAtOnce(smoothing: Smoothing) throws {
    var bench = Bench(settings { ($0.smoothing, $0.recenterTime) = (smoothing, 60) })
    try bench.play("tilt right 70 0.5s; tilt left 10 0.3s; wait 0.5s")
    #expect(bench.frames.peakX == 5)
    #expect(bench.frames(0.66...).peakX < 4.5)
    #expect(abs(bench.last.x - 2.5) < 0.2)
  }

  @Test(arguments: [0.01, 1.0 / 30])
  func linearSmoothingArrivesOnTime(period: Double) {
    var bench = Bench(settings { ($0.mode, $0.smoothingTime) = (.rate, 1) })
    bench.hold(rate: steadyRate, for: 2, period: period)
    for frame in bench.frames { #expect(abs(frame.offset.x - 3 * min(frame.time, 1)) < 0.006) }
  }

  @Test(arguments: Feed.bothSensors)
  func adaptiveSmoothingKeepsUpWithoutOvershoot(feed: Feed) throws {
    var (smooth, plain) = (Bench(), Bench(settings { $0.smoothing = Smoothing.none }))
    try smooth.play("wait 1s; tilt right 15 0.4s; wait 2s", through: feed)
    try plain.play("wait 1s; tilt right 15 0.4s; wait 2s")
    #expect((0.95...1.05).contains(smooth.frames.peakX / plain.frames.peakX))
    #expect(smooth.frames(..<1.35).peakX > 0.75 * plain.frames.peakX)
  }

  @Test func adaptiveSmoothingHalvesTremor() {
    let reaches = [Smoothing.adaptive, .none].map { smoothing in
      var bench = Bench(settings { ($0.smoothing, $0.strength) = (smoothing, 10) })
      for index in 0..<500 {
        let time = Double(index) / 100
        let rate = Vector3(0, 0.2 * cos(2 * .pi * 9 * time), 0)
        bench.feed(Sample(time: time, rate: rate, acceleration: .upright))
      }
      return bench.frames(3...).reach
    }
    #expect(reaches[0] > 0 && reaches[0] < 0.5 * reaches[1])
  }

  @Test(arguments: MotionMode.allCases)
  func returnsToCentreWhenSamplesStop(mode: MotionMode) {
    var bench = Bench(settings { $0.mode = mode })
    bench.hold(rate: steadyRate, for: 0.5)
    bench.tick(until: 25)
    #expect(bench.frames.peakX > 2.9)
    #expect(bench.frames(0.5...).largestStep < 0.5)
    #expect(bench.tracker.isCentered)
  }
}
