import ParallaxLinux
import ParallaxMotion
import ParallaxText

/// Turns a sensor's raw counts into rad/s or m/s² in device axes.
struct Conversion {
  let offset: Vector3
  let scale: Vector3
  let mounting: Mounting

  func callAsFunction(_ raw: Vector3) -> Vector3 {
    let counts = raw + offset
    return mounting.deviceAxes(
      fromChip: Vector3(counts.x * scale.x, counts.y * scale.y, counts.z * scale.z))
  }
}

/// One three-axis sensor, read through its sysfs attributes. Every method can block.
struct OpenSensor {
  let plan: SensorPlan.Sensor
  let device: IIODevice
  let conversion: Conversion
  private let raw: (x: IIOAttribute, y: IIOAttribute, z: IIOAttribute)

  init(_ plan: SensorPlan.Sensor, on device: IIODevice) throws(Errno) {
    self.plan = plan
    self.device = device
    let type = plan.kind.channelType
    raw = (
      device.attribute("in_\(type)_x_raw"), device.attribute("in_\(type)_y_raw"),
      device.attribute("in_\(type)_z_raw")
    )

    /// Per axis, per type or per device, in that order. A scale of 0 counts as missing.
    func factor(_ name: String, _ axis: String, default fallback: Double) throws(Errno) -> Double {
      for file in ["in_\(type)_\(axis)_\(name)", "in_\(type)_\(name)", "in_\(name)", name] {
        do {
          let value = try device.attribute(file).number()
          if value != 0 || name != "scale" { return value }
        } catch {
          // A read that fails for now must not pass for an attribute that is not there.
          guard error == .noSuchFile || error == .invalid else { throw error }
        }
      }
      return fallback
    }
    func factors(_ name: String, default fallback: Double) throws(Errno) -> Vector3 {
      Vector3(
        try factor(name, "x", default: fallback), try factor(name, "y", default: fallback),
        try factor(name, "z", default: fallback))
    }
    conversion = Conversion(
      offset: try factors("offset", default: 0), scale: try factors("scale", default: 1),
      mounting: plan.mounting)
  }

  /// `timed` runs each of the three reads.
  func read(timed: (IIOAttribute) throws(SensorFault) -> Double) throws(SensorFault) -> Vector3 {
    conversion(Vector3(try timed(raw.x), try timed(raw.y), try timed(raw.z)))
  }

  /// The least change, in the sensor's unit, that a HID sensor reports.
  var hysteresis: Double {
    (try? device.attribute("in_\(plan.kind.channelType)_hysteresis").number()) ?? 0
  }

  /// Raises the sampling rate to meet `need` if it can, and returns the rate in force, if known.
  /// It never lowers one, since another program may count on it.
  @discardableResult
  func raiseRate(to need: Double, undo: UndoLog) -> Double? {
    let type = plan.kind.channelType
    let files = ["in_\(type)_x_", "in_\(type)_", "in_", ""].map { $0 + "sampling_frequency" }
    guard let file = files.first(where: { Files.exists("\(plan.device.path)/\($0)") }) else {
      return nil
    }
    let attribute = device.attribute(file)
    guard let current = try? attribute.number() else { return nil }
    let list = files.lazy.compactMap { try? device.attribute($0 + "_available").text() }.first
    let wanted = SamplingRates.choose(need: need, from: list)
    guard current < need, wanted > current, Files.isWritable("\(plan.device.path)/\(file)") else {
      return current
    }
    undo.remember([file], of: plan.device)
    try? attribute.write(wanted.text(decimals: 6))
    guard let applied = try? attribute.text() else { return nil }
    undo.note(rate: applied, in: file, of: plan.device)
    return SysfsNumber.parse(applied.utf8)
  }
}
