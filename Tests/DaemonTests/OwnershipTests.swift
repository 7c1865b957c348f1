import Foundation
import ParallaxLinux
import ParallaxText
import TestSupport
import Testing

/// Who owns a socket's path, and the notes on the sensors.
actor OwnershipTests: RealTimeSuite {
  let thread = TestThread()

  private func launch(on socket: String, _ arguments: String...) throws -> TestProcess {
    try TestProcess(
      [Paths.daemon, "--simulate", "--config=/dev/null", "--socket", socket] + arguments)
  }

  private func waitForDaemon(on socket: String, strength: Double = 1) throws {
    try waitUntil("the daemon of strength \(strength) answers") {
      (try? TestClient(path: socket).next("hello"))?["settings"]["strength"] == .number(strength)
    }
  }

  @Test func onlyOneOfTwoStartedTogetherListens() throws {
    let scratch = try Scratch()
    // Holds the first between `bind` and `listen`, where its socket looks stale.
    let library = try scratch.preload(
      """
      #include <sys/syscall.h>
      #include <unistd.h>
      int listen(int fd, int size) { char key; read(0, &key, 1); return syscall(SYS_listen, fd, size); }
      """)
    let socket = scratch.path("socket")
    let first = try TestProcess(
      [Paths.daemon, "--simulate", "--config=/dev/null", "--socket", socket],
      environment: ["LD_PRELOAD": library])
    try waitUntil("it is bound") { Files.exists(socket) }
    let second = try launch(on: socket, "--strength=2")
    try waitUntil("the second decides") { second.errors.contains("listening") }
    try first.type("\n")
    try #require(second.errors.contains("already listening"))
    #expect(try second.wait() == 1)
    try waitForDaemon(on: socket)
    first.signal(SIGTERM)
    #expect(
      try first.wait() == 0 && Files.names(in: scratch.folder) == ["preload.c", "preload.so"])
  }

  @Test(arguments: ["link", "text"])
  func leavesAloneWhatIsNotItsLock(kind: String) throws {
    let scratch = try Scratch()
    if kind == "link" {
      symlink("target", scratch.path("socket.lock"))
    } else {
      try scratch.write("socket.lock", "precious")
    }
    let daemon = try launch(on: scratch.path("socket"))
    try waitUntil("it decides") { !daemon.errors.isEmpty }
    try #require(daemon.errors.contains("socket.lock is not this user's lock file"))
    #expect(try daemon.wait() == 1 && Files.names(in: scratch.folder) == ["socket.lock"])
  }

  @Test func makesItsFilesAgain() throws {
    let scratch = try Scratch()
    let (folder, socket) = (scratch.path("run"), scratch.path("run/socket"))
    mkdir(folder, 0o755)
    let daemon = try launch(on: socket)
    try waitForDaemon(on: socket)
    let stayer = try TestClient(path: socket)
    Files.remove(socket)
    try waitForDaemon(on: socket)
    Files.remove(socket + ".lock")
    try waitUntil("it is locked again") { LockedFile.isHeld(socket + ".lock") }

    daemon.signal(SIGSTOP)
    try FileManager.default.removeItem(atPath: folder)
    daemon.signal(SIGCONT)
    try waitUntil("it is missed") { daemon.errors.contains("No such file") }
    mkdir(folder, 0o755)
    try waitForDaemon(on: socket)
    try stayer.send("status")
    try stayer.next("status")
    daemon.signal(SIGTERM)
    #expect(try daemon.wait() == 0 && Files.names(in: folder) == [])
  }

  @Test func waitsForADaemonThatTookThePath() throws {
    let first = try TestDaemon(["--simulate"])
    first.process.signal(SIGSTOP)
    for path in [first.socket, first.socket + ".lock"] { Files.remove(path) }
    let second = try launch(on: first.socket, "--strength=2")
    try waitForDaemon(on: first.socket, strength: 2)
    first.process.signal(SIGCONT)
    try waitUntil("it gives way") { first.log.contains("already listening") }
    try waitForDaemon(on: first.socket, strength: 2)
    second.signal(SIGTERM)
    try waitForDaemon(on: first.socket)
  }

  @Test(arguments: ["clean-up", "daemon"])
  func aLiveDaemonKeepsItsNotes(beside other: String) throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 0 9.81 0", "plug")
    let runtime = try Scratch()
    let environment = ["RUNTIME_DIRECTORY": runtime.folder]
    func start() throws -> (daemon: TestDaemon, client: TestClient) {
      let daemon = try TestDaemon(
        ["--mode=rate"], wrapper: sensors.wrapper, environment: environment)
      let client = try daemon.connect()
      try client.waitForOffset(3, 1)
      return (daemon, client)
    }
    func cleanUp() throws -> String {
      let result = try TestProcess.run(
        sensors.wrapper + [Paths.daemon, "--clean-up"], environment: environment)
      #expect(result.status == 0)
      return result.errors
    }
    let live = try start()
    try waitUntil("both sensors are set up") { live.daemon.log.contains("accelerometer") }
    let (notes, writes) = (runtime.read("undo"), sensors.writes)
    try #require(notes.contains("buffer/enable"))
    if other == "daemon" {
      try start().daemon.stop()
    } else {
      #expect(try cleanUp().contains("still running") && sensors.writes == writes)
    }
    #expect(runtime.read("undo") == notes)

    try live.daemon.stop(signal: SIGKILL)
    #expect(try cleanUp().contains("putting back"))
    #expect(sensors.attribute("buffer/enable", of: "iio:device1") == "0")
    #expect(try Files.names(in: runtime.folder) == [])
  }
}
