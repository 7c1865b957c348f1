import Foundation
import ParallaxLinux
import ParallaxText
import TestSupport
import Testing

actor LogTests: RealTimeSuite {
  let thread = TestThread()

  /// Runs a command with a full stderr, and copies that to stdout after a line on stdin.
  private static let clog = """
    import fcntl, os, pty, signal, socket, subprocess, sys, termios, threading, tty
    kind = sys.argv[1]
    if kind == 'terminal':
        reader, writer = pty.openpty(); tty.setraw(writer); termios.tcflow(writer, termios.TCOOFF)
    else:
        reader, writer = [end.detach() for end in socket.socketpair()] if kind == 'socket' else os.pipe()
        os.set_blocking(writer, False)
        try:
            while True: os.write(writer, b'\\n' * 4096)
        except BlockingIOError: os.set_blocking(writer, True)
    if kind == 'closed to us': os.fchmod(writer, 0)
    daemon = subprocess.Popen(sys.argv[2:], stderr=writer)
    signal.signal(signal.SIGTERM, lambda *_: daemon.terminate())
    def copy():
        sys.stdin.readline()
        if not os.get_blocking(writer): print('made non-blocking', flush=True)
        if kind == 'terminal': termios.tcflow(writer, termios.TCOON)
        while True: os.write(1, os.read(reader, 65536))
    threading.Thread(target=copy, daemon=True).start()
    os._exit(daemon.wait())
    """

  /// Returns once it has logged from both threads: that it listens, and of two sensors.
  private func cloggedDaemon(_ kind: String, on sensors: FakeSensors) throws -> TestProcess {
    let socket = sensors.tree.path("socket")
    let powerless = ["setpriv", "--bounding-set=-dac_override"]
    let process = try TestProcess(
      sensors.wrapper + ["/usr/bin/python3", "-c", Self.clog, kind]
        + (kind == "closed to us" ? powerless : [])
        + [Paths.daemon, "--config=/dev/null", "--mode=rate", "--socket", socket])
    try waitUntil("it listens") { (try? TestClient(path: socket)) != nil }
    try TestClient(path: socket).waitForOffset(3, 1)
    return process
  }

  @Test(arguments: ["pipe", "socket", "terminal", "closed to us"])
  func streamsWithAFullStderrAndLaterCountsTheLoss(kind: String) throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 0 9.81 0", "plug")
    let daemon = try cloggedDaemon(kind, on: sensors)
    try daemon.type("\n")
    try waitUntil("the loss is told") { daemon.output.contains("stderr was full\n") }
    let first = try #require(daemon.output.split(separator: "\n").first)
    #expect(first.hasPrefix("parallaxd: warning: ") && Int(first.words[2]) ?? 0 >= 2, "\(first)")
  }

  @Test func stopsWithAFullStderr() throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 0 9.81 0", "plug")
    let daemon = try cloggedDaemon("pipe", on: sensors)
    daemon.signal(SIGTERM)
    #expect(try daemon.wait() == 0)
  }

  @Test func everyLineIsWholeOrCounted() throws {
    var ends: [Int32] = [0, 0]
    socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    let (reader, writer) = (FileDescriptor(owning: ends[0]), FileDescriptor(owning: ends[1]))
    writer.limitUnreadMemory(to: 8192)
    let output = try LossyOutput(writer) { "\($0)" }
    // Longer than the socket holds, so that each is written in parts.
    let line = String(repeating: "x", count: 20000)
    var bytes: [UInt8] = []
    for round in 0..<100 {
      output.write(line: line)
      if round % 3 == 0 { try reader.read(into: &bytes, limit: 5000) }
    }
    repeat {
      while reader.waitUntilReadable(seconds: 0) { try reader.read(into: &bytes, limit: 5000) }
      output.flush()
    } while reader.waitUntilReadable(seconds: 0)
    let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
    let (whole, dropped) = (lines.filter { $0 == line }, lines.compactMap { Int($0) })
    #expect(whole.count > 1 && dropped.count > 1 && whole.count + dropped.count == lines.count)
    #expect(whole.count + dropped.reduce(0, +) == 100)
  }
}
