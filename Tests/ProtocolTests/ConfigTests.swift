import ParallaxLinux
import ParallaxProtocol
import ParallaxText
import TestSupport
import Testing

/// A fault is given without the temporary file's name.
func lines(of bytes: [UInt8]) throws -> [String] {
  let scratch = try Scratch()
  defer { withExtendedLifetime(scratch) {} }
  do {
    let file = try TextFile(path: scratch.write("file", bytes: bytes), limits: .config)
    var lines: [String] = []
    while let line = try file.next() { lines.append(line.text) }
    return lines
  } catch let error as InputError {
    throw InputError(error.problem, line: error.line)
  }
}

func settings(config bytes: [UInt8]) throws -> Settings {
  Settings().applying(try lines(of: bytes).compactMap { try ConfigSyntax.parse(line: $0) })
}

struct ConfigTests {
  @Test(arguments: [
    "\u{FEFF}strength = 1.5\r\nreduce-motion = on\r\nsmoothing-time = 0.5\r\n",
    "strength = 1.5\rreduce-motion = on\rsmoothing-time = 0.5",
    "STRENGTH=1.5\n\tReduce_Motion\t=\tYES\nSmoothing_Time =.5",
    "[parallaxd] # mine\n; old\nstrength = \"1.5\" # more\nreduce-motion = 'true'\nsmoothing-time=0.5;s",
    "strength = 1,5#more\nreduce-motion = \u{201C}1\u{201D}\n\n\nsmoothing-time\u{A0}= 0,5 ; s",
    "strength = 9\nmount-matrix = auto ; note\n\u{FEFF}reduce-motion = on\nsmoothing-time = 0.5\nstrength = 1.5\n",
  ])
  func untidyFilesMeanTheSame(text: String) throws {
    let clean = try settings(flags: "--strength=1.5", "--reduce-motion", "--smoothing-time=0.5")
    #expect(try settings(config: Array(text.utf8)) == clean)
  }

  @Test func encodingsGiveTheSameLines() throws {
    let text = "\u{FEFF}é = \u{1F600}\r\n\r\nb"
    let little = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    let big = text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
    for bytes in [Array(text.utf8), little, big] {
      #expect(try lines(of: bytes) == ["é = \u{1F600}", "", "b"])
    }
    // A lone surrogate, a last odd byte, a NUL and Latin-1 cost no line.
    #expect(try lines(of: [0xFF, 0xFE, 35, 0, 0, 0xD8, 10, 0, 98, 0, 7]) == ["#\u{FFFD}", "b"])
    #expect(
      try lines(of: [0xFF, 0, 0xE9, 13, 13, 10, 10, 98]) == ["\u{FFFD}\0\u{FFFD}", "", "", "b"])
    #expect(try lines(of: [98]) == ["b"] && lines(of: []).isEmpty)
  }

  @Test func commentMarksInsideValuesAreKept() throws {
    let text = "power-saver-file = /run/a#b;c # why\nmount-matrix = 0,1,0 ; -1,0,0 ; 0,0,1 ; turned"
    let json = try settings(config: Array(text.utf8)).json
    #expect(json["power-saver-file"] == "/run/a#b;c")
    #expect(json["mount-matrix"] == "0, 1, 0; -1, 0, 0; 0, 0, 1")
  }

  @Test(arguments: [
    ("strenght = 2", "there is no setting 'strenght'; did you mean 'strength'?"),
    ("gyro = none", "there is no setting 'gyro'; did you mean 'gyroscope'?"),
    ("recentre = 2", "there is no setting 'recentre'; did you mean 'recenter'?"),
    ("strength 2", "'strength 2' is not a setting; write 'key = value', or start it with #"),
    ("strength =", "strength cannot be ''; use a number from 0 to 100"),
    ("mode = \"rate", "the value of mode lacks its closing quote; add it"),
    ("mode = 'rate' x", "'x' follows the value of mode; start a comment with #"),
  ])
  func wrongLines(line: String, message: String) {
    #expect(throws: InputError(message)) { try ConfigSyntax.parse(line: line) }
  }

  @Test func limits() throws {
    let longest = [UInt8](repeating: 35, count: 8192)
    #expect(try lines(of: longest).count == 1)
    #expect(throws: InputError("is longer than the limit of 8 KiB", line: 2)) {
      try lines(of: [10, 35] + longest)
    }
    #expect(throws: InputError("is larger than the limit of 1 MiB")) {
      try lines(of: Array(repeatElement(longest + [10], count: 129).joined()))
    }
    #expect(throws: InputError("is larger than the limit of 1 MiB")) {
      try lines(of: [0xFF, 0xFE] + repeatElement([10, 0], count: 1 << 19).joined() + [10, 0])
    }
  }
}
