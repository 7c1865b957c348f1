import Foundation
import ParallaxLinux
import TestSupport
import Testing

actor ReloadTests: RealTimeSuite {
  let thread = TestThread()

  @Test func clientsGetNewSettingsExceptTheirOwn() throws {
    let scratch = try Scratch()
    let config = try scratch.write("etc/parallaxd.conf", "mode = tilt")
    let daemon = try TestDaemon.turning("--config", config, scratch: scratch)
    let (plain, own) = (try daemon.connect(), try daemon.connect(sending: "set strength=1"))
    try plain.waitForOffset(3, 1)

    try Files.replace(config, with: "strength = 0.5\ninvert = y\n")
    #expect(try plain.next("settings")["settings"]["strength"] == .number(0.5))
    try plain.waitForOffset(1.5, -0.5)
    try own.waitForOffset(3, -1)

    try scratch.write("etc/parallaxd.conf", "invert = none\nstrength = lots\n")
    try waitUntil("it is logged") { daemon.log.contains("parallaxd.conf:2: strength cannot be") }
    #expect(try daemon.status()["settings"]["invert"] == "y")
    #expect(try daemon.control("status").output.contains("parallaxd.conf:2"))

    try scratch.write("etc/parallaxd.conf", "reduce-motion = on")
    try own.waitForState(pausedFor: "reduce-motion")
  }

  @Test func aServiceStartsWithoutAWrongLine() throws {
    let scratch = try Scratch()
    let config = try scratch.write("etc/parallaxd.conf", "strength = lots\nreduce-motion = on")
    let activator = """
      import os, socket, sys
      listener = socket.socket(socket.AF_UNIX); listener.bind(sys.argv[1]); listener.listen()
      os.dup2(listener.fileno(), 3); os.set_inheritable(3, True)
      os.environ.update(LISTEN_FDS='1', LISTEN_PID=str(os.getpid())); os.execv(sys.argv[2], sys.argv[2:])
      """
    let daemon = try TestDaemon.turning(
      "--config", config, wrapper: ["/usr/bin/python3", "-c", activator, scratch.path("socket")],
      scratch: scratch)
    let client = try daemon.connect(sending: "status")
    #expect(try client.next("status")["config-error"].string?.contains(":1: strength") == true)
    #expect(client.lastState["reason"] == "reduce-motion")
    try Files.replace(config, with: "")
    try client.waitForOffset(3, 1)
    #expect(try daemon.status()["config-error"] == .null)
    try daemon.stop()
    #expect(Files.exists(daemon.socket))
  }

  @Test func followsALinkWhoseTargetGoesMissingForAWhile() throws {
    let scratch = try Scratch()
    let target = try scratch.write("dotfiles/parallaxd.conf", "")
    symlink("dotfiles/parallaxd.conf", scratch.path("link.conf"))
    let daemon = try TestDaemon.turning("--config", scratch.path("link.conf"), scratch: scratch)
    let client = try daemon.connect()
    Files.remove(target)
    try waitUntil("it is missed") { daemon.log.contains("cannot be read") }
    try scratch.write("dotfiles/parallaxd.conf", "strength = 0.5")
    try client.waitForOffset(1.5, 0.5)
  }

  @Test func noticesThatAFolderAboveTheFlagFileWasRenamed() throws {
    let scratch = try Scratch()
    let flag = try scratch.write("a/b/flag", "")
    let daemon = try TestDaemon.turning("--power-saver-file", flag, scratch: scratch)
    let client = try daemon.connect()
    try client.waitForState(pausedFor: "power-saver")
    rename(scratch.path("a"), scratch.path("elsewhere"))
    try client.waitForState(pausedFor: nil)
  }

  @Test func reloadsOnSIGHUP() throws {
    let scratch = try Scratch()
    let config = try scratch.write("etc/parallaxd.conf", "")
    // A save through a hard link in another folder is not seen.
    link(config, scratch.path("hidden"))
    let daemon = try TestDaemon.turning("--config", config, scratch: scratch)
    let client = try daemon.connect()
    try scratch.write("hidden", "strength = 0.5")
    try client.waitForOffset(3, 1)
    daemon.process.signal(SIGHUP)
    try client.waitForOffset(1.5, 0.5)
  }

  @Test func followsDropInsInAFolderMadeLater() throws {
    let scratch = try Scratch()
    try scratch.write("etc/parallaxd.conf", "strength = 2\nscale = 2\nrate = 20")
    let daemon = try TestProcess([
      "unshare", "--map-root-user", "--mount", "sh", "-c",
      #"mount -n --bind "$0" /etc && exec "$@""#,
      scratch.path("etc"), Paths.daemon, "--simulate", "--rate=25", "--socket",
      scratch.path("socket"),
    ])
    try waitUntil("it listens") { daemon.errors.contains("listening") }
    let client = try TestClient(path: scratch.path("socket"))
    try client.next("hello")
    try scratch.write("etc/parallaxd.conf.d/20-b.conf", "strength = 4\nrate = 40")
    try scratch.write("etc/parallaxd.conf.d/30-c.conf.bak", "strength = 5")
    try scratch.write("etc/parallaxd.conf.d/10-a.conf", "strength = 3\nscale = 3")
    let settings = try client.next("all three") { $0["settings"]["scale"] == .number(3) }[
      "settings"]
    #expect(settings["strength"] == .number(4) && settings["rate"] == .number(25))
    Files.remove(scratch.path("etc/parallaxd.conf.d/20-b.conf"))
    try client.next("the removal") { $0["settings"]["strength"] == .number(3) }
  }

  @Test func aNewMatrixReopensTheSensors() throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 0 9.81 0", "plug")
    let config = try sensors.tree.write("etc/parallaxd.conf", "")
    let daemon = try sensors.daemon("--config", config, "--mode=rate", "--orientation=normal")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1)
    try Files.replace(config, with: "mount-matrix = -1,0,0; 0,1,0; 0,0,-1")
    try client.waitForOffset(3, -1)
  }
}
