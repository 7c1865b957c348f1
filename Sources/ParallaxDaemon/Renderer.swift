import ParallaxMotion
import ParallaxProtocol

/// Gives the lines that a subscriber would get for a trace, with trace time for a clock.
package struct Renderer {
  /// Across a gap in the trace, ticks stop after this many seconds: the next sample may be years on.
  private static let longestCoast: Double = 1

  /// The lines so far. Take them out whenever it suits.
  package var output: [UInt8] = []

  private let period: Double
  private let isPaused: Bool
  private var estimator = MotionEstimator()
  private var stream: OffsetStream
  /// Times are counted from `origin`, the first sample or the first after a gap.
  private var origin: Double?
  private var lastSample: Double = 0
  private var tickCount: Double = 1

  package init(settings: Settings) {
    let reason: PauseReason? =
      settings.reduceMotion ? .reduceMotion : settings.powerSaver == true ? .powerSaver : nil
    period = 1 / settings.rate
    isPaused = reason != nil
    stream = OffsetStream(settings: settings.motion, paused: isPaused)
    output.append(line: Message.hello(settings))
    output.append(line: Message.state(reason.map(StreamState.paused) ?? .active(.replay)))
  }

  package mutating func add(_ sample: Sample) {
    let elapsed = sample.time - (origin ?? sample.time)
    let coastEnd = lastSample + Self.longestCoast
    // A sample within a microsecond of a tick comes before it, whichever way it was rounded.
    tick(until: min(elapsed - 1e-6, coastEnd))
    if origin == nil || elapsed > coastEnd {
      (origin, lastSample, tickCount) = (sample.time, 0, 1)
    } else {
      lastSample = elapsed
    }
    if !isPaused, let motion = estimator.update(sample) { stream.tracker.update(motion) }
  }

  /// Even the shortest trace gives one offset.
  package mutating func finish() { tick(until: max(lastSample, period) + 1e-6) }

  private mutating func tick(until end: Double) {
    guard let origin else { return }
    while tickCount * period < end {
      if stream.tick(at: origin + tickCount * period, orientation: estimator.orientation) {
        stream.writeFrame(to: &output)
      }
      tickCount += 1
    }
  }
}
