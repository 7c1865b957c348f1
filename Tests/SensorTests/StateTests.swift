import Foundation
import ParallaxLinux
import ParallaxMotion
import ParallaxText
import TestSupport
import Testing

@testable import ParallaxSensors

@Suite struct StateFileTests {
  @Test(arguments: [
    (["STATE_DIRECTORY": "/a:/b", "XDG_STATE_HOME": "/x", "HOME": "/h"], "/a/sensor.json"),
    (["XDG_STATE_HOME": "/x", "HOME": "/h"], "/x/parallaxd/sensor.json"),
    (["XDG_STATE_HOME": "x", "HOME": "/h"], "/h/.local/state/parallaxd/sensor.json"),
    ([:], nil),
  ])
  func theEnvironmentNamesItsPlace(environment: [String: String], path: String?) {
    #expect(StateFile(environment: { environment[$0] })?.path == path)
  }

  @Test(arguments: [
    (#"{"version":1,"sensor":{"name":"a"},"bias":[0,0.01,0],"heat":1.1}"#, nil),
    (
      #"{"version":1,"sensor":{"name":"a"},"bias":[0,0.01,0],"gain":-1}"#,
      "has no gain that can be true"
    ),
    (#"{"version":1,"sensor":{"name":"a"}}"#, "has no bias that can be true"),
    (#"{"version":1,"sensor":{"name":"a"},"bias":[0,0.0"#, "is damaged"),
    (#"{"version":2,"sensor":{"name":"a"},"bias":[0,0,0]}"#, "is in another release's format"),
    (#"{"version":1,"sensor":{"name":"b"}}"#, "is for another sensor or mount matrix"),
    (#"{"version":1,"sensor":{"name":"a"},"bias":[0,1,0]}"#, "has no bias that can be true"),
    (#"{"version":1,"sensor":{"name":"a"},"bias":[0,"0",0]}"#, "has no bias that can be true"),
  ])
  func eachFaultIsNamed(text: String, problem: String?) {
    do {
      let found = try StateFormat.measurements(in: Array(text.utf8), of: ["name": "a"])
      #expect(problem == nil && found.bias == Vector3(0, 0.01, 0) && found.gain == 1)
    } catch {
      #expect(error.problem == problem)
    }
  }

  @Test(arguments: [nil, Vector3(0, 0.01, 0)], [1, 101.5, 1e-5])
  func aGainReadsBackWithOrWithoutABias(bias: Vector3?, gain: Double) throws {
    let written = try #require(SensorMeasurements(bias: bias, gain: gain))
    let text = StateFormat.text(written, of: ["name": "a"])
    #expect(try StateFormat.measurements(in: Array(text.utf8), of: ["name": "a"]) == written)
  }
}

actor StateTests: RealTimeSuite {
  let thread = TestThread()
  private let home: Scratch
  private let file = "new/parallaxd/sensor.json"
  /// A bias about a level axis, which a rest measures in 1.5 s.
  private let still = "hold 0.02 0 0 0 9.81 0"

  init() throws { home = try Scratch() }

  private var environment: [String: String] { ["XDG_STATE_HOME": home.path("new")] }

  private func start(_ sensors: FakeSensors, _ arguments: String...) throws -> TestDaemon {
    try TestDaemon(arguments, wrapper: sensors.wrapper, environment: environment)
  }

  private func bias(_ daemon: TestDaemon) throws -> Double {
    try #require(daemon.status()["bias"].elements.first?.number)
  }

  private func waitForRest(_ daemon: TestDaemon) throws {
    let client = try daemon.connect()
    try waitUntil("the bias is measured") { try daemon.status()["bias-measured"] == .bool(true) }
    withExtendedLifetime(client) {}
  }

  private func complaints(_ daemon: TestDaemon) -> Int {
    daemon.log.split(separator: "\n").count { $0.contains("sensor.json") }
  }

  @Test(arguments: [Fixture.hidHub, Fixture("bmi160")])
  func aMeasuredBiasOutlivesTheDaemon(fixture: Fixture) throws {
    let sensors = try FakeSensors(fixture, still, "plug")
    let first = try start(sensors)
    try waitForRest(first)
    #expect(try first.stop() == 0)
    #expect(try Files.names(in: home.path("new/parallaxd")) == ["sensor.json"])
    let written = Files.status(home.path(file))

    // It never rests from here on, so a bias can only come from the file.
    try sensors.send("unplug", turning, "plug 5")
    let second = try start(sensors)
    try second.connect().next("offset")
    #expect(try abs(bias(second) - 0.02) < 0.002)
    #expect(try second.status()["bias-source"] == "stored")
    try second.stop()
    let turned = try start(sensors, "--mount-matrix=0,1,0;-1,0,0;0,0,1")
    try turned.connect().next("offset")
    #expect(try bias(turned) == 0)
    try turned.stop()
    #expect([first, second, turned].map(complaints) == [0, 0, 1])
    #expect(Files.status(home.path(file)) == written)
  }

  @Test func aHugeFileCostsOneLineAndIsReplaced() throws {
    try home.write(file, String(repeating: "[", count: 3_000_000))
    let sensors = try FakeSensors(.hidHub, still, "plug")
    let daemon = try start(sensors)
    try waitForRest(daemon)
    try waitUntil("closing the sensors writes it") { home.read(file).contains("gyro_3d") }
    #expect(complaints(daemon) == 1)
  }

  @Test func aFolderThatCannotBeMadeCostsOneLine() throws {
    try home.write("new", "")
    let sensors = try FakeSensors(.hidHub, still, "plug")
    let daemon = try start(sensors)
    try waitForRest(daemon)
    #expect(try daemon.stop() == 0)
    #expect(complaints(daemon) == 1)
  }

  @Test func aSimulationLeavesItAlone() throws {
    try home.write(file, "damaged")
    let daemon = try TestDaemon(["--simulate=wait 60s"], environment: environment)
    try waitForRest(daemon)
    try daemon.stop()
    #expect(complaints(daemon) == 0 && home.read(file) == "damaged")
  }

  @Test func aPrivateDaemonLeavesNothingBehind() throws {
    let sensors = try FakeSensors(.hidHub, still, "plug")
    let result = try TestProcess.run(
      sensors.wrapper + [Paths.control, "record", "--duration=2.5"],
      environment: environment.merging(["TMPDIR": home.folder, "PARALLAX_SOCKET": ""]) { $1 })
    #expect(result.status == 0, "\(result.errors)")
    #expect(try Files.names(in: home.folder).isEmpty)
  }
}
