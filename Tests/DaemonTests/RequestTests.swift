import Foundation
import ParallaxLinux
import ParallaxText
import TestSupport
import Testing

extension TestDaemon {
  /// A daemon whose clients settle on (3, 1) unless they change a setting.
  static func turning(
    _ arguments: String..., wrapper: [String] = [], environment: [String: String] = [:],
    scratch: Scratch? = nil
  ) throws -> TestDaemon {
    let scratch = try scratch ?? Scratch()
    let rows = (0..<100).map { "\(Double($0) / 100),0.2,0.6,0,0,9.81,0\n" }
    let trace = try scratch.write("turning.csv", "t,gx,gy,gz,ax,ay,az\n" + rows.joined())
    return try TestDaemon(
      ["--replay", trace, "--mode=rate"] + arguments, wrapper: wrapper, environment: environment,
      scratch: scratch)
  }

  /// Runs a command as another user, who can then reach the socket. Needs root.
  func run(asUser user: Int, _ command: String...) throws -> TestProcess {
    try Files.setPermissions(0o755, of: scratch.folder)
    return try TestProcess(
      ["setpriv", "--reuid=\(user)", "--regid=\(user)", "--clear-groups"] + command)
  }
}

extension Trait where Self == ConditionTrait {
  static var needsRoot: Self { .enabled(if: ThisProcess.user == 0, "acts as other users") }
}

struct RequestTests {
  @Test func eachClientHasItsOwnSettings() throws {
    let daemon = try TestDaemon.turning()
    let plain = try daemon.connect()
    let strong = try daemon.connect(sending: "set range=-2:40 strength=10 invert=y smoothing=none")
    let locked = try daemon.connect(sending: "set orientation=left-up")
    #expect(try strong.next("settings")["settings"]["range"] == .array([.number(-2), .number(40)]))
    try strong.waitForOffset(30, -2)
    try locked.waitForOffset(-1, 3)
    try plain.waitForOffset(3, 1)
    #expect(locked.offsets.allSatisfy { $0["orientation"] == "left-up" })
  }

  @Test func aBadRequestChangesNothingAndTheStreamGoesOn() throws {
    let daemon = try TestDaemon.turning()
    let client = try daemon.connect(sending: "set strength=0 range=nan", "", "status\r")
    #expect(try client.next("error")["message"].string?.hasPrefix("range cannot be 'nan'") == true)
    #expect(try client.next("status")["settings"]["strength"] == .number(1))
    try client.waitForOffset(3, 1)
  }

  @Test func pauseEasesToTheCentreAndResumeEasesBack() throws {
    let daemon = try TestDaemon.turning()
    let (client, other) = (try daemon.connect(), try daemon.connect())
    try client.waitForOffset(3, 1)
    try client.send("pause")
    try client.waitForState(pausedFor: "client")
    try client.waitForOffset(0, 0)
    #expect(try client.listen(seconds: 0.3).isEmpty)
    try client.send("resume")
    try client.waitForOffset(3, 1)
    try other.listen(seconds: 0.1)
    #expect(other.lastOffset.x == 3 && !other.history.contains { $0["state"] == "paused" })
  }

  @Test func recenterReturnsToTheCentre() throws {
    let daemon = try TestDaemon(["--simulate", "wait 0.5s; tilt right 15 0.3s", "--recenter=60"])
    let client = try daemon.connect()
    try client.next("the tilt") { $0.x > 3.5 }
    try client.listen(seconds: 0.5)
    try client.send("recenter")
    try client.waitForOffset(0, 0)
  }

  @Test func aClientThatStopsWritingKeepsReceiving() throws {
    let daemon = try TestDaemon.turning()
    let client = try daemon.connect()
    try client.send(bytes: Array("set strength=0.5".utf8))
    shutdown(client.socket.number, Int32(SHUT_WR))
    try client.waitForOffset(1.5, 0.5)
  }

  @Test func noClientCanLiftReduceMotion() throws {
    let lifting = "set reduce-motion=off\nprefer reduce-motion=off\nresume\nstatus"
    let gated = try TestDaemon.turning("--reduce-motion")
    let status = try gated.connect(sending: lifting).next("status")
    #expect(status["reason"] == "reduce-motion" && status["settings"]["reduce-motion"] == "on")

    let daemon = try TestDaemon.turning()
    let client = try daemon.connect(sending: "set reduce-motion=on")
    try client.waitForState(pausedFor: "reduce-motion")
    do {
      let agent = try daemon.connect(sending: "prefer reduce-motion=on", "status")
      try agent.next("status")
      try client.send(lifting)
      #expect(try client.next("status")["reason"] == "reduce-motion")
    }
    try client.waitForOffset(3, 1)
  }

  @Test(.needsRoot) func samplesAreForRootAndTheDaemonsUser() throws {
    let daemon = try TestDaemon.turning()
    let sample = try daemon.connect(sending: "samples").next("sample")
    #expect(
      sample["gyroscope"].text == "[0.2,0.6,0]" && sample["accelerometer"].text == "[0,9.81,0]")
    let stranger = try daemon.run(asUser: 65534, "socat", "-", "UNIX-CONNECT:\(daemon.socket)")
    try stranger.type("samples\n")
    try waitUntil("it has settled") { stranger.output.contains(#""x":3,"y":1"#) }
    #expect(stranger.output.contains("only for root") && !stranger.output.contains(#""sample""#))
  }
}
