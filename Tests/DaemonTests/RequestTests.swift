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

actor RequestTests: RealTimeSuite {
  let thread = TestThread()

  @Test func aClientThatStopsWritingKeepsReceiving() throws {
    let daemon = try TestDaemon.turning()
    let client = try daemon.connect()
    try client.send(bytes: Array("set strength=0.5".utf8))
    shutdown(client.socket.number, Int32(SHUT_WR))
    try client.waitForOffset(1.5, 0.5)
    #expect(client.lastState["source"] == "replay")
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
