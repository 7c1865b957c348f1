import ParallaxMotion
import ParallaxPlayback
import Testing

@Suite struct PropertyTests {
  func isPublishable(_ value: Double) -> Bool {
    let rounded: Double = (value * 100).rounded() / 100
    let isNegativeZero = value.isZero && value.sign == .minus
    return value.isFinite && rounded == value && !isNegativeZero
  }

  @Test(arguments: 1...40 as ClosedRange<UInt64>)
  func offsetsAreFiniteRoundedAndInRangeForAnyInput(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    var settings = random.settings()
    var (estimator, tracker) = (MotionEstimator(), OffsetTracker(settings: settings, paused: false))
    var clock = 0.0
    for _ in 0..<3000 {
      clock += random.pick([0.01, 0.01, 0.01, 0.033, 0.001, 0.18, 0, -0.01, 2e-6])
      let time = random.chance(0.01) ? random.number() : clock
      switch Int.random(in: 0..<200, using: &random) {
      case 0: tracker.pause(at: time)
      case 1...4: tracker.resume(at: time)
      case 5: tracker.recenter(at: time)
      case 6: estimator.restart()
      case 7...10:
        settings = random.settings()
        tracker.apply(settings, at: time)
      default:
        let sample = Sample(time: time, rate: random.vector(), acceleration: random.vector())
        if let motion = estimator.update(sample) { tracker.update(motion) }
      }
      let offset = tracker.offset(at: time, orientation: estimator.orientation)
      let isSound = [offset.x, offset.y, offset.z].allSatisfy(isPublishable)
      guard isSound, settings.range.contains(offset.x), settings.range.contains(offset.y) else {
        Issue.record("\(offset) under \(settings)")
        return
      }
    }

    // Nothing of all that may linger.
    tracker.resume(at: clock)
    tracker.apply(MotionTests.settings { $0.mode = .rate }, at: clock)
    for (rate, count) in [(Vector3.zero, 1500), (Vector3(0.2, 0.6, 0), 500)] {
      for _ in 0..<count {
        clock += 0.01
        let motion = estimator.update(Sample(time: clock, rate: rate, acceleration: .upright))
        if let motion { tracker.update(motion) }
        _ = tracker.offset(at: clock, orientation: estimator.orientation)
      }
    }
    let offset = tracker.offset(at: clock, orientation: estimator.orientation)
    #expect(offset == Offset(x: 3, y: 1, z: 0, orientation: .normal))
  }

  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func anyScriptIsRefusedOrPlaysSoundly(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let steps = [
      "tilt up 360 0.01s;", "turn flat 1s\n", "turn bottom-up 20ms;", "shake 1;", "sway 1;",
    ]
    let junk = ["repeat forever {", "repeat 2{", "}", "}", "wait", "0s", "nan", "#", "\u{0}", "é"]
    var played = 0
    for _ in 0..<100 {
      let text = (0..<4).map { _ in random.pick(random.chance(0.7) ? steps : junk) }
      guard let script = try? MotionScript(parsing: text.joined(separator: " ")) else { continue }
      var tablet = SimulatedTablet(script: script)
      let samples = (0..<100).map { _ in tablet.next() }
      #expect(samples.allSatisfy { $0.rate?.isFinite == true && $0.acceleration?.isFinite == true })
      played += 1
    }
    #expect(played > 0)
  }

  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func aDamagedTraceIsRefusedOrGivesFiniteSamples(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let clean = Array("t,gx,gy,gz,ax,ay,az\n0,1,2,3,4,5,6\n0.5,-1e-3,\"2\",3,,,\n1,,,,4,5,6".utf8)
    for _ in 0..<200 {
      var bytes = clean
      for _ in 0..<2 {
        let index = Int.random(in: bytes.indices, using: &random)
        bytes[index] = random.pick(Array(",;\t \"\n#-.e9".utf8) + [0, 0xC2, 0xA0, 0xFF])
      }
      do {
        let samples = try readTrace(bytes).samples
        #expect(samples.map(\.time) == samples.map(\.time).sorted())
        #expect(
          samples.allSatisfy { $0.rate?.isFinite != false && $0.acceleration?.isFinite != false })
      } catch {
        #expect(error.problem.unicodeScalars.allSatisfy { $0.value >= 0x20 })
      }
    }
  }

  @Test(arguments: 1...5 as ClosedRange<UInt64>)
  func writtenSamplesReadBack(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    func number() -> Double {
      Double(Int.random(in: -50_000_000...50_000_000, using: &random)) / 1e6
    }
    func vector() -> Vector3 { Vector3(number(), number(), number()) }
    let samples = (0..<200).map { (index: Int) -> Sample in
      let milliseconds: Int = 1_790_000_000_000 + index * 7
      return Sample(
        time: Double(milliseconds) / 1000, rate: index.isMultiple(of: 3) ? nil : vector(),
        acceleration: index.isMultiple(of: 5) ? nil : vector())
    }
    let text = ([TraceWriter.header] + samples.map(TraceWriter.row)).joined(separator: "\n")
    #expect(try readTrace(Array(text.utf8)).samples == samples)
  }
}

extension SeededRandom {
  fileprivate mutating func chance(_ odds: Double) -> Bool {
    Double.random(in: 0..<1, using: &self) < odds
  }

  fileprivate mutating func pick<Value>(_ values: [Value]) -> Value {
    values[Int.random(in: values.indices, using: &self)]
  }

  fileprivate mutating func number() -> Double {
    chance(0.05)
      ? pick([
        .nan, .infinity, -.infinity, 1e308, -1e308, 1e150, .leastNonzeroMagnitude, -0.0, -124,
      ])
      : Double.random(in: -1...1, using: &self) * pick([0.01, 1, 20])
  }

  fileprivate mutating func vector() -> Vector3? {
    chance(0.1) ? pick([nil, .zero]) : Vector3(number(), number(), number())
  }

  fileprivate mutating func settings() -> MotionSettings {
    var settings = MotionSettings()
    let ends = [0, 0.004, 0.017, 0.29, 5, 33.333, 10000]
    settings.range = (-pick(ends))...pick(ends)
    settings.strength = pick([0, 1e-300, 0.002, 1, 100])
    settings.mode = pick(MotionMode.allCases)
    settings.smoothing = pick(Smoothing.allCases)
    settings.smoothingTime = pick([0.01, 0.35, 5])
    settings.recenterTime = pick([0.1, 4, 60])
    settings.invert = pick(Inversion.allCases)
    settings.orientation = pick([nil, nil, .leftUp, .bottomUp])
    return settings
  }
}
