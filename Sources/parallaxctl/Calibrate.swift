import ParallaxCommandLine
import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// Asks on stderr, so that stdout is just the config line.
func runCalibrate(_ arguments: Arguments) throws {
  func ask(_ text: String) throws(Errno) { try FileDescriptor.standardError.write(text + "\n") }

  try ask(
    "Lock the screen's rotation if you like. 'Top' and 'left' are those of the panel with no\n"
      + "rotation applied, as the firmware's logo shows it. Hold each pose for a second.\n")
  try ask(Calibration.Step.flat.instruction)
  if FileDescriptor.standardInput.isTerminal {
    try ask("     Then press Enter.")
    _ = readLine()
  }

  let feed = try SampleFeed(socket: arguments["socket"])
  guard try feed.next() != nil else { throw interrupted }
  let sensors = try feed.status()["sensors"]
  func toChipAxes(_ sensor: String) -> Matrix3 {
    (sensors[sensor]["matrix"].string.flatMap(Matrix3.init(parsing:)) ?? .identity).transposed
  }
  let (gyroscope, accelerometer) = (toChipAxes("gyroscope"), toChipAxes("accelerometer"))

  var calibration = Calibration()
  while var sample = try feed.next() {
    sample.rate = sample.rate.map { gyroscope * $0 }
    sample.acceleration = sample.acceleration.map { accelerometer * $0 }
    let step = calibration.step
    let matrix: Matrix3?
    do { matrix = try calibration.update(sample) } catch { throw Failure(error.advice) }
    if let matrix {
      try ask("\nDone. Put this line in /etc/parallaxd.conf, or a file in /etc/parallaxd.conf.d:")
      return try output("mount-matrix = \(matrix.text)\n")
    }
    if let next = calibration.step, next != step { try ask(next.instruction) }
  }
  throw interrupted
}

private let interrupted = Failure("stopped before the last pose; nothing was changed")

extension Calibration.Step {
  fileprivate var instruction: String {
    switch self {
    case .flat: "1/4  Lay the tablet flat, screen up."
    case .upright: "2/4  Stand it straight up on its bottom edge, facing you."
    case .leftUp: "3/4  Turn it clockwise, until its left edge is up."
    case .turnBack: "4/4  Tip it away from you, until it lies flat again."
    }
  }
}

extension Calibration.Problem {
  fileprivate var advice: String {
    switch self {
    case .noAccelerometer:
      "calibrating needs an accelerometer, and none can be read; see 'parallaxctl doctor'"
    case .mirrored:
      "the poses make a mirror image; try again, starting with the screen up and turning clockwise. "
        + "If that was so, the driver's signs are wrong: report it with 'parallaxctl doctor'"
    case .sensorsDisagree:
      "the gyroscope did not see the turn that the accelerometer saw; try again, more slowly. "
        + "If this repeats, no one matrix fits both: set 'gyroscope = none'"
    }
  }
}
