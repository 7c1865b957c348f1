import Glibc
import ParallaxMotion
import Testing

@Suite struct OrientationTests {
  /// Gravity with the x and y axes raised by these angles, in degrees.
  func gravity(x: Double, y: Double) -> Vector3 {
    let (x, y) = (sin(x * degree), sin(y * degree))
    return Vector3(x, y, (1 - x * x - y * y).squareRoot()) * 9.81
  }

  @Test(arguments: [
    (0.0, 0.0, Orientation.normal), (-14, 0, .normal), (-16, 0, .leftUp), (20, -17, .rightUp),
    (17, -20, .bottomUp), (44, 40, .rightUp),
  ])
  func theFirstSamplePicksTheSteeperAxis(x: Double, y: Double, expected: Orientation) {
    var bench = Bench()
    bench.hold(rate: .zero, acceleration: gravity(x: x, y: y), for: 0.01)
    #expect(bench.estimator.orientation == expected)
  }

  @Test(arguments: [
    (34.0, 0.0, Orientation.normal), (36, 0, .rightUp), (-36, 34, .leftUp), (50, 36, .normal),
    (0, -36, .bottomUp), (0, 0, .normal),
  ])
  func changesOnlyWhenExactlyOneAxisIsSteep(x: Double, y: Double, expected: Orientation) {
    var bench = Bench()
    bench.hold(rate: .zero, for: 1)
    bench.hold(rate: .zero, acceleration: gravity(x: x, y: y), for: 3)
    #expect(bench.estimator.orientation == expected)
  }

  @Test(arguments: Feed.bothSensors + [.accelerometerOnly])
  func waitsForATurnToSettle(feed: Feed) throws {
    var bench = Bench()
    try bench.play(
      "wait 1s; turn left-up 0.2s; turn normal 0.2s; wait 1s; turn right-up 0.4s; wait 1s",
      through: feed)
    #expect(bench.frames(..<2.8).allSatisfy { $0.offset.orientation == .normal })
    #expect(bench.last.orientation == .rightUp)
  }

  @Test(arguments: Feed.bothSensors + [.accelerometerOnly], ["normal", "flat"])
  func ignoresAShake(feed: Feed, pose: String) throws {
    var bench = Bench()
    try bench.play("turn \(pose) 1s; wait 1s; shake 20s; wait 2s", through: feed)
    #expect(bench.frames.allSatisfy { $0.offset.orientation == .normal })
  }

  @Test func learnsTheSizeOfGravityAfterAWildFirstReading() {
    var bench = Bench()
    bench.hold(rate: .zero, acceleration: .upright * 50, for: 0.01)
    bench.hold(rate: .zero, acceleration: Vector3(-0.981, 0, 0), for: 4)
    #expect(bench.estimator.orientation == .leftUp)
  }
}
