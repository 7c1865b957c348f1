import ParallaxLinux
import ParallaxMotion
import ParallaxPlayback
import ParallaxText

package enum TraceFile {
  /// Hands over each sample of a trace, in constant memory.
  package static func read(_ path: String, each body: (Sample) throws -> Void) throws {
    var file = try TextFile(path: path, limits: .trace)
    var parser = TraceParser()
    do {
      while let line = try file.next() {
        let sample =
          try line.isTerminated
          ? parser.parse(line: line.bytes) : parser.parse(unterminatedLine: line.bytes)
        if let sample { try body(sample) }
      }
      try parser.finish()
    } catch let error as InputError {
      throw error.located(in: path)
    }
    if let warning = parser.warning { Log.warning("\(path): \(warning)") }
  }
}
