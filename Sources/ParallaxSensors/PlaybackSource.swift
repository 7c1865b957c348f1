import ParallaxLinux
import ParallaxMotion
import ParallaxPlayback
import ParallaxProtocol
import ParallaxText

/// Plays a simulation or a trace in real time. Its clock stands still while it is stopped.
package final class PlaybackSource: SampleSource {
  /// A replay is held in memory. This is nearly three hours at 100 Hz.
  private static let longestReplay = 1_000_000

  package let kind: MotionSource
  private let next: () -> Sample
  private var upcoming: Sample
  /// The monotonic time of the playback's time 0; nil while stopped.
  private var origin: Double?
  private var session = 0

  private init(kind: MotionSource, next: @escaping () -> Sample) {
    self.kind = kind
    self.next = next
    upcoming = next()
  }

  package convenience init(simulating script: MotionScript) {
    var tablet = SimulatedTablet(script: script)
    self.init(kind: .simulation) { tablet.next() }
  }

  package convenience init(replaying path: String) throws {
    var samples: [Sample] = []
    try TraceFile.read(path) {
      guard samples.count < Self.longestReplay else {
        throw InputError(
          "has more than the \(Self.longestReplay) samples that --replay holds; "
            + "shorten it, or use 'parallaxctl render'")
      }
      samples.append($0)
    }
    guard let first = samples.first?.time, let last = samples.last?.time else {
      throw InputError("has no samples", file: path)
    }
    // One more step leads from the last sample back to the first.
    let step = samples.count > 1 ? (last - first) / Double(samples.count - 1) : 0.01
    let lap = max(last - first + step, 0.001)
    var count = 0
    self.init(kind: .replay) {
      var sample = samples[count % samples.count]
      sample.time = sample.time - first + Double(count / samples.count) * lap
      count += 1
      return sample
    }
  }

  package var doorbell: Doorbell? { nil }
  package var report: JSON { ["gyroscope": .null, "accelerometer": .null] }

  package func condition(at now: Double) -> SourceCondition {
    origin == nil ? .idle : .streaming(session: session, sensors: 0, isPolled: false)
  }

  package func run(at pace: Pace) {
    guard origin == nil else { return }
    origin = pace.anchor - upcoming.time
    session += 1
  }

  package func stop() { origin = nil }
  package var isReleased: Bool { origin == nil }
  package func reopen(with settings: SensorSettings) {}
  package func lookForChanges() {}

  package func collect(at now: Double, into samples: inout [Sample]) {
    guard let origin else { return }
    while origin + upcoming.time <= now && samples.count < samples.capacity {
      upcoming.time += origin
      samples.append(upcoming)
      upcoming = next()
    }
  }
}
