import ParallaxMotion
import ParallaxProtocol
import ParallaxText
import Testing

struct MessageTests {
  @Test func offsetLine() {
    var bytes: [UInt8] = []
    let offset = Offset(x: 1.25, y: -0.4, z: 0.02, orientation: .leftUp)
    bytes.append(offset: offset, velocity: Vector3(6.104, -0.8, 0), sequence: 1, time: 812.40314)
    #expect(
      String(decoding: bytes, as: UTF8.self)
        == #"{"type":"offset","seq":1,"t":812.4031,"x":1.25,"y":-0.4,"z":0.02,"vx":6.1,"vy":-0.8,"orientation":"left-up"}"#
        + "\n")
  }

  @Test func samplesReadBack() {
    let sample = Sample(time: 31_536_000.010001, rate: Vector3(0.5, -1, 0), acceleration: nil)
    var bytes: [UInt8] = []
    bytes.append(sample: sample)
    #expect(JSON(parsing: bytes).flatMap(Sample.init(message:)) == sample)
  }

  @Test(arguments: [
    (0.999, "1"), (-0.004, "0"), (-0.05, "-0.05"), (10.1, "10.1"), (Double.nan, "0"),
    (1e300, "1e+300"),
  ])
  func numbers(value: Double, text: String) { #expect(value.text(decimals: 2) == text) }

  @Test(arguments: [
    (1.000001, 6, "1.000001"), (-0.00102, 6, "-0.00102"), (812.0031, 4, "812.0031"), (7.6, 0, "8"),
  ])
  func aFractionKeepsItsLeadingZeros(value: Double, decimals: Int, text: String) {
    #expect(value.text(decimals: decimals) == text)
  }

  @Test func jsonEscapesWhatCouldControlATerminal() {
    let value: JSON = ["a\"": .array(["\\\n\u{1B}\u{9B}\u{202E}é", .null, .bool(true)])]
    #expect(value.text == #"{"a\"":["\\\u000a\u001b\u009b\u202eé",null,true]}"#)
    #expect(JSON(parsing: Array(value.text.utf8)) == value)
    #expect(JSON(parsing: Array(#" "\ud83d\ude00\t\/" "#.utf8)) == "\u{1F600}\t/")
  }

  @Test(arguments: [
    "", "{", "[1,]", #"{"a" 1}"#, "1 2", #""\x""#, String(repeating: "[", count: 9999),
  ])
  func notJSON(text: String) { #expect(JSON(parsing: Array(text.utf8)) == nil) }

  @Test(arguments: [
    ("set", "set needs KEY=VALUE, as in 'set range=20'"),
    ("set range = 2", "'range' is not KEY=VALUE; write it as in 'set range=20'"),
    ("set gyroscope=none", "gyroscope holds for all clients; set it in the daemon's config"),
    ("pause now", "pause takes nothing after it"),
    ("prefer strength=0", "prefer takes reduce-motion=on or reduce-motion=off"),
  ])
  func wrongRequests(line: String, message: String) {
    #expect(throws: InputError(message)) { try Request(parsing: Array(line.utf8)) }
  }
}
