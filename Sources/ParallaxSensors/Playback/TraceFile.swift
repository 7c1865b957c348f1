import ParallaxLinux
import ParallaxMotion
import ParallaxPlayback
import ParallaxText

package enum TraceFile {
  /// Hands over what a trace starts from and then each of its samples, in constant memory.
  package static func read(
    _ path: String, start: (EstimatorMemory) -> Void, each body: (Sample) throws -> Void
  ) throws {
    var file = try TextFile(path: path, limits: .trace)
    var parser = TraceParser()
    var hasStarted = false
    do {
      while let line = try file.next() {
        let sample =
          try line.isTerminated
          ? parser.parse(line: line.bytes) : parser.parse(unterminatedLine: line.bytes)
        guard let sample else { continue }
        if !hasStarted { start(parser.memory) }
        hasStarted = true
        try body(sample)
      }
      try parser.finish()
    } catch let error as InputError {
      throw error.located(in: path)
    }
    if let warning = parser.warning { Log.warning("\(path): \(warning)") }
  }
}
