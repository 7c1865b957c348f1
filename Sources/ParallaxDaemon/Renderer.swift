import ParallaxMotion
import ParallaxProtocol
import ParallaxSensors

/// Gives the lines that a subscriber would get for a trace, with trace time for a clock.
package struct Renderer {
  /// Seconds into a gap. Between these, ticks stop once the offset is at the centre, since the next
  /// sample may be years on. The slowest decay takes about two minutes from the end of the range.
  private static let coast: ClosedRange<Double> = 1...300

  /// The lines so far. Take them out whenever it suits.
  package var output: [UInt8] = []

  private let period: Double
  private let isPaused: Bool
  private let sensors: SensorSettings
  private var estimator = MotionEstimator()
  private var stream: OffsetStream
  /// Times are counted from `origin`, the first sample.
  private var origin: Double?
  private var lastSample: Double = 0
  private var tickCount: Double = 1

  package init(settings: Settings) {
    let reason: PauseReason? =
      if settings.reduceMotion {
        .reduceMotion
      } else if settings.powerSaver == true {
        .powerSaver
      } else {
        settings.sensors.usesNoSensor ? .noSensor : nil
      }
    sensors = settings.sensors
    period = 1 / settings.rate
    isPaused = reason != nil
    stream = OffsetStream(settings: settings.motion, paused: isPaused)
    output.append(line: Message.hello(settings))
    output.append(line: Message.state(reason.map(StreamState.paused) ?? .active(.replay)))
  }

  /// Call this before the first sample.
  package mutating func start(from memory: EstimatorMemory) {
    estimator = MotionEstimator(memory: memory)
  }

  package mutating func add(_ sample: Sample) {
    let elapsed = sample.time - (origin ?? sample.time)
    // A sample within a microsecond of a tick comes before it, whichever way it was rounded.
    tick(until: elapsed - 1e-6)
    (origin, lastSample) = (origin ?? sample.time, elapsed)
    guard !isPaused, let motion = estimator.update(sensors.filter(sample)) else { return }
    stream.tracker.update(motion)
  }

  /// Even the shortest trace gives one offset.
  package mutating func finish() { tick(until: max(lastSample, period) + 1e-6) }

  private mutating func tick(until end: Double) {
    guard let origin else { return }
    while tickCount * period < end {
      let (time, silence) = (origin + tickCount * period, tickCount * period - lastSample)
      if stream.tick(at: time, orientation: estimator.orientation) {
        stream.writeFrame(to: &output)
      }
      tickCount += 1
      guard silence > Self.coast.lowerBound else { continue }
      let isSettled = stream.tracker.isCentered && !stream.tracker.isEasing(at: time)
      if isSettled || silence > Self.coast.upperBound {
        // The gap's last tick is kept, to bring the tracker up to date.
        tickCount = max(tickCount, (end / period).rounded(.up) - 1)
      }
    }
  }
}
