import Foundation
import ParallaxLinux
import TestSupport
import Testing

actor RecoveryTests: RealTimeSuite {
  let thread = TestThread()

  private func expectOutage(
    _ fixture: Fixture, from fault: [String], to cure: [String], logging message: String,
    meanwhile: (FakeSensors) throws -> Void = { _ in }
  ) throws {
    let sensors = try FakeSensors(fixture, trueSize, turning, "plug")
    let daemon = try sensors.daemon("--mode=rate", "--cross-check=off")
    let client = try daemon.connect()
    let hasGyroscope = fixture.has("gyroscope")
    try client.waitForOffset(hasGyroscope ? 3 : 0, hasGyroscope ? 1 : 0, within: 0.02)
    try sensors.send(fault)
    try client.waitForState(pausedFor: "no-sensor")
    try client.waitForOffset(0, 0)
    let count = client.history.count
    try meanwhile(sensors)
    try client.send("status")
    #expect(try client.next("status")["reason"] == "no-sensor")
    #expect(client.history.count == count + 1, "\(client.history.suffix(from: count))")
    #expect(daemon.logCount(message) == 1, "\(daemon.log)")
    #expect(daemon.log.split(separator: "\n").allSatisfy { $0.hasPrefix("parallaxd: ") })
    try sensors.send(cure)
    try client.waitForState(pausedFor: nil)
    try sensors.send("hold 0.2 0.6 0 -9.81 0 0")
    try client.next("the turn") { $0["orientation"] == "left-up" }
    try client.waitForOffset(hasGyroscope ? -1 : 0, hasGyroscope ? 3 : 0, within: 0.02)
  }

  @Test(arguments: Fixture.all)
  func comesBackUnderAnotherNumber(fixture: Fixture) throws {
    try expectOutage(fixture, from: ["unplug"], to: ["plug 7"], logging: "warning: ")
  }

  @Test(arguments: Fixture.without("separate"))
  func outlastsEBUSY(fixture: Fixture) throws {
    let roles = (fixture.has("gyroscope") ? ["gyroscope"] : []) + ["accelerometer"]
    // The wait takes in a retry, which must neither log nor flap.
    try expectOutage(
      fixture, from: roles.map { "fail \($0) EBUSY" }, to: roles.map { "fail \($0) off" },
      logging: "warning: the sensor is busy", meanwhile: { _ in sleep(seconds: 1.2) })
  }

  /// Its buffer still starts, which must not pass for a recovery.
  @Test(arguments: [Fixture.hidHub, Fixture("icm42600")])
  func outlastsAChipThatHasDroppedOffItsBus(fixture: Fixture) throws {
    try expectOutage(
      fixture, from: ["buffer silent", "fail gyroscope EIO", "fail accelerometer EIO"],
      to: ["buffer normal", "fail gyroscope off", "fail accelerometer off"],
      logging: "warning: the sensor cannot be read"
    ) { sensors in
      // A new device's buffer is tried at once.
      let before = sensors.bufferStarts
      try sensors.send("unplug", "plug 7")
      try waitUntil("the buffer has been tried and given up") {
        sensors.bufferStarts > before
          && sensors.writes.last { $0.contains("buffer/enable") }?.hasSuffix("0") == true
      }
    }
  }

  @Test(arguments: Fixture.oneOfEachKind)
  func outlastsAStall(fixture: Fixture) throws {
    try expectOutage(fixture, from: ["stall 600"], to: ["stall off"], logging: "does not answer")
  }

  @Test(arguments: Fixture.oneOfEachKind)
  func waitsForALateSensor(fixture: Fixture) throws {
    let sensors = try FakeSensors(fixture, "hold 0 0 0 9.81 0 0")
    let daemon = try sensors.daemon()
    let client = try daemon.connect()
    try client.waitForOffset(0, 0)
    #expect(client.history.map { $0["type"] } == ["hello", "state", "offset"])
    #expect(client.lastState["reason"] == "no-sensor")
    try sensors.send("plug")
    try client.next("the orientation") { $0["orientation"] == "right-up" }
    #expect(client.lastState["state"] == "active")
  }

  @Test(arguments: [
    (Fixture.hidHub, "ENODEV"), (Fixture("amd-hub"), "EBUSY"), (Fixture("lsm6dsx"), "EBUSY"),
  ])
  func carriesOnWithoutTheAccelerometer(fixture: Fixture, error: String) throws {
    let sensors = try FakeSensors(
      fixture, trueSize, "hold 0.2 0.6 0 -9.81 0 0", "fail accelerometer \(error)", "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    try sensors.send("fail accelerometer off")
    try client.waitForOffset(-1, 3, within: 0.02)
    #expect(!client.history.contains { $0["state"] == "paused" })
    #expect(daemon.logCount("carrying on without the accelerometer") == 1)
  }

  @Test func carriesOnWithoutASensorWhoseScaleCannotBeRead() throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 -9.81 0 0", "plug")
    // libiio takes an empty file for EIO.
    let scale = "sys/bus/iio/devices/iio:device0/in_accel_scale"
    let original = sensors.tree.read(scale)
    try sensors.tree.write(scale, "")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1)
    try sensors.tree.write(scale, original)
    try client.waitForOffset(-1, 3)
  }

  @Test(arguments: [false, true])
  func cleansUpAfterSIGKILL(byRestarting: Bool) throws {
    let sensors = try FakeSensors(.hidHub, turning, "plug")
    let before = sensors.snapshot()
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1)
    try daemon.stop(signal: SIGKILL)
    #expect(sensors.attribute("buffer/enable", of: "iio:device1") == "1")
    if byRestarting {
      try daemon.start()
    } else {
      let command = sensors.wrapper + [Paths.daemon, "--clean-up", "--socket", daemon.socket]
      #expect(try TestProcess.run(command).status == 0)
    }
    try waitUntil("all is as it was") { sensors.snapshot() == before }
  }

  @Test func stopsWhileAReadHangs() throws {
    let sensors = try FakeSensors(.hidHub, turning, "plug")
    let daemon = try sensors.daemon()
    let client = try daemon.connect()
    try client.next("offset")
    try sensors.send("stall 600")
    try client.waitForState(pausedFor: "no-sensor")
    #expect(try daemon.stop() == 0)
    try client.listen(seconds: patience)
    #expect(client.isClosed && !Files.exists(daemon.socket))
  }

  @Test(arguments: [Fixture.hidHub, Fixture("bmi160")])
  func wakesFromRestWhenPickedUp(fixture: Fixture) throws {
    let sensors = try FakeSensors(fixture, "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.next("offset")
    // On this connection, since a new one that lingers for a tick would end the rest.
    try waitUntil("it reads less often") {
      try client.send("status")
      let rate = try client.next("status")["sensors"]["accelerometer"]["rate"].number
      return (0.1...3).contains(rate ?? 0)
    }
    #expect(try client.listen(seconds: 0.1).isEmpty)
    try sensors.send(turning)
    try client.waitForOffset(3, 1, within: 0.02)
  }
}

actor HotplugTests: RealTimeSuite {
  let thread = TestThread(startsAtOnce: true)

  /// A daemon that hears from udev stops looking after ten tries, a second apart.
  @Test func keepsLookingIfUdevRunsButCannotBeHeard() throws {
    let sensors = try FakeSensors(.hidHub, turning)
    try sensors.tree.write("run/udev/control", "")
    let noNetlink = try sensors.tree.preload(
      """
      #include <errno.h>
      #include <sys/socket.h>
      #include <sys/syscall.h>
      #include <unistd.h>
      int socket(int family, int type, int protocol) {
        if (family != AF_NETLINK) return syscall(SYS_socket, family, type, protocol);
        errno = EAFNOSUPPORT;
        return -1;
      }
      """)
    let daemon = try TestDaemon(
      ["--mode=rate"], wrapper: sensors.wrapper, environment: ["LD_PRELOAD": noNetlink])
    let client = try daemon.connect()
    try client.waitForOffset(0, 0)
    #expect(try client.listen(seconds: 12).isEmpty)
    try sensors.send("plug")
    try client.waitForOffset(3, 1)
    #expect(daemon.logCount("cannot follow udev") == 1 && daemon.logCount("was found") == 1)
  }
}
