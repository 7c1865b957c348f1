import Foundation
import ParallaxLinux
import TestSupport
import Testing

struct RecoveryTests {
  private func expectOutage(
    _ fixture: Fixture, from fault: [String], to cure: [String], logging message: String
  ) throws {
    let sensors = try FakeSensors(fixture, turning, "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    for command in fault { try sensors.send(command) }
    try client.waitForState(pausedFor: "no-sensor")
    try client.waitForOffset(0, 0)
    // Long enough for several retries, each of which could log or flap.
    #expect(try client.listen(seconds: 2.2).isEmpty)
    #expect(try daemon.status()["reason"] == "no-sensor")
    #expect(daemon.logCount(message) == 1, "\(daemon.log)")
    #expect(daemon.log.split(separator: "\n").allSatisfy { $0.hasPrefix("parallaxd: ") })
    for command in cure { try sensors.send(command) }
    try client.waitForState(pausedFor: nil)
    try client.waitForOffset(3, 1, within: 0.02)
  }

  @Test(arguments: Fixture.with("gyroscope"))
  func comesBackUnderAnotherNumber(fixture: Fixture) throws {
    try expectOutage(fixture, from: ["unplug"], to: ["plug 7"], logging: "warning: ")
  }

  @Test(arguments: Fixture.with("combined"))
  func outlastsEBUSY(fixture: Fixture) throws {
    try expectOutage(
      fixture, from: ["fail gyroscope EBUSY", "fail accelerometer EBUSY"],
      to: ["fail gyroscope off", "fail accelerometer off"], logging: "warning: the sensor is busy")
  }

  @Test(arguments: Fixture.with("gyroscope"))
  func outlastsAStall(fixture: Fixture) throws {
    try expectOutage(fixture, from: ["stall 600"], to: ["stall off"], logging: "does not answer")
  }

  @Test(arguments: Fixture.all)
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

  @Test(arguments: Fixture.with("separate"))
  func carriesOnWithoutABusyAccelerometer(fixture: Fixture) throws {
    let sensors = try FakeSensors(
      fixture, "hold 0.2 0.6 0 -9.81 0 0", "fail accelerometer EBUSY", "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    try sensors.send("fail accelerometer off")
    try client.waitForOffset(-1, 3, within: 0.02)
    #expect(!client.history.contains { $0["state"] == "paused" })
    #expect(daemon.logCount("carrying on without the accelerometer") == 1)
  }

  @Test(arguments: Fixture.with("buffered"), ["refuse", "silent"])
  func pollsWhenTheBufferFails(fixture: Fixture, failure: String) throws {
    let sensors = try FakeSensors(fixture, turning, "buffer \(failure)", "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    try daemon.waitForMethod("polled")
    let id = try #require(daemon.sensor("gyroscope")["id"].string)
    #expect(sensors.attribute("buffer/enable", of: id) == "0")
  }

  @Test(arguments: Fixture.with("slow-reads"))
  func speedsUpAChipWhoseReadsWaitForSamples(fixture: Fixture) throws {
    let sensors = try FakeSensors(fixture, turning, "buffer refuse", "plug")
    let daemon = try sensors.daemon()
    let client = try daemon.connect()
    try waitUntil("it keeps up") { try daemon.sensor("gyroscope")["rate"].number ?? 0 > 20 }
    try client.next("offset")
  }

  @Test func logsAStallOnceThoughItsReadsReturn() throws {
    let sensors = try FakeSensors(.hidHub, turning, "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1)
    try sensors.send("stall 2")
    try client.waitForState(pausedFor: "no-sensor")
    try client.waitForState(pausedFor: nil)
    #expect(daemon.logCount("warning") == 1, "\(daemon.log)")
  }

  @Test func leavesAnotherProgramsBufferAlone() throws {
    let sensors = try FakeSensors(.hidHub, turning, "plug", "set gyroscope buffer/enable 1")
    let daemon = try sensors.daemon("--mode", "rate")
    try daemon.connect().waitForOffset(3, 1)
    try daemon.stop()
    #expect(!sensors.writes.contains { $0.contains("buffer/") || $0.contains("scan_elements/") })
    #expect(sensors.attribute("buffer/enable", of: "iio:device1") == "1")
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
    try waitUntil("it reads less often") {
      (0.1...3).contains(try daemon.sensor("accelerometer")["rate"].number ?? 0)
    }
    #expect(try client.listen(seconds: 0.1).isEmpty)
    try sensors.send(turning)
    try client.waitForOffset(3, 1, within: 0.02)
  }
}
