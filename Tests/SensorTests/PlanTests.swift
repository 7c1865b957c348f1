import ParallaxMotion
import ParallaxProtocol
import ParallaxSensors
import Testing

private func chosen(_ devices: DeviceFacts..., settings: SensorSettings = .init()) -> [String?] {
  let plan = SensorPlan(devices: devices, settings: settings)
  return [plan.gyroscope, plan.accelerometer].map { $0.map { String($0.device.id.suffix(1)) } }
}

struct PlanTests {
  @Test func goesByChannelsAndPrefersOneDevice() {
    #expect(chosen(device(0, name: "gyro"), device(1, .accelerometer)) == [nil, "1"])
    #expect(chosen(device(0, .accelerometer), device(1, .gyroscope, .accelerometer)) == ["1", "1"])
    #expect(chosen(device(0, .gyroscope), device(1, .accelerometer)) == ["0", "1"])
  }

  @Test func pairsByLabelParentOrHub() {
    let stray = device(0, .accelerometer, name: "accel_3d", parent: "/other/a")
    #expect(
      chosen(
        stray, device(1, .accelerometer) { $0.label = "accel-display" },
        device(2, .gyroscope) { $0.label = "gyro-display" }) == ["2", "1"])
    #expect(
      chosen(stray, device(1, .accelerometer, parent: "/p"), device(2, .gyroscope, parent: "/p"))
        == ["2", "1"])
    #expect(
      chosen(
        stray, device(1, .accelerometer, name: "accel_3d", parent: "/hub/a"),
        device(2, .gyroscope, name: "gyro_3d", parent: "/hub/g")) == ["2", "1"])
  }

  @Test func skipsTheKeyboardHalf() {
    let base = device(0, .accelerometer, name: "accel_3d", parent: "/hub/a") {
      $0.location = "base"
    }
    let gyroscope = device(1, .gyroscope, name: "gyro_3d", parent: "/hub/g")
    // The gyroscope shares the location of its only partner, but not that of one of two.
    #expect(chosen(base, gyroscope, device(2, .accelerometer)) == [nil, "2"])
    let lid = device(2, .accelerometer, name: "accel_3d", parent: "/hub/b")
    #expect(chosen(base, gyroscope, lid) == ["1", "2"])
    #expect(
      chosen(device(0, .gyroscope, .accelerometer) { $0.label = "accel-base" }) == [nil, nil])
  }

  @Test(arguments: [(0, "0", 0), (1, "1", 1), (2, "0", 0)])
  func passesOverAGyroscopeOnlyForAnother(count: Int, number: String, warnings: Int) {
    let devices = [device(0, .gyroscope), device(1, .gyroscope), device(2, .accelerometer)]
    let plan = SensorPlan(
      devices: devices, settings: SensorSettings(), passedOver: devices.prefix(count).map(\.id))
    #expect(plan.gyroscope?.device.id == "iio:device" + number && plan.warnings.count == warnings)
  }

  @Test(arguments: ["iio:device1", "second", "accel-base"])
  func settingsOverride(name: String) {
    var settings = SensorSettings()
    settings.gyroscope = .named(name)
    settings.accelerometer = .unused
    let second = device(1, .gyroscope, name: "second") { $0.label = "accel-base" }
    #expect(
      chosen(device(0, .gyroscope, .accelerometer), second, settings: settings) == ["1", nil])
    let warnings = SensorPlan(devices: [device(0, .gyroscope)], settings: settings).warnings
    #expect(warnings.count == 1 && warnings[0].contains(name))
  }
}

struct MountingTests {
  private let rate = Vector3(0.2, 0.6, -0.1)
  private let up = Vector3(1, 9, 3)

  /// Plans for a chip that sits by `matrix`, and checks that its readings come out in device axes.
  private func check(
    _ matrix: Matrix3, onHub: Bool = false, setting: Matrix3? = nil,
    describe: (inout DeviceFacts) -> Void
  ) throws {
    var settings = SensorSettings()
    settings.mountMatrix = setting
    let devices = [
      device(0, .accelerometer, name: onHub ? "accel_3d" : "a", describe),
      device(1, .gyroscope, name: onHub ? "gyro_3d" : "g"),
    ]
    let plan = SensorPlan(devices: devices, settings: settings)
    let reading = matrix.transposed * (onHub ? -up : up)
    #expect(plan.accelerometer?.mounting.deviceAxes(fromChip: reading) == up)
    #expect(plan.gyroscope?.mounting.deviceAxes(fromChip: matrix.transposed * rate) == rate)
  }

  @Test func everyMountingFromEverySource() throws {
    #expect(Matrix3.mountings.count == 24)
    for matrix in Matrix3.mountings {
      for file in ["in_accel_mount_matrix", "in_mount_matrix", "mount_matrix"] {
        try check(matrix) { $0.sysfsMatrices[file] = matrix.text }
      }
      for mirrored in [false, true] {
        let text = matrix.inProxyConvention(mirrored: mirrored).text
        try check(matrix) {
          $0.udevMatrix = text
          $0.sysfsMatrices["mount_matrix"] = Matrix3.identity.text
        }
        try check(matrix) {
          $0.sysfsMatrices["mount_matrix"] = text
          $0.proxyType = mirrored ? nil : "iio-poll-accel iio-buffer-accel"
        }
        let forHub = Matrix3(matrix.x, matrix.y, mirrored ? -matrix.z : matrix.z)
        try check(matrix, onHub: true) {
          $0.udevMatrix = forHub.text
          $0.proxyType = "iio-buffer-accel"
        }
      }
    }
  }

  @Test(arguments: [false, true])
  func theSettingAndThenOurPropertyApplyAsGiven(onHub: Bool) throws {
    for matrix in Matrix3.mountingsAndMirrors {
      try check(matrix, onHub: onHub, setting: matrix) { $0.parallaxMatrix = Matrix3.identity.text }
      try check(matrix, onHub: onHub) {
        ($0.parallaxMatrix, $0.udevMatrix) = (matrix.text, Matrix3.identity.text)
        $0.proxyType = "iio-poll-accel"
      }
    }
  }

  @Test func identityIsNegatedWhereTheProxyTurnsTheScreenByIt() throws {
    try check(.identity) { $0.proxyType = "iio-poll-als" }
    try check(.identity.inProxyConvention(mirrored: false)) { $0.proxyType = "iio-poll-accel" }
  }

  @Test func aBadMatrixIsSkippedWithAWarning() {
    let chip = device(0, .gyroscope, .accelerometer) {
      $0.parallaxMatrix = "1, 0, 0; 0, 1, 0; 0, 0, 0"
      $0.udevMatrix = "1, 0, 0; 1, 0, 0; 0, 0, 1"
      $0.sysfsMatrices["in_mount_matrix"] = "0, 1, 0; -1, 0, 0; 0, 0, 0"
    }
    let plan = SensorPlan(devices: [chip], settings: SensorSettings())
    #expect(plan.gyroscope?.mounting.matrix.text == "0, 1, 0; -1, 0, 0; 0, 0, 1")
    #expect(plan.warnings.count == 2 && plan.warnings[0].contains("PARALLAX_MOUNT_MATRIX"))
    #expect(plan.warnings.last?.contains("'1, 0, 0; 1, 0, 0; 0, 0, 1'") == true)
  }
}
