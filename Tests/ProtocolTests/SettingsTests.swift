import ParallaxCommandLine
import ParallaxProtocol
import ParallaxText
import Testing

func settings(flags: String...) throws -> Settings {
  Settings().applying(try Arguments(flags, for: .daemon).assignments)
}

struct SettingsTests {
  @Test func defaultsAreThoseOfTheContract() {
    #expect(
      Settings().json.text == """
        {"range":[-5,5],"strength":1,"mode":"tilt","smoothing":"adaptive","smoothing-time":0.35,\
        "recenter":4,"invert":"none","orientation":"auto","comfort":"off","rate":30,"step":0,\
        "scale":1.2,"reduce-motion":"off",\
        "power-saver":"auto","power-saver-file":"/run/parallaxd/power-saver",\
        "gyroscope":"auto","accelerometer":"auto","mount-matrix":"auto","cross-check":"on"}
        """)
  }

  @Test(arguments: [
    ("range", "20", "-20:20"), ("range", "-2:10", "-2:10"), ("range", "-1.5...0", "-1.5:0"),
    ("range", "0", "0:0"), ("range", "2,5", "-2.5:2.5"), ("range", "\u{2212}3 : 4,5", "-3:4.5"),
    ("strength", "1,500", "1.5"), ("strength", "1e1", "10"), ("smoothing-time", "0,350", "0.35"),
    ("mode", "RATE", "rate"), ("orientation", "Left_Up", "left-up"), ("reduce-motion", "1", "on"),
    ("power-saver", "No", "off"), ("gyroscope", "None", "none"),
    ("gyroscope", "Gyro_3d", "Gyro_3d"),
    ("mount-matrix", "0,1,0;-1,0,0;0,0,1", "0, 1, 0; -1, 0, 0; 0, 0, 1"),
    ("mount-matrix", "1,0,0;0,1,0;0,0,-1", "1, 0, 0; 0, 1, 0; 0, 0, -1"),
  ])
  func accepts(key: String, value: String, meaning: String) throws {
    #expect(Setting.text(of: try settings(flags: "--\(key)", value).json[key]) == meaning)
  }

  @Test(arguments: [
    ("range", "5:-5"), ("range", "1:5"), ("range", "-5"), ("range", "10001"), ("range", "1,000"),
    ("range", "0,5"), ("range", "-5,5"), ("range", ":"), ("strength", "nan"), ("strength", "inf"),
    ("strength", "0x10"), ("strength", "-1"), ("strength", "1e999"), ("rate", "0"),
    ("rate", "121"), ("scale", "0.9"), ("recenter", "0"), ("mode", "spin"), ("power-saver", "2"),
    ("mount-matrix", "1,0,0;0,1,0;0,0,0"), ("mount-matrix", "2,0,0;0,1,0;0,0,1"),
    ("mount-matrix", "1,0,0;0,1,0"), ("gyroscope", "a\u{1B}b"),
  ])
  func refusesAndSaysWhatIsAllowed(key: String, value: String) throws {
    let allowed = try Setting.named(key).allowed
    #expect(throws: InputError("\(key) cannot be \(value.quoted); use \(allowed)")) {
      try settings(flags: "--\(key)=\(value)")
    }
  }

  @Test func smoothingFollowsTheModeUnlessChosen() throws {
    #expect(try settings(flags: "--mode", "rate").json["smoothing"] == "linear")
    #expect(try settings(flags: "--smoothing=none", "--mode=rate").json["smoothing"] == "none")
  }

  @Test func aSwitchTakesTheNextWordUnlessItIsAFlag() throws {
    #expect(try settings(flags: "--reduce-motion").reduceMotion)
    #expect(try !settings(flags: "--reduce-motion", "off").reduceMotion)
    let both = try settings(flags: "--power-saver", "--range", "-1:2", "--range", "-3:4")
    #expect(both.powerSaver == true && both.motion.range == -3...4)
    #expect(try Arguments(["--simulate", "--rate", "9"], for: .daemon)["simulate"] == nil)
    #expect(try Arguments(["--simulate", "wait 1s"], for: .daemon)["simulate"] == "wait 1s")
  }

  @Test(arguments: [
    (["--stren", "2"], "there is no flag '--stren'; did you mean '--strength'?"),
    (["--xyzzy"], "there is no flag '--xyzzy'; see 'parallaxd --help'"),
    (["--strength"], "--strength needs a value; use a number from 0 to 100"),
    (["--socket", "--rate=2"], "--socket needs a value; use --socket PATH"),
    (["--clean-up=1"], "--clean-up takes no value"),
    (["fast"], "'fast' is not expected here; see 'parallaxd --help'"),
  ])
  func wrongUsage(words: [String], message: String) {
    #expect(throws: InputError(message)) { try Arguments(words, for: .daemon) }
  }

  @Test(arguments: Command.control + [.daemon])
  func helpNamesEveryFlagAndGivesAnExample(command: Command) throws {
    let help = try #require(Arguments(["--help"], for: command).information)
    for option in command.options + command.settings.map(\.option) {
      #expect(help.contains(option.synopsis))
    }
    #expect(help.contains(try #require(command.examples.first)))
  }
}

extension Command: CustomTestStringConvertible {
  package var testDescription: String { invocation }
}
