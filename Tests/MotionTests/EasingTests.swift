import ParallaxMotion
import Testing

@Suite struct EasingTests {
  let rate = Vector3(0.2, 0.6, 0.4)
  let rateMode = settings { ($0.mode, $0.smoothing) = (.rate, Smoothing.none) }

  /// A client that has been shown (3, 1) for a second.
  func running() -> Bench {
    var bench = Bench(rateMode)
    bench.hold(rate: rate, for: 1)
    return bench
  }

  @Test func pauseReachesZeroInAQuarterSecondWithoutSamples() {
    var bench = running()
    let start = bench.now
    bench.tracker.pause(at: start)
    bench.tick(until: start + 0.2)
    #expect(bench.tracker.ease?.isRunning(at: bench.now) == true && !bench.tracker.isCentered)
    #expect(bench.frames.largestStep < 0.7)

    // None of these may draw the pause out.
    bench.tracker.pause(at: bench.now)
    bench.tracker.recenter(at: bench.now)
    bench.tracker.apply(MotionSettings(), at: bench.now)
    let end = bench.tracker.offset(at: start + 0.25, orientation: .leftUp)
    #expect(end == Offset(x: 0, y: 0, z: 0, orientation: .leftUp))
    #expect(bench.tracker.ease?.isRunning(at: start + 0.25) != true && bench.tracker.isCentered)
  }

  @Test(arguments: [0.1, 1, 7200])
  func resumingTakesHalfASecond(pause: Double) {
    var bench = running()
    bench.tracker.pause(at: bench.now)
    bench.hold(rate: rate, for: min(pause, 1))
    let start = bench.now + (pause > 1 ? pause : 0)
    bench.tracker.resume(at: start)
    var frames = [bench.frames[bench.frames.count - 1]]
    for tick in 1...15 {
      let time = start + Double(tick) / 30
      let motion = bench.estimator.update(Sample(time: time, rate: rate, acceleration: .upright))
      if let motion { bench.tracker.update(motion) }
      let offset = bench.tracker.offset(at: time, orientation: .normal)
      frames.append(Frame(time: time, offset: offset, isAtRest: false))
    }
    #expect(frames.largestStep < 0.4)
    #expect(frames[8].offset.x < 3 && frames[15].offset.x == 3)
  }

  @Test func aPausedClientIgnoresMotion() {
    var bench = Bench()
    bench.tracker = OffsetTracker(settings: MotionSettings(), paused: true)
    bench.hold(rate: rate, for: 1)
    #expect(bench.frames.allCentered)
  }

  @Test func settingsSentBeforeTheFirstOffsetApplyAtOnce() {
    var bench = Bench()
    bench.tracker.apply(rateMode, at: 0)
    bench.hold(rate: rate, for: 0.02)
    #expect(bench.last.x == 3)
  }

  @Test func newSettingsEase() {
    var bench = running()
    bench.tracker.apply(rateMode, at: bench.now)
    #expect(bench.tracker.ease?.isRunning(at: bench.now) != true)
    var inverted = rateMode
    inverted.invert = .both
    bench.tracker.apply(inverted, at: bench.now)
    bench.hold(rate: rate, for: 0.55)
    #expect(bench.last.x == -3 && bench.frames.largestStep < 0.7)
  }

  @Test func aNarrowerRangeHoldsAtOnce() {
    var bench = running()
    var narrow = rateMode
    narrow.range = -1...0.5
    bench.tracker.apply(narrow, at: bench.now)
    bench.hold(rate: rate, for: 1)
    #expect(bench.frames(1...).reach == 0.5)
  }

  @Test func aStreamOfChangesDoesNotFreezeTheOffset() {
    var bench = running()
    var changing = rateMode
    for step in 1...200 {
      changing.strength = 0.2 + Double(step) * 1e-6
      bench.tracker.apply(changing, at: bench.now)
      bench.hold(rate: rate, for: 0.01)
    }
    #expect(abs(bench.last.x - 0.6) < 0.05)
  }

  @Test func recenteringEasesToZero() {
    var bench = Bench(settings { $0.recenterTime = 60 })
    bench.hold(rate: rate, for: 0.5)
    bench.hold(rate: .zero, for: 1)
    #expect(bench.last.x > 4)
    bench.tracker.recenter(at: bench.now)
    bench.hold(rate: .zero, for: 0.55)
    #expect(bench.tracker.isCentered && bench.frames(1.4...).largestStep < 0.5)
  }

  @Test func aChangeOfOrientationEases() {
    var bench = running()
    bench.hold(rate: rate, acceleration: -.upright, for: 2)
    #expect(bench.last == Offset(x: -3, y: -1, z: 0.4, orientation: .bottomUp))
    #expect(bench.frames.largestStep < 0.7)
  }
}
