import Foundation
import ParallaxLinux
import ParallaxText
import TestSupport
import Testing

/// Links on the way to watched files, and watches that cannot be made.
actor WatchTests: RealTimeSuite {
  let thread = TestThread()

  private func link(_ path: String, to target: String) {
    symlink(target, path + ".staged")
    rename(path + ".staged", path)
  }

  private func waitForStrength(_ strength: Double, of client: TestClient) throws {
    try client.next("strength \(strength)") { $0["settings"]["strength"] == .number(strength) }
  }

  /// One that takes the folder `etc` of `scratch` for /etc.
  private func systemDaemon(in scratch: Scratch) throws -> TestProcess {
    let daemon = try TestProcess([
      "unshare", "--map-root-user", "--mount", "sh", "-c",
      #"mount -n --bind "$0" /etc && exec "$@""#,
      scratch.path("etc"), Paths.daemon, "--simulate", "--socket", scratch.path("socket"),
    ])
    try waitUntil("it listens") { daemon.errors.contains("listening") }
    return daemon
  }

  @Test func dropInsReloadWhileTheMainFileIsMasked() throws {
    let scratch = try Scratch()
    let dropIn = try scratch.write("etc/parallaxd.conf.d/a.conf", "strength = 2")
    Glibc.link(dropIn, scratch.path("hidden"))
    link(scratch.path("etc/parallaxd.conf"), to: "/dev/null")
    let daemon = try systemDaemon(in: scratch)
    let client = try TestClient(path: scratch.path("socket"))
    try scratch.write("etc/parallaxd.conf.d/a.conf", "strength = 3")
    try waitForStrength(3, of: client)
    // A save through a hard link in another folder is not seen.
    try scratch.write("hidden", "strength = 4")
    daemon.signal(SIGHUP)
    try waitForStrength(4, of: client)
    try Files.replace(scratch.path("etc/parallaxd.conf"), with: "scale = 3")
    try client.next("the unmasked file") { $0["settings"]["scale"] == .number(3) }
    link(scratch.path("etc/parallaxd.conf"), to: "/dev/null")
    try client.next("the mask") { $0["settings"]["scale"] == .number(1.2) }
  }

  @Test func aPipeIsReadOnlyOnce() throws {
    let daemon = try TestDaemon.turning(
      "--config", "/dev/fd/7",
      wrapper: ["bash", "-c", #"exec "$@" 7< <(echo strength = 0.5)"#, "bash"])
    daemon.process.signal(SIGHUP)
    try daemon.connect().waitForOffset(1.5, 0.5)
    #expect(try daemon.status()["settings"]["strength"] == .number(0.5))
  }

  @Test func noticesEachLinkOnTheWayToTheConfig() throws {
    let scratch = try Scratch()
    for number in 1...3 { try scratch.write("v\(number)/sub/conf", "strength = \(number)") }
    link(scratch.path("inner"), to: "v1")
    link(scratch.path("outer"), to: scratch.path("inner"))
    let daemon = try TestDaemon.turning(
      "--config", scratch.path("outer/sub/conf"), scratch: scratch)
    let client = try daemon.connect()
    link(scratch.path("inner"), to: "v1/../v2")
    try waitForStrength(2, of: client)
    link(scratch.path("outer"), to: "outer")
    try waitUntil("the loop is logged") { daemon.log.contains("cannot be read") }
    link(scratch.path("outer"), to: "v3")
    try waitForStrength(3, of: client)
    try scratch.write("v3/sub/conf", "strength = 4")
    try waitForStrength(4, of: client)
  }

  @Test func noticesALinkOnTheWayToADropIn() throws {
    let scratch = try Scratch()
    try scratch.write("etc/parallaxd.conf.d/README", "")
    try scratch.write("on/a.conf", "strength = 2")
    try scratch.write("off/README", "")
    link(scratch.path("off/a.conf"), to: "/dev/null")
    link(scratch.path("current"), to: "off")
    link(scratch.path("etc/parallaxd.conf.d/a.conf"), to: scratch.path("current/a.conf"))
    let daemon = try systemDaemon(in: scratch)
    let client = try TestClient(path: scratch.path("socket"))
    link(scratch.path("current"), to: "on")
    try waitForStrength(2, of: client)
    withExtendedLifetime(daemon) {}
  }

  @Test func noticesALinkOnTheWayToTheFlagFile() throws {
    let scratch = try Scratch()
    try scratch.write("on/flag", "")
    try scratch.write("off/other", "")
    link(scratch.path("current"), to: "off")
    let daemon = try TestDaemon.turning(
      "--power-saver-file", scratch.path("current/flag"), scratch: scratch)
    let client = try daemon.connect()
    for (target, reason) in [("on", "power-saver"), ("off", nil)] {
      link(scratch.path("current"), to: target)
      try client.waitForState(pausedFor: reason)
    }
  }

  @Test func sleepsThroughUnrelatedFilesBesideItsLinksAndSocket() throws {
    let scratch = try Scratch()
    try scratch.write("v1/conf", "")
    link(scratch.path("current"), to: "v1")
    let daemon = try TestDaemon.turning("--config", scratch.path("current/conf"), scratch: scratch)
    // Until this folder is there, the daemon has to hear of every entry beside it.
    mkdir(scratch.path("flags"), 0o755)
    let noise = try TestProcess([
      "sh", "-c", #"while sleep 0.05; do : > "$0"; rm "$0"; : > /dev/null; done"#,
      scratch.path("noise"),
    ])
    try daemon.waitUntilAsleep()
    #expect(noise.exitStatus == nil)
  }

  /// The limits are those of a private user namespace.
  @Test(arguments: ["max_inotify_instances", "max_inotify_watches"])
  func followsTheBusAndTheConfigWithoutInotify(limit: String) throws {
    let (bus, scratch) = (try PrivateBus(running: false), try Scratch())
    let config = try scratch.write("conf", "")
    let script = #"echo 0 > /proc/sys/user/"$0" && exec "$@""#
    let daemon = try TestDaemon.turning(
      "--config", config,
      wrapper: ["unshare", "--map-current-user", "--keep-caps", "sh", "-c", script, limit],
      environment: bus.environment, scratch: scratch)
    let client = try daemon.connect()
    try scratch.write("conf", "strength = 2")
    try bus.start()
    let service = try MockService.powerProfiles(
      on: bus, name: "net.hadess.PowerProfiles", profile: "power-saver")
    try waitForStrength(2, of: client)
    try client.waitForState(pausedFor: "power-saver")
    #expect(daemon.log.components(separatedBy: "changes to \(config) may").count == 2)
    withExtendedLifetime(service) {}
  }

  @Test func saysThatItCannotFollowThePlatformProfileAndTriesOnSIGHUP() throws {
    let sensors = try FakeSensors(.hidHub)
    // Unlike an attribute, a plain file cannot be polled.
    try sensors.tree.write("sys/firmware/acpi/platform_profile", "balanced\n")
    let daemon = try TestDaemon.turning(wrapper: sensors.wrapper)
    try #require(daemon.log.contains("cannot follow /sys/firmware/acpi/platform_profile"))
    try sensors.tree.write("sys/firmware/acpi/platform_profile", "quiet\n")
    daemon.process.signal(SIGHUP)
    try daemon.connect().waitForState(pausedFor: "power-saver")
  }
}
