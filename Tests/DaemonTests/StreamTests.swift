import ParallaxText
import TestSupport
import Testing

/// The whole path: fake sysfs, the real libiio, the built daemon and its socket.
struct StreamTests {
  @Test(arguments: [
    ("normal", "0 9.81 0", 3.0, 1.0), ("left-up", "-9.81 0 0", -1, 3),
    ("right-up", "9.81 0 0", 1, -3), ("bottom-up", "0 -9.81 0", -3, -1),
  ])
  func rateModeSettlesInEachOrientation(name: String, gravity: String, x: Double, y: Double) throws
  {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 \(gravity)", "plug")
    let daemon = try sensors.daemon("--mode", "rate")
    let client = try daemon.connect()
    try client.waitForOffset(x, y)
    #expect(client.history.prefix(3).map { $0["type"] } == ["hello", "state", "offset"])
    #expect(client.lastState["source"] == "iio")
    #expect(client.offsets.allSatisfy { $0["orientation"].string == name })
    #expect(try client.listen(seconds: 0.5).isEmpty)
  }
}
