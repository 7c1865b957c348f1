import ParallaxMotion
import Testing

@Suite struct StoredBiasTests {
  private func bench(storing degrees: Vector3) throws -> Bench {
    var bench = Bench(comfort: false)
    bench.estimator.adopt(try #require(SensorMeasurements(bias: degrees * degree)))
    return bench
  }

  @Test func itHoldsFromTheFirstSampleAndThroughABend() throws {
    let bias = Vector3(0.5, 2, -0.5)
    var bench = try bench(storing: bias)
    bench.play(Scene(heading: bend(2, during: 10...40), bias: bias), until: 60)
    #expect(bench.frames(..<10).reach < 0.3)
    #expect(bench.frames(55...).reach < 1)
    #expect(bench.estimator.measurements == nil)
  }

  @Test(arguments: [(Vector3(0.6, 0, 0), 2.5), (Vector3(0, 0.3, 0), 2.5), (Vector3(0, 2, 0), 8.5)])
  func aStaleOneIsReplacedAtTheNextRest(shift: Vector3, seconds: Double) throws {
    let bias = Vector3(1, 1, 1) + shift
    var bench = try bench(storing: Vector3(1, 1, 1))
    bench.play(Scene(bias: bias, isHeld: false), until: seconds)
    let measured = try #require(bench.estimator.measurements?.bias)
    #expect((measured / degree - bias).length < 0.01)
  }

  @Test func aStaleOneIsAlsoCorrectedInTheHand() throws {
    var bench = try bench(storing: Vector3(1, 1, 1))
    bench.play(Scene(bias: Vector3(1.6, 1.6, 1)), until: 70)
    #expect(bench.frames(60...).reach < 0.6)
  }
}
