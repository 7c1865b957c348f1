import ParallaxMotion
import ParallaxPlayback
import ParallaxProtocol
import TestSupport
import Testing

/// What someone does who follows the prompts, none too exactly.
private func poses(turn: String = "left-up") throws -> [Sample] {
  let script = """
    turn flat 0.1s; wait 2.5s; turn normal 0.7s; tilt right 10 0.2s; wait 1.5s; turn \(turn) 0.7s
    tilt up 12 0.2s; wait 1.5s; turn flat 0.7s; wait 2s
    """
  var tablet = SimulatedTablet(script: try MotionScript(parsing: script))
  return (0..<1000).map { _ in tablet.next() }.filter { $0.time > 0.2 }
}

private func calibrate(_ samples: [Sample], gyroscope: Matrix3, accelerometer: Matrix3) throws
  -> Matrix3?
{
  var calibration = Calibration()
  for var sample in samples {
    sample.rate = sample.rate.map { gyroscope.transposed * $0 }
    sample.acceleration = sample.acceleration.map { accelerometer.transposed * $0 }
    if let matrix = try calibration.update(sample) { return matrix }
  }
  return nil
}

struct CalibrationTests {
  @Test func recoversEveryMounting() throws {
    let samples = try poses()
    #expect(Matrix3.mountingsAndMirrors.count == 48)
    for matrix in Matrix3.mountingsAndMirrors {
      #expect(try calibrate(samples, gyroscope: matrix, accelerometer: matrix) == matrix)
    }
  }

  @Test(arguments: [0.01, 3])
  func aGyroscopeOfTheWrongSizeIsNoDisagreement(factor: Double) throws {
    let samples = try poses().map {
      Sample(time: $0.time, rate: $0.rate.map { $0 * factor }, acceleration: $0.acceleration)
    }
    #expect(try calibrate(samples, gyroscope: .identity, accelerometer: .identity) == .identity)
  }

  @Test func noticesAGyroscopeThatSitsAnotherWay() throws {
    let samples = try poses()
    for matrix in Matrix3.mountings where matrix != .identity {
      #expect(throws: Calibration.Problem.sensorsDisagree) {
        try calibrate(samples, gyroscope: matrix, accelerometer: .identity)
      }
    }
  }

  @Test(arguments: ["wait 40s", "tilt up 45 1s; wait 40s; tilt down 45 1s"])
  func biasOverALongWaitIsNoDisagreement(delay: String) throws {
    let script = """
      turn flat 0.1s; wait 2s; \(delay); turn normal 1s; wait 2s; turn left-up 1s; wait 2s
      turn flat 1s
      """
    var tablet = SimulatedTablet(
      script: try MotionScript(parsing: script), bias: Vector3(2.7 * degree, 0, 0))
    let samples = (0..<5500).map { _ in tablet.next() }
    #expect(try calibrate(samples, gyroscope: .identity, accelerometer: .identity) == .identity)
  }

  @Test(arguments: [-124.0, 50], [2.0, 2.95])
  func oneWildRateIsNoDisagreement(wild: Double, time: Double) throws {
    var samples = try poses().enumerated().filter { $0.offset.isMultiple(of: 3) }.map(\.element)
    let index = try #require(samples.firstIndex { $0.time > time })
    samples[index].rate = Vector3(wild, 0, 0)
    #expect(try calibrate(samples, gyroscope: .identity, accelerometer: .identity) == .identity)
  }

  @Test(arguments: [0, 24])
  func noticesATurnTheWrongWay(mounting: Int) {
    let matrix = Matrix3.mountingsAndMirrors[mounting]
    #expect(throws: Calibration.Problem.mirrored) {
      try calibrate(poses(turn: "right-up"), gyroscope: matrix, accelerometer: matrix)
    }
  }
}

actor CalibrateCommandTests: RealTimeSuite {
  let thread = TestThread()

  /// The system's matrix is wrong here, and must not leak into the answer.
  @Test(arguments: Fixture.oneOfEachKind)
  func theCommandPrintsTheLine(fixture: Fixture) throws {
    let errors = try calibrate(
      fixture, truth: "0, 0, -1; 1, 0, 0; 0, -1, 0", file: "class/dmi/id/modalias",
      text: "dmi:bvnAcme:bd01/02/2025:svnAcme(R):pnTab#1:pvr1:\n")
    let entry = """

      sensor:modalias:acpi:ACME0001:*:dmi:*:svnAcme*R*:pnTab*1:*
       PARALLAX_MOUNT_MATRIX=0, 0, -1; 1, 0, 0; 0, -1, 0

      """
    #expect(errors.contains(entry) && !errors.contains("mirror"), "\(errors)")
  }

  @Test(arguments: [Fixture("bmi160"), Fixture("accelerometer-only")])
  func theCommandFindsALeftHandedChip(fixture: Fixture) throws {
    let truth = "-1, 0, 0; 0, -1, 0; 0, 0, -1"
    let errors = try calibrate(
      fixture, truth: truth, file: "firmware/devicetree/base/model", text: "Acme Phone 5\0")
    #expect(errors.contains("\nparallaxd:dt:Acme Phone 5\n PARALLAX_MOUNT_MATRIX=\(truth)\n"))
    #expect(errors.contains("no gyroscope to confirm") == !fixture.has("gyroscope"))
  }

  /// Checks the line that the command prints, and returns its stderr. `file`, below /sys, names the
  /// machine with its `text`.
  private func calibrate(_ fixture: Fixture, truth: String, file: String, text: String) throws
    -> String
  {
    let scratch = try Scratch()
    let rows = [TraceWriter.header] + (try poses()).map(TraceWriter.row)
    let trace = try scratch.write("poses.csv", rows.joined(separator: "\n"))
    let sensors = try FakeSensors(
      fixture, "mounting \(truth)", "udev accelerometer ACCEL_MOUNT_MATRIX=0,1,0;1,0,0;0,0,1",
      "hold 0 0 0 0 0 9.81", "plug", "set accelerometer ../modalias acpi:ACME0001:")
    try sensors.tree.write("sys/" + file, text)
    let daemon = try sensors.daemon()
    let command = try TestProcess(
      sensors.wrapper + [Paths.control, "calibrate", "--socket", daemon.socket])
    try waitUntil("it asks for the second pose") { command.errors.contains("2/4") }
    try sensors.send("play \(trace)")
    #expect(try command.wait() == 0, "\(command.errors)")
    #expect(command.output == "mount-matrix = \(truth)\n")
    return command.errors
  }
}
