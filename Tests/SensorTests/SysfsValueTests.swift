import ParallaxPlayback
import ParallaxSensors
import TestSupport
import Testing

struct SysfsValueTests {
  @Test(
    arguments: [
      ("-16384\n", -16384.0), ("0.000017453", 0.000017453), ("12.500000\0", 12.5), ("-0.5", -0.5),
      ("", nil), ("1,5", nil), ("12 13", nil), ("nan", nil),
      (String(repeating: "9", count: 400), nil),
    ] as [(String, Double?)])
  func numbers(text: String, value: Double?) { #expect(SysfsNumber.parse(text.utf8) == value) }

  @Test(
    arguments: [
      ("12.5 26 52 104 208", 104.0), ("800 400 200 100 50", 100), ("6.25 12.5 50", 50),
      ("[10 40 500]", 130), ("[1 1 60]", 60), ("0.000000 25.000000 200.000000", 100),
      ("0 12.5 50", 50), ("junk", 100), (nil, 100),
    ] as [(String?, Double)])
  func rates(list: String?, choice: Double) {
    #expect(SamplingRates.choose(need: 100, from: list) == choice)
  }

  @Test func anyTextGivesAFiniteNumberAndAPositiveRate() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<3000 {
      let bytes = random.mutation(of: ["-12.345", "7", "[0.5 0.5 400]", "0 25 200", "25 50 100"])
      let text = String(decoding: bytes, as: UTF8.self)
      if let number = SysfsNumber.parse(bytes) {
        let reference = Double(text.filter { $0.asciiValue ?? 0 > 32 }) ?? .nan
        #expect(abs(number - reference) <= abs(number) * 1e-14, "\(text)")
      }
      let rate = SamplingRates.choose(need: 30, from: text)
      #expect(rate.isFinite && rate > 0, "\(text)")
    }
  }
}

struct BufferHealthTests {
  private func verdicts(hysteresis: Bool, _ rates: Double...) -> [BufferHealth.Verdict] {
    var health = BufferHealth(hasHysteresis: hysteresis)
    return rates.map { health.judge(rate: $0) }
  }

  @Test func aHiccupIsForgivenAndLastingSlownessIsNot() {
    #expect(verdicts(hysteresis: false, 0, 100, 5, 5) == [.keep, .keep, .keep, .abandon])
    #expect(verdicts(hysteresis: true, 5, 5, 5) == [.keep, .keep, .abandon])
  }

  @Test func silenceUnderHysteresisIsCheckedAgainstARawReading() {
    // Each probe of a HID sensor puts a few scans into the next window.
    #expect(!verdicts(hysteresis: true, 100, 0, 6, 0, 6, 0, 6).contains(.abandon))
    var health = BufferHealth(hasHysteresis: true)
    #expect(health.judge(rate: 100) == .keep)
    #expect(health.probed(missedChange: true) == .keep)
    #expect(health.probed(missedChange: false) == .keep)
    #expect(health.probed(missedChange: true) == .abandon)
  }
}
