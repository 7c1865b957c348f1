import Foundation
import ParallaxText
import Testing

struct TraceUnitTests {
  /// A sway of 5° about y, with a period of 4 s.
  private func sway(
    rows: Int = 400, timeStep: Double = 0.01, origin: Double = 0, rateUnit: Double = 1
  ) -> [UInt8] {
    let lines = (0..<rows).map { row in
      let rate = rateUnit * 0.137 * sin(Double(row) * .pi / 200)
      return "\(origin + Double(row) * timeStep),0,\(rate),0\n"
    }
    return Array(("t,gx,gy,gz\n" + lines.joined()).utf8)
  }

  private func refusal(of trace: [UInt8]) -> String? {
    do {
      _ = try readTrace(trace)
      return nil
    } catch {
      return error.description
    }
  }

  @Test(arguments: zip([10.0, 10_000, 10_000_000], ["milli", "micro", "nano"]))
  func timesInAnotherUnitAreRefused(step: Double, prefix: String) {
    let advice = "which looks like \(prefix)seconds; it must be in seconds"
    #expect(
      refusal(of: sway(timeStep: step)) == "line 22: t rises by \(Int(step)) a row, \(advice)")
    #expect(refusal(of: sway(timeStep: step, origin: 1.79e11 * step))?.hasSuffix(advice) == true)
  }

  @Test func aSlowOrShortTraceGetsOnlyAWarning() throws {
    for trace in [sway(timeStep: 1), sway(rows: 5, timeStep: 10)] {
      #expect(try readTrace(trace).warning?.contains("looks like milliseconds") == true)
    }
  }

  @Test func degreesASecondAreNamed() throws {
    #expect(
      try readTrace(sway(rateUnit: 57.3)).warning
        == "gx, gy and gz stay at about 5, which looks like degrees a second (°/s); "
        + "they must be in rad/s")
    #expect(refusal(of: sway(rateUnit: 20 * 57.3))?.contains("degrees a second") == true)
  }

  @Test func realOdditiesPassInSilence() throws {
    let frozen = (0..<400).map { "\(Double($0) / 100),-124,0,0\n" }.joined()
    let wild = (0..<400).map {
      "\(Double($0) / 100),\($0 % 50 == 0 ? -124 : Double($0) / 400),0,0\n"
    }
    let gaps = (0..<40).map { "\(Double($0 / 4 * 600) + Double($0) / 100),0,0,0\n" }
    for rows in [frozen, wild.joined(), gaps.joined(), "0,0,0,0\n1000,0,0,0\n"] {
      #expect(try readTrace(Array("t,gx,gy,gz\n\(rows)".utf8)).warning == nil)
    }
    #expect(try readTrace(sway(origin: 1.79e9, rateUnit: 25)).warning == nil)
    #expect(try readTrace(sway(timeStep: 1.0 / 7)).warning == nil)
  }
}
