import Foundation
import ParallaxLinux
import ParallaxText
import TestSupport
import Testing

/// Switches a source on and off twice under a client that streams (3, 1). The quickest round must
/// reach exactly 0, 0 within half a second, and a busy machine gets up to five rounds for that.
private func expectPause(
  _ reason: String, from cause: String, in daemon: TestDaemon, by toggle: (Bool) throws -> Void
) throws {
  let client = try daemon.connect()
  var quickest = Double.infinity
  for round in 1...5 where round <= 2 || quickest >= 0.5 {
    try client.waitForOffset(3, 1)
    let start = now
    try toggle(true)
    try client.waitForState(pausedFor: reason)
    try client.waitForOffset(0, 0)
    quickest = min(quickest, client.lastOffset.t - start)
    let status = try daemon.control("status").output
    #expect(status.contains("paused for \(reason)") && status.contains(cause), "\(status)")
    try toggle(false)
    try client.waitForState(pausedFor: nil)
  }
  try client.waitForOffset(3, 1)
  #expect(quickest < 0.5)
}

private let profileNames = ["org.freedesktop.UPower.PowerProfiles", "net.hadess.PowerProfiles"]

actor PowerSaverTests: RealTimeSuite {
  let thread = TestThread()

  @Test(arguments: profileNames)
  func followsThePowerProfile(name: String) throws {
    let bus = try PrivateBus()
    let service = try MockService.powerProfiles(on: bus, name: name, profile: "balanced")
    let daemon = try TestDaemon.turning(environment: bus.environment)
    try expectPause("power-saver", from: name, in: daemon) {
      try service.set(profile: $0 ? "power-saver" : "performance")
    }
  }

  @Test(arguments: profileNames)
  func findsABusAndAServiceThatComeLateOrRestart(name: String) throws {
    let bus = try PrivateBus(running: false)
    let daemon = try TestDaemon.turning(environment: bus.environment)
    let client = try daemon.connect()
    for _ in 1...2 {
      try bus.start()
      for _ in 1...2 {
        try client.waitForState(pausedFor: nil)
        let service = try MockService.powerProfiles(on: bus, name: name, profile: "power-saver")
        try client.waitForState(pausedFor: "power-saver")
        withExtendedLifetime(service) {}
      }
      bus.stop()
    }
    try client.waitForOffset(3, 1)
    #expect(!daemon.log.contains("warning"))
  }

  @Test func theSettingOverridesTheSystemFromTheFirstLine() throws {
    let bus = try PrivateBus()
    let service = try MockService.powerProfiles(
      on: bus, name: profileNames[0], profile: "power-saver")
    for (setting, state) in [("auto", "paused"), ("off", "active")] {
      let daemon = try TestDaemon.turning("--power-saver", setting, environment: bus.environment)
      try waitUntil("it is \(state)") { try daemon.status()["state"].string == state }
    }
    withExtendedLifetime(service) {}
  }

  @Test func followsTheFlagFileAndItsFolder() throws {
    let daemon = try TestDaemon.turning()
    try expectPause("power-saver", from: "flags/power-saver", in: daemon) { isOn in
      if isOn {
        try daemon.scratch.write("flags/power-saver", "")
      } else {
        try FileManager.default.removeItem(atPath: daemon.scratch.path("flags"))
      }
    }
  }

  @Test func followsThePlatformProfileWhileNoServiceRuns() throws {
    let (bus, sensors) = (try PrivateBus(), try FakeSensors(.hidHub))
    let profile = try FakePlatformProfile(in: sensors.tree)
    let daemon = try TestDaemon.turning(
      wrapper: sensors.wrapper, environment: bus.environment.merging(profile.environment) { $1 })
    try expectPause("power-saver", from: "platform_profile", in: daemon) {
      try profile.set($0 ? "low-power" : "balanced")
    }
    let client = try daemon.connect()
    try profile.set("quiet")
    try client.waitForState(pausedFor: "power-saver")
    let service = try MockService.powerProfiles(on: bus, name: profileNames[1], profile: "balanced")
    try client.waitForState(pausedFor: nil)
    withExtendedLifetime(service) {}
  }
}

actor SleepTests: RealTimeSuite {
  let thread = TestThread()

  @Test func pausesForSleep() throws {
    let bus = try PrivateBus()
    let logind = try MockService.logind(on: bus)
    let daemon = try TestDaemon.turning(environment: bus.environment)
    try expectPause("sleep", from: "logind", in: daemon, by: logind.prepareForSleep)
  }

  @Test func releasesTheSensorsFirstAndRecentresAfter() throws {
    let bus = try PrivateBus()
    let logind = try MockService.logind(on: bus)
    let sensors = try FakeSensors(.hidHub, "hold 0 0.6 0 0 9.81 0", "plug")
    let daemon = try TestDaemon(
      ["--recenter=60"], wrapper: sensors.wrapper, environment: bus.environment)
    let client = try daemon.connect()
    try client.next("the tilt") { $0.x > 4.5 }
    try sensors.send("hold 0 0 0 0 9.81 0")
    try waitUntil("it has a lock") { try logind.holdsDelayLock }
    try logind.prepareForSleep(true)
    try waitUntil("it lets go") { try !logind.holdsDelayLock }
    #expect(sensors.attribute("buffer/enable", of: "iio:device1") == "0")
    try client.waitForOffset(0, 0)

    try logind.prepareForSleep(false)
    try waitUntil("it reopens") { sensors.attribute("buffer/enable", of: "iio:device1") == "1" }
    try client.listen(seconds: 1)
    #expect(client.lastState["state"] == "active" && client.lastOffset.x == 0)
    try waitUntil("it has a lock again") { try logind.holdsDelayLock }
  }
}

actor ReduceMotionTests: RealTimeSuite {
  let thread = TestThread()

  private static let appearance = "'org.freedesktop.appearance', 'reduced-motion'"

  private func agent(_ daemon: TestDaemon, _ bus: PrivateBus) throws -> TestProcess {
    let agent = try TestProcess(
      [Paths.control, "agent", "--socket", daemon.socket], environment: bus.environment)
    try waitUntil("the agent connects") { agent.errors.contains("connected") }
    return agent
  }

  @Test func followsTheConfigFile() throws {
    let scratch = try Scratch()
    let config = try scratch.write("etc/parallaxd.conf", "")
    let daemon = try TestDaemon.turning("--config", config, scratch: scratch)
    try expectPause("reduce-motion", from: config, in: daemon) {
      try Files.replace(config, with: "reduce-motion = \($0)")
    }
  }

  @Test(arguments: [
    (appearance, "dbus.UInt32(1)", "dbus.UInt32(0)"),
    ("'org.gnome.desktop.interface', 'enable-animations'", "False", "True"),
    ("'org.kde.kdeglobals.KDE', 'AnimationDurationFactor'", "0.0", "0.5"),
    ("'org.kde.kdeglobals.KDE', 'AnimationDurationFactor'", "'0'", "'1'"),
  ])
  func followsTheDesktop(key: String, on: String, off: String) throws {
    let bus = try PrivateBus()
    let portal = try MockService.portal(on: bus)
    let daemon = try TestDaemon.turning()
    let agent = try agent(daemon, bus)
    try expectPause("reduce-motion", from: "desktop", in: daemon) {
      try portal.evaluate(
        "mock.EmitSignal('', 'SettingChanged', 'ssv', [\(key), \($0 ? on : off)])")
    }
    agent.signal(SIGTERM)
    #expect(try agent.wait() == 0)
  }

  @Test func theAgentOutlivesThePortalAndTheDaemonAndKeepsNoSensorOn() throws {
    let bus = try PrivateBus()
    let sensors = try FakeSensors(.hidHub, "plug")
    let daemon = try sensors.daemon()
    let agent = try agent(daemon, bus)
    try daemon.waitUntilAsleep()
    #expect(sensors.attribute("buffer/enable", of: "iio:device1") == "0")
    func waitFor(_ state: String) throws {
      try waitUntil("it is \(state)") { try daemon.status()["state"].string == state }
    }
    do {
      let portal = try MockService.portal(on: bus, values: "{(\(Self.appearance)): dbus.UInt32(1)}")
      try waitFor("paused")
      withExtendedLifetime(portal) {}
    }
    try daemon.stop()
    try daemon.start()
    try waitFor("paused")
    let portal = try MockService.portal(on: bus)
    try waitFor("active")
    #expect(agent.exitStatus == nil)
    withExtendedLifetime(portal) {}
  }

  /// Inside the fake system, /run is the test's own.
  @Test func theAgentTellsTheUsersDaemonAndTheSystems() throws {
    let (bus, system) = (try PrivateBus(), try FakeSensors(.hidHub))
    let portal = try MockService.portal(on: bus, values: "{(\(Self.appearance)): dbus.UInt32(1)}")
    let folder = try Scratch()
    let sockets = [folder.path("parallaxd.sock"), system.tree.path("run/parallaxd.sock")]
    let daemons = try sockets.map { try TestDaemon(["--simulate", "--socket", $0]) }
    let agent = try TestProcess(
      system.wrapper + [Paths.control, "agent"],
      environment: bus.environment.merging([
        "XDG_RUNTIME_DIR": folder.folder, "PARALLAX_SOCKET": "",
      ]) { $1 })
    for socket in sockets { try TestClient(path: socket).waitForState(pausedFor: "reduce-motion") }
    withExtendedLifetime((portal, daemons, agent)) {}
  }

  @Test(.needsRoot) func twoUsersGetDifferentAnswers() throws {
    let bus = try PrivateBus()
    let portal = try MockService.portal(on: bus, values: "{(\(Self.appearance)): dbus.UInt32(1)}")
    let daemon = try TestDaemon.turning()
    let agent = try agent(daemon, bus)
    try daemon.connect().waitForState(pausedFor: "reduce-motion")
    let other = try daemon.run(asUser: 65534, "socat", "-u", "UNIX-CONNECT:\(daemon.socket)", "-")
    try waitUntil("the other user streams") { other.output.contains(#""x":3,"y":1"#) }
    #expect(!other.output.contains("paused"))
    withExtendedLifetime((portal, agent)) {}
  }
}
