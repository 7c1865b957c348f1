import Foundation
import ParallaxDaemon
import ParallaxLinux
import ParallaxPlayback
import ParallaxText
import TestSupport
import Testing

/// Serialized, since together they would run the test program out of descriptors.
@Suite(.serialized) struct BadClientTests {
  init() { ThisProcess.raiseDescriptorLimit() }

  private func swaying(wrapper: [String] = []) throws -> TestDaemon {
    try TestDaemon(["--simulate", "--range=1000"], wrapper: wrapper)
  }

  @Test func aGoodClientMissesNoFrameAmongBadOnes() throws {
    let daemon = try swaying()
    let good = try TestProcess(["socat", "-u", "UNIX-CONNECT:\(daemon.socket)", "-"])
    try waitUntil("it streams") { good.output.contains("offset") }
    let deaf = try (0..<200).map { _ in try daemon.connect() }
    let (junk, flood) = (try daemon.connect(), try daemon.connect())
    var random = SeededRandom(seed: 5)
    for round in 0..<3000 {
      let visitor = try daemon.connect()
      if round % 20 == 0 { try visitor.next("hello") }
      if round % 100 == 0 { try visitor.send(bytes: [UInt8](repeating: 65, count: 8000)) }
      _ = try? junk.socket.send((0..<64).map { _ in UInt8.random(in: 0...255, using: &random) })
      _ = try? flood.socket.send(Array("status\nrecenter\npause\nresume\n".utf8))
    }
    try daemon.connect().next("offset")
    try junk.listen(seconds: 2)
    let errors = junk.history.compactMap { $0["message"].string }
    #expect(errors.count > 10 && errors.allSatisfy { $0.printable(limit: 400) == $0 })

    let frames = JSON.lines(of: good.output).filter { $0["type"] == "offset" }
    #expect(frames.compactMap { $0["seq"].number } == (1...frames.count).map(Double.init))
    let steps = zip(frames, frames.dropFirst()).map { $1.t - $0.t }.sorted()
    #expect(abs(steps[steps.count / 2] * 30 - 1) < 0.1)
    withExtendedLifetime(deaf) {}
  }

  @Test func aSlowClientSkipsToTheNewestOffsetAndState() throws {
    let daemon = try swaying()
    let (slow, quick) = (try daemon.connect(), try daemon.connect())
    try quick.next("three seconds") { $0["seq"] == .number(90) }
    try daemon.scratch.write("flags/power-saver", "")
    try quick.waitForState(pausedFor: "power-saver")
    try quick.waitForOffset(0, 0)
    try slow.waitForState(pausedFor: "power-saver")
    try slow.waitForOffset(0, 0)
    #expect(slow.offsets.count <= 35)
    #expect(try slow.listen(seconds: 0.3).isEmpty)
  }

  @Test(arguments: ["", "\n"])
  func aRequestMayBe4KiBAndNoMore(ending: String) throws {
    let daemon = try swaying()
    let client = try daemon.connect(
      sending: "status".padding(toLength: 4096, withPad: " ", startingAt: 0))
    try client.next("status")
    try client.send(bytes: Array((String(repeating: "x", count: 4097) + ending).utf8))
    try client.listen(seconds: patience)
    #expect(client.isClosed && client.history.last?["message"].string?.contains("4 KiB") == true)
  }

  @Test func aFloodIsSlowedAndStillAnswered() throws {
    let daemon = try TestDaemon.turning()
    let start = now
    let client = try daemon.connect(sending: String(repeating: "status\n", count: 1000))
    for _ in 1...1000 { try client.next("status") }
    #expect(now - start > 1.9)
  }

  @Test func aUserMayHave256Clients() throws {
    let daemon = try TestDaemon.turning()
    var clients = try (0..<256).map { _ in try daemon.connect() }
    for client in clients { try client.next("hello") }
    let refused = try daemon.connect()
    try refused.listen(seconds: patience)
    #expect(refused.isClosed && refused.history.count == 1)
    #expect(refused.history.first?["message"].string?.contains("256 clients per uid") == true)
    clients.removeLast()
    try waitUntil("there is room") { (try? daemon.connect().next("hello")) != nil }
  }

  @Test(.needsRoot) func allUsersMayHave1024() throws {
    let daemon = try TestDaemon.turning()
    let script = """
      import socket, sys
      clients = [socket.socket(socket.AF_UNIX) for _ in range(256)]
      for client in clients: client.connect(sys.argv[1]); assert b'hello' in client.recv(999)
      print('in', flush=True); sys.stdin.read()
      """
    let users = try (60001...60004).map {
      try daemon.run(asUser: $0, "/usr/bin/python3", "-c", script, daemon.socket)
    }
    try waitUntil("all are in") { users.allSatisfy { $0.output == "in\n" } }
    #expect(try daemon.connect().next("error")["message"].string?.contains("1024 clients") == true)
  }

  @Test func aLowDescriptorLimitIsNamed() throws {
    let daemon = try swaying(wrapper: ["prlimit", "--nofile=40"])
    let clients = try (0..<60).map { _ in try daemon.connect() }
    #expect(try clients[59].next("error")["message"].string?.contains("40 descriptors") == true)
    try clients[0].next("a second of frames") { $0["seq"].number ?? 0 >= 30 }
  }

  @Test func runningOutOfDescriptorsCausesNeitherSpinNorExit() throws {
    let daemon = try swaying()
    let streaming = try daemon.connect()
    try streaming.next("offset")
    func limit(_ count: Int) throws {
      #expect(
        try TestProcess.run(["prlimit", "--pid=\(daemon.process.id)", "--nofile=\(count):"]).status
          == 0)
    }
    try limit(3)
    let waiting = try daemon.connect()
    let before = try daemon.cpuTicks()
    #expect(try streaming.listen(seconds: 2).count > 10)
    #expect(try daemon.cpuTicks() - before < 50)
    #expect(daemon.log.components(separatedBy: "cannot accept").count == 2)
    try limit(100)
    try waiting.next("offset")
  }
}
