import Glibc
import ParallaxMotion
import ParallaxPlayback
import Testing

@Suite struct LongRunTests {
  static let isEnabled = getenv("PARALLAX_LONG_TESTS").map { String(cString: $0) } == "1"
  /// One minute, which ends at rest in the pose in which it began.
  let minute = """
    sway 12s; turn left-up 1s; tilt right 15 0.5s; tilt left 15 0.5s; shake 2s; turn normal 1s
    wait 43s
    """
  let year = 365.0 * 86400
  let minutesInAWeek = 7 * 24 * 60

  @Test(.enabled(if: isEnabled, "set PARALLAX_LONG_TESTS=1, and build for release"))
  func aWeekAfterAYearOfUptime() throws {
    try compareWithAFreshClock(minutes: minutesInAWeek, skipping: 0)
  }

  @Test func aMinuteOfEachDayOfThatWeek() throws {
    try compareWithAFreshClock(minutes: 8, skipping: 86400 - 60)
  }

  /// Runs the same samples on a clock that starts at 0 and on one that starts at a year.
  func compareWithAFreshClock(minutes: Int, skipping gap: Double) throws {
    var tablet = SimulatedTablet(script: try MotionScript(parsing: "repeat forever { \(minute) }"))
    var (fresh, old) = (Pipeline(), Pipeline())
    var reference: [Offset] = []
    var (clockError, drift, restless) = (0.0, 0.0, 0)
    for minute in 0..<minutes {
      let skipped = Double(minute) * gap
      var offsets: [Offset] = []
      for index in 0..<6000 {
        let sample = tablet.next()
        let expected = fresh.offset(after: sample, clock: skipped)
        let offset = old.offset(after: sample, clock: year + skipped)
        // The first 12 s are the sway, in which no threshold can tip one way or the other.
        if index < 1200 { clockError = max(clockError, distance(offset, expected)) }
        if index < 1200 { offsets.append(offset) }
        if index >= 5000 && !old.tracker.isCentered { restless += 1 }
      }
      if minute == 1 { reference = offsets }
      drift = max(drift, zip(offsets, reference).map(distance).max() ?? 0)
    }
    #expect(reference.contains { $0.x > 2 })
    #expect(clockError < 0.011)
    #expect(drift < 0.1)
    #expect(restless == 0)
    #expect(!old.estimator.hasNews && old.estimator.agreement == .agree)
    #expect((old.estimator.bias - .smallBias).length < 0.02 * degree)
  }

  func distance(_ a: Offset, _ b: Offset) -> Double { max(abs(a.x - b.x), abs(a.y - b.y)) }

  struct Pipeline {
    var estimator = MotionEstimator()
    var tracker = OffsetTracker(settings: MotionSettings(), paused: false)

    mutating func offset(after sample: Sample, clock: Double) -> Offset {
      var sample = sample
      sample.time += clock
      if let motion = estimator.update(sample) { tracker.update(motion) }
      return tracker.offset(at: sample.time + 0.005, orientation: estimator.orientation)
    }
  }
}
