import ParallaxText
import TestSupport
import Testing

struct RenderTests {
  private func render(_ rows: [String], _ flags: String...) throws
    -> (offsets: [JSON], state: JSON, errors: String)
  {
    let scratch = try Scratch()
    let trace = try scratch.write("trace.csv", "t,gx,gy,gz,ax,ay,az\n" + rows.joined())
    let result = try TestProcess.run([Paths.control, "render", trace] + flags)
    let lines = JSON.lines(of: result.output)
    try #require(result.status == 0 && lines.count > 2, "\(result.errors)")
    return (Array(lines.dropFirst(2)), lines[1], result.errors)
  }

  private let turning = (0...50).map { "\(Double($0) / 100),0.2,0.6,0,-9.81,0,0\n" }

  @Test func rendersInTraceTimeAndSkipsAGap() throws {
    let scratch = try Scratch()
    let second: [Double] = (0...100).map { Double($0) / 100 }
    let times: [Double] = second.map { $0 + 1e9 } + second.map { $0 + 2e9 }
    let rows = times.map { "\($0),0.2,0.6,0,0,9.81,0\n" }
    let trace = try scratch.write("trace.csv", "t,gx,gy,gz,ax,ay,az\n" + rows.joined() + "3e9,0.")
    let result = try TestProcess.run([
      Paths.control, "render", trace, "--range=100", "--strength=0.1",
    ])
    let lines = JSON.lines(of: result.output)
    #expect(result.status == 0 && result.errors.contains("warning"))
    #expect(lines.prefix(3).map { $0["type"] } == ["hello", "state", "offset"])
    #expect(lines[2].t == 1_000_000_000.0333 && lines.last?.t == 2_000_000_001)
    // A second at 0.6 rad/s is 34°, or 17 here; a leap would reach the end of the range.
    #expect(lines.dropFirst(2).allSatisfy { $0.x < 35 })

    let gated = try TestProcess.run([Paths.control, "render", trace, "--reduce-motion"])
    #expect(JSON.lines(of: gated.output).dropFirst(2).map(\.x) == [0])
  }

  @Test(arguments: [10.01, 9e10], ["4", "60"])
  func tiltDecaysThroughAGap(end: Double, recenter: String) throws {
    let rows = turning + [end, end + 0.1].map { "\($0),0,0,0,-9.81,0,0\n" }
    let offsets = try render(rows, "--recenter", recenter).offsets.filter { $0.t > 0.6 }
    #expect(zip(offsets, offsets.dropFirst()).allSatisfy { abs($0.y - $1.y) < 0.15 })
    #expect(offsets.allSatisfy { abs($0.t * 30 - ($0.t * 30).rounded()) < 0.01 })
    #expect(try #require(offsets.last).t > 9 && (end < 11 || offsets.last?.y == 0))
  }

  @Test func slowSamplesAtALowRateGiveAnOffsetOnEachTick() throws {
    let rows = (0..<10).map { "\(Double($0) * 1.02),0,0.1,0,0,9.81,0\n" }
    #expect(
      try render(rows, "--rate=1", "--strength=0.5").offsets.map(\.t) == (1...9).map(Double.init))
  }

  @Test func aSensorSetToNoneIsLeftOut() throws {
    let blind = try render(turning, "--mode=rate", "--accelerometer=none")
    #expect(blind.offsets.last?.x == 3 && blind.offsets.last?["orientation"] == "normal")
    let numb = try render(turning, "--gyroscope=none")
    #expect(numb.offsets.map(\.y) == [0] && numb.offsets.last?["orientation"] == "left-up")
    #expect(blind.errors.isEmpty && numb.errors.isEmpty)
    let neither = try render(turning, "--gyroscope=none", "--accelerometer=none")
    #expect(neither.state["reason"] == "no-sensor")
  }

  @Test(arguments: ["gyroscope=bmi160", "accelerometer=lid", "mount-matrix=0,1,0;-1,0,0;0,0,1"])
  func onlyAFlagForRealSensorsGetsAWarning(setting: String) throws {
    let scratch = try Scratch()
    let filed = try render(turning, "--config", scratch.write("conf", setting))
    let flagged = try render(turning, "--" + setting)
    #expect(filed.errors.isEmpty && flagged.errors.contains("--" + setting.prefix { $0 != "=" }))
    #expect(try flagged.offsets == render(turning).offsets)
  }
}
