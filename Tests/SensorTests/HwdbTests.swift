import Foundation
import ParallaxMotion
import ParallaxProtocol
import TestSupport
import Testing

private let property = " PARALLAX_MOUNT_MATRIX="

/// The shipped file's entries, each with its comments, its patterns and its matrix.
private func entries() throws -> [(comments: String, patterns: [String], matrix: String)] {
  let text = try String(
    contentsOfFile: Paths.repository + "/systemd/61-parallaxd.hwdb", encoding: .utf8)
  return text.components(separatedBy: "\n\n").dropFirst().map { entry in
    let lines = entry.split(separator: "\n").map(String.init)
    return (
      lines.filter { $0.hasPrefix("#") }.joined(), lines.dropLast().filter { !$0.hasPrefix("#") },
      lines.last?.replacingOccurrences(of: property, with: "") ?? ""
    )
  }
}

private func lookUp(_ key: String) throws -> String? {
  try entries().last { $0.patterns.contains { fnmatch($0, key, 0) == 0 } }?.matrix
}

private func key(chip: String, vendor: String, product: String) -> String {
  "sensor:modalias:acpi:\(chip):\(chip)::dmi:bvnAMI:bvr1:svn\(vendor):pn\(product):pvr1:"
}

actor HwdbTests: RealTimeSuite {
  let thread = TestThread()

  @Test func everyEntryIsUsableAndSaysWhereItIsFrom() throws {
    #expect(try !entries().isEmpty)
    for entry in try entries() {
      #expect(Matrix3(parsing: entry.matrix)?.isOrthonormal == true)
      #expect(entry.comments.contains("# Derived: ") || entry.comments.contains("# Run: "))
    }
    #expect(try lookUp(key(chip: "BMI0160", vendor: "AYANEO", product: "AIRPlus")) == nil)
  }

  /// Each is held in landscape, so the orientation is that of its portrait panel in the casing.
  @Test(arguments: [
    ("AYANEO", "AIR1S", "left-up"), ("AYANEO", "AYANEO2S", "right-up"),
    ("ayn", "LokiMax", "left-up"),
  ])
  func aHandheldMovesTheRightWay(vendor: String, product: String, orientation: String) throws {
    let matrix = try #require(try lookUp(key(chip: "BMI0160", vendor: vendor, product: product)))
    // The chip's axes to the casing's, and what systemd's hwdb says.
    let (casing, listed) =
      vendor == "ayn"
      ? ("1,0,0;0,-1,0;0,0,-1", "") : ("0,-1,0;-1,0,0;0,0,-1", "0,-1,0;0,0,-1;1,0,0")
    try expectTheRightWay(
      "mounting \(casing)", "udev accelerometer ACCEL_MOUNT_MATRIX=\(listed)", matrix: matrix,
      orientation: orientation)
  }

  @Test func aLibrem5MovesTheRightWay() throws {
    try expectTheRightWay(
      "mounting -1,0,0;0,-1,0;0,0,-1", "set gyroscope in_mount_matrix 1, 0, 0; 0, 1, 0; 0, 0, -1",
      matrix: try #require(try lookUp("parallaxd:dt:Purism Librem 5r4")), orientation: "normal")
  }

  @Test func theSettingTakesAMirror() throws {
    let mirror = "-1,0,0;0,-1,0;0,0,-1"
    let sensors = try FakeSensors(Fixture("bmi160"), "mounting \(mirror)", Self.motion, "plug")
    let daemon = try sensors.daemon("--mode=rate", "--smoothing=none", "--mount-matrix=\(mirror)")
    try expectTheRightWay(from: daemon, orientation: "normal")
  }

  private static let motion = "hold 0.2 0.6 0.4 0 9 3.9"

  private func expectTheRightWay(
    _ mounting: String, _ system: String, matrix: String, orientation: String
  )
    throws
  {
    let sensors = try FakeSensors(
      Fixture("bmi160"), mounting, system, "udev accelerometer PARALLAX_MOUNT_MATRIX=\(matrix)",
      Self.motion, "plug")
    try expectTheRightWay(
      from: sensors.daemon("--mode=rate", "--smoothing=none"), orientation: orientation)
    withExtendedLifetime(sensors) {}
  }

  private func expectTheRightWay(from daemon: TestDaemon, orientation: String) throws {
    let offset = try daemon.connect().next("motion") { abs($0.y) > 0.5 }
    #expect(abs(offset.x - 3) < 0.2 && abs(offset.y - 1) < 0.1, "\(offset.text)")
    #expect(
      abs((offset["z"].number ?? 0) - 0.4) < 0.04 && offset["orientation"].string == orientation)
  }
}
