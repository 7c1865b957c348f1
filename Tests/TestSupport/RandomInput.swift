import ParallaxPlayback

/// Seeded, so that a property test gives the same cases on every run.
extension SeededRandom {
  package mutating func pick<Value>(_ values: [Value]) -> Value {
    values[Int.random(in: values.indices, using: &self)]
  }

  /// One of `samples`, with a few bytes replaced, dropped or spliced in from another.
  package mutating func mutation(of samples: [String]) -> [UInt8] {
    var bytes = Array(pick(samples).utf8)
    for _ in 0..<Int.random(in: 0...3, using: &self) {
      let start = Int.random(in: 0...bytes.count, using: &self)
      let end = min(start + Int.random(in: 0...3, using: &self), bytes.count)
      let other = Array(pick(samples).utf8.suffix(Int.random(in: 0...6, using: &self)))
      bytes.replaceSubrange(
        start..<end, with: pick([other, [UInt8.random(in: 0...255, using: &self)]]))
    }
    return bytes
  }
}
