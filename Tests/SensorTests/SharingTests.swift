import TestSupport
import Testing

/// Another program changes a sensor's settings while the daemon reads it.
actor SharingTests: RealTimeSuite {
  let thread = TestThread()

  @Test(arguments: [Fixture.hidHub, Fixture("bmi160")])
  func followsANewScale(fixture: Fixture) throws {
    let sensors = try FakeSensors(fixture, turning, "plug")
    let daemon = try sensors.daemon("--mode=rate", "--range=100")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    let scale = fixture.has("hid") ? "0.000004363" : "0.000266"
    try sensors.send("set gyroscope in_anglvel_scale \(scale)")
    try client.next("the counts grow") { $0.x > 4 }
    try client.waitForOffset(3, 1, within: 0.02)
    #expect(try daemon.sensor("gyroscope")["scale"].string == scale)
    #expect(daemon.logCount("changed the gyroscope's scale") == 1)
  }

  @Test func raisesALoweredRateAgainAndLeavesTheOtherProgramsBehind() throws {
    let (rate, id) = ("in_anglvel_sampling_frequency", "iio:device0")
    let sensors = try FakeSensors(Fixture("bmi323"), turning, "plug")
    let daemon = try sensors.daemon("--mode=rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    #expect(sensors.attribute(rate, of: id) == "50")
    try sensors.send("set gyroscope \(rate) 1.562500")
    try waitUntil("it is raised again") { sensors.attribute(rate, of: id) == "50" }
    try daemon.stop()
    #expect(sensors.attribute(rate, of: id) == "1.562500")
  }

  @Test func aSecondRaiseDoesNotBringBackARateFromBeforeTheOtherPrograms() throws {
    let (rate, id) = ("in_anglvel_sampling_frequency", "iio:device0")
    let sensors = try FakeSensors(Fixture("bmi323"), turning, "plug")
    let daemon = try sensors.daemon("--mode=rate")
    let client = try daemon.connect()
    try client.waitForOffset(3, 1, within: 0.02)
    try sensors.send("set gyroscope \(rate) 12.500000")
    try client.send("set rate=90")
    try waitUntil("it is raised further") { sensors.attribute(rate, of: id) == "100" }
    try daemon.stop()
    #expect(sensors.attribute(rate, of: id) == "12.500000")
  }
}
