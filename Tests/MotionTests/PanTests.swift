import ParallaxMotion
import Testing

/// A turn about the vertical, which gravity cannot tell from bias.
@Suite struct PanTests {
  @Test(
    arguments: Feed.bothSensors + [.gyroscopeOnly], [(5, 4), (10, 6), (15, 8), (15, 10), (20, 15)])
  func aSlowPanIsFollowedToItsEnd(feed: Feed, pan: (degrees: Int, seconds: Int)) throws {
    for lead in ["", "wait 4s;"] {
      var bench = Bench(settings { $0.recenterTime = 60 })
      let script = "\(lead) tilt right \(pan.degrees) \(pan.seconds)s; wait 3s"
      try bench.play(script, through: feed, bias: .zero)
      #expect(bench.frames.allSatisfy { $0.offset.x >= 0 })
      // 4° make one unit, and up to a sixth has decayed.
      #expect(bench.last.x > 0.75 * Double(pan.degrees) / 4)
      #expect(bench.estimator.bias.length < 0.1 * degree)
    }
  }

  @Test func anEvenPanOfTwelveSecondsIsNotBias() {
    var bench = Bench(settings { $0.range = -100...100 })
    bench.hold(rate: .smallBias, for: 5)
    bench.hold(rate: .smallBias + Vector3(0, 3 * degree, 0), for: 12)
    #expect(bench.last.x > 55)
    bench.hold(rate: .smallBias, for: 25)
    #expect(bench.frames(5...).allSatisfy { $0.offset.x > -0.05 })
    #expect(bench.tracker.isCentered)
  }

  @Test(arguments: [0.0, 5], [0.01, 1])
  func aPanThatWasTakenForBiasIsTakenBack(lead: Double, slowingTime: Double) {
    var bench = Bench()
    let pan = Vector3(0, 3 * degree, 0)
    bench.hold(rate: .smallBias, for: lead)
    bench.hold(rate: .smallBias + pan, for: 30)
    #expect(bench.tracker.isCentered)
    for share in stride(from: 1, to: 0, by: -0.01 / slowingTime) {
      bench.hold(rate: .smallBias + pan * share, for: 0.01)
    }
    let end = bench.now
    bench.hold(rate: .smallBias, for: 10)
    #expect(bench.frames(end...).reach < 1)
    #expect(bench.frames((end + 3)...).allCentered)
    #expect((bench.estimator.bias - .smallBias).length < 0.02 * degree)
  }

  @Test(arguments: Feed.bothSensors, [0.0, 10])
  func aBiasOnAnyAxisIsStillGoneWithin20Seconds(feed: Feed, onset: Double) throws {
    for axis in [Vector3(1, 0, 0), Vector3(0, -1, 0), Vector3(0, 0, 1)] {
      var bench = Bench(settings { ($0.range, $0.strength) = (-10000...10000, 100) })
      try bench.play("wait \(onset + 25)s", through: feed, bias: .zero) { sample in
        if sample.time >= onset { sample.rate = sample.rate.map { $0 + axis * 2.7 * degree } }
      }
      #expect(bench.frames((onset + 20)...).allCentered)
    }
  }
}
