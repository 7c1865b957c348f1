import ParallaxLinux
import ParallaxMotion
import ParallaxText

/// One three-axis sensor, read through its sysfs attributes. Every method can block.
struct OpenSensor {
  let plan: SensorPlan.Sensor
  let device: IIODevice
  let conversion: Conversion
  let isOnHub: Bool
  private let folder: (path: String, status: Files.Status?)
  private let raw: (x: IIOAttribute, y: IIOAttribute, z: IIOAttribute)

  init(_ plan: SensorPlan.Sensor, on device: IIODevice) throws(Errno) {
    self.plan = plan
    self.device = device
    isOnHub = plan.device.isOnHub
    folder = (plan.device.path, Files.status(plan.device.path))
    let type = plan.kind.channelType
    raw = (
      device.attribute("in_\(type)_x_raw"), device.attribute("in_\(type)_y_raw"),
      device.attribute("in_\(type)_z_raw")
    )

    /// Per axis, per type or per device, in that order. A scale of 0 counts as missing.
    func factor(_ name: String, _ axis: String) throws(Errno) -> Double {
      for file in ["in_\(type)_\(axis)_\(name)", "in_\(type)_\(name)", "in_\(name)", name] {
        do {
          let value = try device.attribute(file).number()
          if value != 0 || name != "scale" { return value }
        } catch {
          // A read that fails for now must not pass for an attribute that is not there.
          guard error == .noSuchFile || error == .invalid else { throw error }
        }
      }
      return 0
    }
    func factors(_ name: String) throws(Errno) -> Vector3 {
      Vector3(try factor(name, "x"), try factor(name, "y"), try factor(name, "z"))
    }
    let scale = try factors("scale")
    func orOne(_ factor: Double) -> Double { factor == 0 ? 1 : factor }
    conversion = Conversion(
      offset: try factors("offset"),
      scale: Vector3(orOne(scale.x), orOne(scale.y), orOne(scale.z)),
      hasScale: scale.x != 0 && scale.y != 0 && scale.z != 0, mounting: plan.mounting)
  }

  /// Whether the device has gone, or another has taken its number.
  var isUnplugged: Bool { folder.status == nil || Files.status(folder.path) != folder.status }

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
    // iio-sensor-proxy raises a slow accelerometer once, as it starts. If that is during our turn,
    // it will count on the rate that it found.
    let mayBeRelied = plan.device.turnsScreen && !file.hasPrefix("in_anglvel")
    let floor = SamplingRates.choose(need: UndoLog.rotationRate, from: list).text(decimals: 6)
    undo.remember(
      [file], of: plan.device, as: mayBeRelied && current < UndoLog.rotationRate ? floor : nil)
    try? attribute.write(wanted.text(decimals: 6))
    guard let applied = try? attribute.text() else { return nil }
    undo.note(rate: applied, in: file, of: plan.device)
    return SysfsNumber.parse(applied.utf8)
  }
}
