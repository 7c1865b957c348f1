import ParallaxMotion
import ParallaxPlayback

/// The ways in which samples reach the pipeline.
enum Feed: CaseIterable {
  /// Both sensors at 100 Hz, as in a trace.
  case full
  /// The gyroscope at 100 Hz, the accelerometer at 5 Hz.
  case buffered
  /// The gyroscope at 33 Hz, the accelerometer at 5 Hz; both slower while the tablet lies still.
  case polled
  case accelerometerOnly
  case gyroscopeOnly

  static let bothSensors: [Feed] = [.full, .buffered, .polled]
}

struct Frame {
  var time: Double
  var offset: Offset
  var isAtRest: Bool
  var velocity = Vector3.zero

  var isCentered: Bool { offset.x == 0 && offset.y == 0 && offset.z == 0 }
}

/// The pipeline with one client, ticking at 30 Hz on a fake clock.
struct Bench {
  var estimator = MotionEstimator()
  var tracker: OffsetTracker
  var frames: [Frame] = []
  private(set) var now = 0.0
  private var tickCount = 0
  private var hasSamples = false

  init(_ settings: MotionSettings = MotionSettings()) {
    tracker = OffsetTracker(settings: settings, paused: false)
  }

  var last: Offset {
    frames.last?.offset ?? Offset(x: .nan, y: .nan, z: .nan, orientation: .normal)
  }

  func frames(_ times: some RangeExpression<Double>) -> [Frame] {
    frames.filter { times.contains($0.time) }
  }

  mutating func feed(_ sample: Sample) {
    tick(until: sample.time)
    hasSamples = true
    estimator.offersComfort = tracker.settings.comfort
    if let motion = estimator.update(sample) { tracker.update(motion) }
  }

  mutating func tick(until time: Double) {
    while Double(tickCount) / 30 < time {
      let tick = Double(tickCount) / 30
      let offset = tracker.offset(at: tick, orientation: estimator.orientation)
      frames.append(
        Frame(time: tick, offset: offset, isAtRest: estimator.isAtRest, velocity: tracker.velocity))
      tickCount += 1
    }
    now = time
  }

  /// Feeds constant readings, as a fake sensor gives them.
  mutating func hold(
    rate: Vector3?, acceleration: Vector3? = .upright, for seconds: Double, period: Double = 0.01
  ) {
    let start = hasSamples ? now + period : now
    for index in 0..<Int((seconds / period).rounded()) {
      feed(Sample(time: start + Double(index) * period, rate: rate, acceleration: acceleration))
    }
  }

  /// Plays a script to its end. `alter` stands for a faulty sensor. `watch` gets the estimator
  /// and the time after each sample.
  mutating func play(
    _ text: String, through feed: Feed = .full, seed: UInt64 = 1, bias: Vector3 = .smallBias,
    noise: Double = 1, alter: (inout Sample) -> Void = { _ in },
    watch: (inout MotionEstimator, Double) -> Void = { _, _ in }
  ) throws {
    let script = try MotionScript(parsing: text)
    var tablet = SimulatedTablet(
      script: script, seed: seed, bias: bias, rateNoise: 0.0015 * noise,
      accelerationNoise: 0.02 * noise)
    var (nextRead, nextGravityRead) = (0, 0)
    var gravity: Vector3?
    for index in 0...Int((script.duration ?? 0) * 100) {
      var sample = tablet.next()
      guard index >= nextRead else { continue }
      if index >= nextGravityRead || estimator.gyroscopeIsStuck || estimator.gyroscopeIsSetAside {
        gravity = sample.acceleration
        nextGravityRead = index + (estimator.isAtRest ? 50 : 20)
      }
      switch feed {
      case .full: break
      case .buffered, .polled: sample.acceleration = gravity
      case .accelerometerOnly: sample.rate = nil
      case .gyroscopeOnly: sample.acceleration = nil
      }
      alter(&sample)
      self.feed(sample)
      watch(&estimator, sample.time)
      let isPolled = feed == .polled || feed == .accelerometerOnly
      nextRead = index + (isPolled ? (estimator.isAtRest ? 18 : 3) : 1)
    }
  }
}

extension Vector3 {
  static let upright = Vector3(0, 9.81, 0)
  static let smallBias = Vector3(0.004, -0.003, 0.002)
  /// 2.7°/s.
  static let largeBias = Vector3(2, -1.5, 1) * (2.7 * degree / Vector3(2, -1.5, 1).length)
}

extension [Frame] {
  var peakX: Double { map(\.offset.x).max() ?? .nan }
  var peakY: Double { map(\.offset.y).max() ?? .nan }
  /// The largest distance from the centre along x or y.
  var reach: Double { map { Swift.max(abs($0.offset.x), abs($0.offset.y)) }.max() ?? .nan }
  var allCentered: Bool { !isEmpty && allSatisfy(\.isCentered) }

  /// The largest change of x or y from one frame to the next.
  var largestStep: Double {
    zip(self, dropFirst())
      .map { Swift.max(abs($0.offset.x - $1.offset.x), abs($0.offset.y - $1.offset.y)) }.max()
      ?? .nan
  }
}

func settings(_ change: (inout MotionSettings) -> Void) -> MotionSettings {
  var settings = MotionSettings()
  change(&settings)
  return settings
}
