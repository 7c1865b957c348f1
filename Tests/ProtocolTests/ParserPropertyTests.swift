import Foundation
import ParallaxCommandLine
import ParallaxMotion
import ParallaxPlayback
import ParallaxProtocol
import ParallaxText
import TestSupport
import Testing

/// Each parser gets valid input with a few bytes changed. It must accept it as something lawful,
/// or refuse it with a message that is safe to show.
struct ParserPropertyTests {
  private let pairs = [
    "range=-2:10", "range=2,5", "strength=1.5", "mode=rate", "smoothing-time=0.01", "recenter=60",
    "orientation=left-up", "scale=4", "reduce-motion=yes", "rate=120", "gyroscope=iio:device1",
    "mount-matrix=0,1,0;-1,0,0;0,0,1",
  ]

  private func check(_ samples: [String], parse: ([UInt8]) throws -> Settings) {
    var random = SeededRandom(seed: 7)
    var accepted = 0
    for _ in 0..<2000 {
      let input = random.mutation(of: samples)
      do {
        let settings = try parse(input)
        accepted += 1
        let motion = settings.motion
        #expect(motion.range.contains(0) && motion.range.upperBound <= 10000, "\(input)")
        #expect((0...100).contains(motion.strength) && (1...120).contains(settings.rate))
        #expect(
          (0.01...5).contains(motion.smoothingTime) && (0.1...60).contains(motion.recenterTime))
        #expect(settings.sensors.mountMatrix?.isOrthonormal != false)
        #expect(Settings(message: settings.json).json == settings.json, "\(input)")
      } catch {
        let message = "\(error)"
        #expect(error is InputError && message.printable(limit: 400) == message, "\(input)")
        let line = Data(Message.error(message).text.utf8)
        #expect((try? JSONSerialization.jsonObject(with: line)) != nil)
      }
    }
    #expect((300...1700).contains(accepted), "both outcomes must be common")
  }

  @Test func flags() {
    check(pairs.map { "--" + $0 } + ["--range -1:1 --power-saver --simulate"]) {
      let words = String(decoding: $0, as: UTF8.self).words
      return Settings().applying(try Arguments(words, for: .daemon).assignments)
    }
  }

  @Test func config() {
    check(pairs + ["[a]\r\nrange = \"3\" # b\n", "\u{FEFF}; c\nMODE = 'tilt'"]) {
      try settings(config: $0)
    }
  }

  @Test func requests() {
    check(pairs.map { "set " + $0 } + ["pause", "prefer reduce-motion=on", "set range=1 scale=2"]) {
      let request = try Request(parsing: $0)
      #expect(try Request(parsing: Array((request?.line ?? "").utf8))?.line == request?.line)
      guard case .set(let assignments) = request else { return Settings() }
      #expect(assignments.allSatisfy { $0.setting.isPerClient })
      return Settings().applying(assignments)
    }
  }

  @Test func matrices() {
    var random = SeededRandom(seed: 8)
    let parsed = (0..<2000).compactMap { _ in
      let bytes = random.mutation(of: ["0, 1, 0; -1, 0, 0; 0, 0, 1", "0.7,0.7,0;-0.7,0.7,0;0,0,1"])
      return Matrix3(parsing: String(decoding: bytes, as: UTF8.self))
    }
    #expect(parsed.count > 300)
    for matrix in parsed {
      #expect(matrix.x.isFinite && matrix.y.isFinite && matrix.z.isFinite)
      #expect(Matrix3(parsing: matrix.text)?.text == matrix.text)
    }
  }

  @Test func json() {
    var random = SeededRandom(seed: 9)
    let samples = [Message.hello(Settings()).text, #"["\u00e9\n",-1.5e3,{"a":null},true]"#]
    let parsed = (0..<2000).compactMap { _ in JSON(parsing: random.mutation(of: samples)) }
    #expect(parsed.count > 300)
    for value in parsed { #expect(JSON(parsing: Array(value.text.utf8)) == value) }
  }
}
