import ParallaxDaemon
import ParallaxLinux
import ParallaxProtocol
import ParallaxSensors

/// The system's config is left out, so that a trace renders the same on every machine.
func runRender(_ arguments: Arguments) throws {
  let filed = try arguments["config"].map { try ConfigFiles(file: $0).read() } ?? []
  let settings = Settings().applying(filed.map(\.assignment) + arguments.assignments)
  var renderer = Renderer(settings: settings)
  try TraceFile.read(arguments.operand ?? "") { sample in
    renderer.add(sample)
    if renderer.output.count > 32 << 10 {
      try FileDescriptor.standardOutput.write(renderer.output)
      renderer.output.removeAll(keepingCapacity: true)
    }
  }
  renderer.finish()
  try FileDescriptor.standardOutput.write(renderer.output)
}
