import ParallaxMotion
import Testing

/// A long bend in the road, which reads like bias for as long as it lasts.
@Suite struct BendTests {
  @Test(arguments: [4, -2.0], [0.0...30, 10...40, 20...80])
  func aBendInTheHandLeavesNoBias(rate: Double, times: ClosedRange<Double>) {
    let scene = Scene(heading: bend(rate, during: times))
    let end = times.upperBound
    #expect(show(scene, end + 20...end + 30, comfort: false).reach < 2)
  }

  @Test(arguments: [2, -2.0])
  func aBendLeavesTheTrueBiasAsItWas(rate: Double) {
    let scene = Scene(lean: 90, heading: bend(rate, during: 30...60), bias: Vector3(0, 2, 0))
    #expect(show(scene, 80...90, comfort: false).reach < 2)
  }

  @Test(arguments: [90, -180.0])
  func aCornersPushLeavesNoBias(degrees: Double) {
    var bench = Bench(comfort: false)
    let heading = { degrees * ramp($0, from: 20, over: 9) }
    bench.play(Scene(lean: 45, heading: heading, speed: 4), until: 33)
    #expect(bench.estimator.bias.length < 0.25 * degree)
  }

  @Test(arguments: [1.5, 3, -4.8], [1.0, 3])
  func aPanIsTakenBackGently(rate: Double, strength: Double) {
    let scene = Scene(heading: bend(rate, during: 5...35), isHeld: false)
    var bench = Bench(comfort: false) { $0.strength = strength }
    bench.play(scene, until: 45)
    #expect(bench.frames(5..<35).reach > 5)
    #expect(bench.frames(10..<35).largestStep < 0.4)
    #expect(bench.frames(30..<35).allCentered)
    // The bend's end looks like a pan the other way, and is taken back as well.
    #expect(bench.frames(35.7...).largestStep < 0.4)
    #expect(bench.tracker.isCentered)
  }
}
