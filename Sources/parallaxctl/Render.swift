import ParallaxCommandLine
import ParallaxCore
import ParallaxDaemon
import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol
import ParallaxRender
import ParallaxSensors

/// The system's config is left out, so that a trace renders the same on every machine.
func runRender(_ arguments: Arguments) throws {
  let filed = try arguments["config"].map { try ConfigFiles(file: $0).read() } ?? []
  let configuration = Configuration(filed: filed, flags: arguments.assignments)
  warnOfRealSensorFlags(Settings().applying(arguments.assignments).sensors)
  var renderer = Renderer(configuration: configuration, memory: EstimatorMemory())
  try TraceFile.read(arguments.operand ?? "") { memory in
    renderer = Renderer(configuration: configuration, memory: memory)
  } each: { sample in
    renderer.add(sample)
    if renderer.output.count > 32 << 10 {
      try FileDescriptor.standardOutput.write(renderer.output)
      renderer.output.removeAll(keepingCapacity: true)
    }
  }
  renderer.finish()
  try FileDescriptor.standardOutput.write(renderer.output)
}

/// A config may hold these for the daemon's sake, but a flag was meant to do something here.
private func warnOfRealSensorFlags(_ flags: SensorSettings) {
  for (name, choice) in [("gyroscope", flags.gyroscope), ("accelerometer", flags.accelerometer)] {
    guard case .named = choice else { continue }
    Log.warning("--\(name) names a real sensor, so it is ignored; only 'none' applies to a trace")
  }
  if flags.mountMatrix != nil {
    Log.warning("--mount-matrix is ignored, since a trace is already in device axes")
  }
}
