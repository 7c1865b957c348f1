import ParallaxCore
import ParallaxMotion
import ParallaxPlayback
import ParallaxProtocol
import ParallaxRender
import ParallaxSensors
import ParallaxText

func fuzzTrace(_ input: [UInt8]) throws(InputError) {
  var parser = TraceParser()
  var samples: [Sample] = []
  for line in try lines(of: input, limits: .trace) {
    let sample =
      try line.isTerminated
      ? parser.parse(line: line.bytes) : parser.parse(unterminatedLine: line.bytes)
    if let sample { samples.append(sample) }
  }
  try parser.finish()

  let mode = try Assignment(.named("mode"), input.count.isMultiple(of: 2) ? "tilt" : "rate")
  let configuration = Configuration(flags: [mode])
  var renderer = Renderer(configuration: configuration, memory: parser.memory)
  for sample in samples { renderer.add(sample) }
  renderer.finish()
  let frames = renderer.output.split(separator: 10).dropFirst(2)
  check(!frames.isEmpty, "every trace gives an offset")
  // Reading every frame back would take most of the fuzzer's time.
  for frame in frames.prefix(2) + frames.suffix(2) {
    let offset = checkLine(Array(frame) + [10])
    let parts = [offset["x"].number ?? .nan, offset["y"].number ?? .nan]
    check(parts.allSatisfy(configuration.settings.motion.range.contains), "offsets are in range")
  }
}

func fuzzScript(_ input: [UInt8]) throws(InputError) {
  let script = try MotionScript(parsing: String(decoding: input, as: UTF8.self))
  check(script.duration ?? 1 > 0, "a script takes time")
  var tablet = SimulatedTablet(script: script)
  for _ in 0..<200 {
    let sample = tablet.next()
    check(sample.rate?.isFinite == true && sample.acceleration?.isFinite == true, "finite samples")
  }
}

/// The text is offered as the setting, by udev and by sysfs, on a HID hub and on a chip.
func fuzzMatrix(_ input: [UInt8]) throws(InputError) {
  let text = String(decoding: input, as: UTF8.self)
  let setting = Matrix3(parsing: text).flatMap { $0.isOrthonormal ? $0 : nil }
  var (hub, chip) = (DeviceFacts(id: "iio:device0"), DeviceFacts(id: "iio:device1"))
  (hub.name, hub.udevMatrix) = ("accel_3d", text)
  chip.sysfsMatrices["mount_matrix"] = text
  for mounting in [
    Mounting(.accelerometer, on: hub, partner: nil, setting: nil),
    Mounting(.gyroscope, on: chip, partner: nil, setting: nil),
    Mounting(.gyroscope, on: chip, partner: hub, setting: setting),
  ] {
    check(abs(abs(mounting.matrix.determinant) - 1) < 0.2, "a mounting does not scale")
    check(Matrix3(parsing: mounting.matrix.text) != nil, "a matrix reads back")
    mounting.warnings.forEach(checkMessage)
  }
}

func fuzzSysfs(_ input: [UInt8]) throws(InputError) {
  let text = String(decoding: input, as: UTF8.self)
  if let number = SysfsNumber.parse(input) {
    let reference = Double(String(decoding: input.filter { $0 > 32 }, as: UTF8.self)) ?? .nan
    check(abs(number - reference) <= 1e-12 * abs(reference) + 1e-290, "strtod agrees: \(text)")
  }
  for need in [10.0, 30, 100, 120] {
    let rate = SamplingRates.choose(need: need, from: text)
    check(rate > 0 && rate.isFinite, "a sampling rate is positive and finite")
  }
}

/// What a state file is trusted with must be fit to use, and must read back.
func fuzzState(_ input: [UInt8]) throws(InputError) {
  let sensor: JSON = ["name": "gyro_3d"]
  let bytes = try lines(of: input, limits: .config).flatMap(\.bytes)
  let stored = try StateFormat.measurements(in: bytes, of: sensor)
  check(stored.gain.isFinite && stored.gain > 0, "a stored gain is positive")
  check(stored.bias?.isFinite != false, "a stored bias is finite")
  let again = try StateFormat.measurements(
    in: Array(StateFormat.text(stored, of: sensor).utf8), of: sensor)
  check(!again.differsNotably(from: stored), "measurements read back as themselves")
}
