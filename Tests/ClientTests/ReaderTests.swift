import Glibc
import ParallaxClient
import TestSupport
import Testing

extension MotionEventSource {
  fileprivate func isReadable(milliseconds: Int32) -> Bool {
    var request = pollfd(fd: fileDescriptor, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, milliseconds) == 1
  }

  fileprivate func wait(until isWanted: (Offset) -> Bool) throws {
    let deadline = now + patience
    repeat {
      try #require(now < deadline && isReadable(milliseconds: Int32(patience * 1000)))
    } while !isWanted(try #require(read()))
  }
}

@Suite(.timeLimit(.minutes(20))) struct ReaderTests {
  @Test func twoReadersKeepTheirOwnSettingsOnTheBuiltDaemonAcrossARestart() throws {
    let daemon = try TestDaemon(["--simulate", "repeat forever { tilt right 30 1s }"])
    let sources = try [(40.0, Inversion.none), (5, .x)].map { reach, invert in
      let reader = MotionReader(
        range: -reach...reach, strength: 50, settings: [.invert(invert), .orientation(.normal)],
        socket: daemon.socket)
      return try MotionEventSource(reader)
    }
    for _ in 1...2 {
      try sources[0].wait { $0.x == 40 && $0.range == -40...40 && $0.state == .active(.simulation) }
      try sources[1].wait { $0.x == -5 }
      try daemon.stop()
      for source in sources { try source.wait { $0.x == 0 && $0.state == .disconnected } }
      try daemon.start()
    }
  }

  @Test func withoutADaemonItYieldsTheCentreWithItsOwnRange() async throws {
    let reader = MotionReader(range: -20...20, socket: try MockDaemon().path)
    let offset = try #require(await reader.first { _ in true })
    #expect((offset.x, offset.y, offset.z) == (0, 0, 0))
    #expect(offset.state == .disconnected)
    #expect(offset.range == -20...20)
  }

  @Test func aSilentOrRefusingDaemonGivesTheCentreAndTheReason() throws {
    let daemon = try MockDaemon()
    let source = try MotionEventSource(MotionReader(socket: daemon.path))
    try source.wait { $0.state == .disconnected }
    #expect(source.reader.problem == "the daemon does not answer")
    try daemon.accept()
    try daemon.send(x: 1)
    try source.wait { $0.x == 1 }
    #expect(source.reader.problem == nil)
    try daemon.send(#"{"type":"error","message":"full"}"#)
    try waitUntil("it is told") { source.reader.problem == "full" }

    let astray = try MotionEventSource(MotionReader(socket: daemon.path + "/below"))
    try astray.wait { $0.state == .disconnected }
    #expect(astray.reader.problem?.contains("Not a directory") == true)
  }

  @Test func itReconnectsAndRestoresItsSettings() async throws {
    let daemon = try MockDaemon()
    let reader = MotionReader(range: -20...20, strength: 2, socket: daemon.path)
    #expect(!daemon.hasCaller)
    var offsets = reader.makeAsyncIterator()
    try daemon.accept()
    #expect(try [daemon.request(), daemon.request()] == ["set range=-20:20", "set strength=2"])
    try daemon.send(x: 7)
    #expect(await offsets.next()?.x == 7)

    reader.set(.strength(3), .scale(.nan))
    reader.recenter()
    reader.pause()
    #expect(
      try (0..<3).map { _ in try daemon.request() } == ["set strength=3", "recenter", "pause"])
    daemon.hangUp()
    let away = await offsets.next()
    #expect(away?.x == 0 && away?.state == .disconnected)

    try daemon.accept()
    let restored = try (0..<3).map { _ in try daemon.request() }
    #expect(restored == ["set range=-20:20", "set strength=3", "pause"])
    try daemon.send(x: 8)
    #expect(await offsets.next()?.x == 8)
  }

  @Test func aSlowLoopGetsOnlyTheNewest() async throws {
    let daemon = try MockDaemon()
    let reader = MotionReader(socket: daemon.path)
    var slow = reader.makeAsyncIterator()
    let quick = try MotionEventSource(reader)
    try daemon.accept()
    for x in 1...50 {
      try daemon.send(x: x)
      try quick.wait { $0.x == Double(x) }
    }
    #expect(await slow.next()?.x == 50)
    #expect(!daemon.hasCaller)
  }

  @Test func cancellingDisconnects() async throws {
    let daemon = try MockDaemon()
    let reader = MotionReader(socket: daemon.path)
    let (started, start) = AsyncStream<Void>.makeStream()
    let task = Task {
      var offsets = reader.makeAsyncIterator()
      start.finish()
      while await offsets.next() != nil {}
    }
    for await _ in started {}
    try daemon.accept()
    task.cancel()
    await task.value
    #expect(try daemon.request() == nil)
  }

  @Test func theLastConsumerToLeaveDisconnectsAndTheReaderCanStartAgain() async throws {
    let daemon = try MockDaemon()
    let reader = MotionReader(socket: daemon.path)
    for x in 1...2 {
      var source = Optional(try MotionEventSource(reader))
      try daemon.accept()
      try daemon.send(x: x)
      try source?.wait { $0.x == Double(x) }
      #expect(await reader.first { _ in true }?.x == Double(x))
      reader.recenter()
      #expect(try daemon.request() == "recenter")
      source = nil
      #expect(try daemon.request() == nil)
      #expect(reader.offset().x == 0)
    }
  }

  @Test func theDescriptorIsReadableOnlyWhileThereIsAValue() throws {
    let daemon = try MockDaemon()
    let source = try MotionEventSource(MotionReader(socket: daemon.path))
    try daemon.accept()
    try daemon.send(x: 1)
    try source.wait { $0.x == 1 }
    #expect(!source.isReadable(milliseconds: 0))
    #expect(source.read() == nil)
    try daemon.send(#"{"type":"state","state":"paused","reason":"power-saver"}"#)
    try source.wait { $0.state == .paused(.powerSaver) }
  }

  @Test func aDaemonThatDoesNotReadHoldsUpNeitherTheAppNorTheOffsets() throws {
    let daemon = try MockDaemon()
    let source = try MotionEventSource(MotionReader(socket: daemon.path))
    try daemon.accept()
    // Each round trip makes the reader send, so this overfills a socket of the default size.
    for x in 1...600 {
      source.reader.set(.range(0...Double(x)))
      try daemon.send(x: x)
      try source.wait { $0.x == Double(x) }
    }
    while try #require(try daemon.request()) != "set range=0:600" {}
    withExtendedLifetime(source) {}
  }

  @Test func itSyncsToTheDrawsAndLetsGoThoughNoFrameComes() throws {
    let daemon = try MockDaemon()
    let source = try MotionEventSource(MotionReader(socket: daemon.path))
    try daemon.accept()
    try daemon.send(#"{"type":"hello","settings":{"step":0,"rate":5}}"#)
    let deadline = now + patience
    while !daemon.hasRequest && now < deadline {
      usleep(UInt32(1e6 * (0.02 - now.truncatingRemainder(dividingBy: 0.02))))
      _ = source.reader.offset()
      try daemon.send(#"{"type":"offset","t":1,"x":0,"y":0}"#)
    }
    #expect(try daemon.request()?.hasPrefix("sync ") == true)
    while try #require(try daemon.request()) != "sync off" {}
    withExtendedLifetime(source) {}
  }

  @Test func anEndlessLineEndsTheConnection() throws {
    let daemon = try MockDaemon()
    let source = try MotionEventSource(MotionReader(socket: daemon.path))
    try daemon.accept()
    try daemon.send(String(repeating: "x", count: 80_000))
    try source.wait { $0.state == .disconnected }
  }
}
