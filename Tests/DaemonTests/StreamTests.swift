import Foundation
import ParallaxLinux
import ParallaxMotion
import ParallaxSensors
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

  @Test(arguments: ["power-saver", "reduce-motion"], [false, true])
  func aGateKeepsTheSensorsShutAndTheDaemonAsleep(gate: String, isInConfig: Bool) throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 0 9.81 0", "plug")
    let config = try sensors.tree.write("gate.conf", isInConfig ? "\(gate) = on" : "")
    let flags = ["--config", config] + (isInConfig ? [] : ["--\(gate)"])
    let daemon = try TestDaemon(flags, wrapper: sensors.wrapper)
    let client = try daemon.connect()
    try client.waitForOffset(0, 0)
    #expect(client.lastState["reason"].string == gate)
    try daemon.waitUntilAsleep()
    #expect(try client.listen(seconds: 0.1).isEmpty && sensors.writes.isEmpty)
    #expect(try daemon.control("status").output.contains(isInConfig ? config : "--\(gate) flag"))
  }

  @Test func sleepsOnceTheLastClientHasLeft() throws {
    let sensors = try FakeSensors(.hidHub, "hold 0.2 0.6 0 0 9.81 0", "plug")
    let daemon = try sensors.daemon()
    try daemon.connect().next("offset")
    try daemon.waitUntilAsleep()
    #expect(sensors.attribute("buffer/enable", of: "iio:device1") == "0")
  }

  /// Lateness on a busy machine must not add up: the typical tick stays in phase with the first.
  @Test(arguments: [30.0, 50])
  func ticksStayOnTheirGrid(rate: Double) throws {
    let daemon = try TestDaemon(["--simulate", "--range=1000", "--rate=\(rate)"])
    let client = try daemon.connect()
    try client.next("150 frames") { $0["seq"] == .number(150) }
    func phase(_ frames: ArraySlice<JSON>) -> Double {
      let angles = frames.map { 2 * Double.pi * $0.t * rate }
      return atan2(angles.map(sin).reduce(0, +), angles.map(cos).reduce(0, +))
    }
    let frames = client.offsets
    #expect(cos(phase(frames.prefix(50)) - phase(frames.suffix(50))) > 0.5)
    let steps = zip(frames, frames.dropFirst()).map { $1.t - $0.t }.sorted()
    #expect(abs(steps[steps.count / 2] * rate - 1) < 0.1)
    #expect(frames.compactMap { $0["seq"].number } == (1...150).map(Double.init))
  }

  @Test func aScriptTipsTheSimulatedTablet() throws {
    let daemon = try TestDaemon(["--simulate", "turn left-up 0.5s; wait 2s; tilt right 15 0.5s"])
    let client = try daemon.connect()
    let frame = try client.next("the tilt") { $0.x > 2.5 }
    #expect(frame["orientation"] == "left-up" && abs(frame.y) < 0.5)
    #expect(client.lastState["source"] == "simulation")
  }

  @Test func playbackLeavesOutASensorSetToNone() throws {
    let scratch = try Scratch()
    let config = try scratch.write("conf", "gyroscope = none")
    let daemon = try TestDaemon(["--simulate", "--config", config])
    let client = try daemon.connect(sending: "samples")
    let sample = try client.next("sample")
    #expect(sample["gyroscope"] == .null && sample["accelerometer"] != .null)
    try scratch.write("conf", "gyroscope = none\naccelerometer = none")
    try client.waitForState(pausedFor: "no-sensor")
    try scratch.write("conf", "accelerometer = none")
    try client.waitForState(pausedFor: nil)
    let later = try client.next("sample")
    #expect(later["gyroscope"] != .null && later["accelerometer"] == .null)
  }

  @Test func aPauseEndsWithoutWaitingForASlowTick() throws {
    let daemon = try TestDaemon.turning("--rate=1", "--smoothing=none")
    let client = try daemon.connect()
    // A busy machine can make any one try late. With ticks alone, every try takes a second.
    try waitUntil("a pause ends between two ticks") {
      try client.send("resume")
      let tick = try client.next("motion") { $0.x > 0 }.t
      try client.send("pause")
      try client.waitForOffset(0, 0)
      return (0.24..<0.6).contains(client.lastOffset.t - tick)
    }
  }

  @Test func replayStartsWithTheFirstSubscriberAndLoops() throws {
    let scratch = try Scratch()
    let rows = (0..<100).map {
      "\(1_700_000_000 + Double($0) / 100),0,\($0 < 50 ? 0.6 : -0.4),0,0,9.81,0\n"
    }
    let trace = try scratch.write("trace.csv", "t,gx,gy,gz,ax,ay,az\n" + rows.joined())
    let daemon = try TestDaemon(["--replay", trace, "--mode=rate", "--smoothing=none"])
    sleep(seconds: 0.55)
    let client = try daemon.connect()
    #expect(try client.next("offset").x == 3)
    for x in [-2.0, 3, -2] { try client.waitForOffset(x, 0) }
    #expect(client.lastState["source"] == "replay")
  }
}

extension TestDaemon {
  /// Waits for a whole second in which none of its threads wakes.
  func waitUntilAsleep() throws {
    func wakeUps() throws -> [String] {
      try Files.names(in: "/proc/\(process.id)/task").flatMap {
        try String(contentsOfFile: "/proc/\(process.id)/task/\($0)/status", encoding: .utf8)
          .components(separatedBy: "\n").filter { $0.contains("ctxt_switches") }
      }
    }
    try waitUntil("the daemon sleeps") {
      let (before, cpu) = (try wakeUps(), try cpuTicks())
      sleep(seconds: 1)
      return try wakeUps() == before && cpuTicks() == cpu
    }
  }

  /// Hundredths of a second, in user and kernel mode.
  func cpuTicks() throws -> Int {
    try Files.firstLine(of: "/proc/\(process.id)/stat").words[13...14].compactMap { Int($0) }
      .reduce(0, +)
  }
}
