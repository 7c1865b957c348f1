import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol
import ParallaxSensors
import ParallaxSystemd

/// Keeps the beat: on each tick it takes the source's samples through the shared estimator.
final class MotionEngine {
  /// Seconds between ticks while the tablet lies still: few wake-ups, yet a pick-up shows in 0.25.
  private static let restingPeriod: Double = 0.18
  /// Seconds without motion or a new frame before the ticks slow down.
  private static let restDelay: Double = 2

  let source: any SampleSource
  private(set) var estimator: MotionEstimator
  /// What the current tick has brought.
  private(set) var samples: [Sample] = []
  private(set) var motions: [Motion] = []
  /// Whether a sample has come since the sensors were opened.
  private(set) var hasSamples = false

  var onTick: (_ time: Double) -> Void = { _ in }
  var onConditionChange: () -> Void = {}
  /// The machine has slept without a word from logind.
  var onUnannouncedWake: () -> Void = {}

  private let loop: EventLoop
  private var doorbellWatch: DescriptorWatch?
  private var condition = SourceCondition.idle
  private var opened: (session: Int, sensors: Int)?
  private var isSourceOpen = false
  private var framePeriod: Double = 1
  /// Nil while no tick is needed.
  private var pace: Pace?
  private var nextTick: Double = 0
  private var lastActivity: Double = 0
  private var timeAsleep: Double = 0

  init(source: any SampleSource, loop: EventLoop) throws(Errno) {
    self.source = source
    self.loop = loop
    estimator = MotionEstimator(memory: source.memory)
    samples.reserveCapacity(4096)
    motions.reserveCapacity(samples.capacity)
    loop.onBeat = { [unowned self] in tick() }
    guard let doorbell = source.doorbell else { return }
    doorbellWatch = try DescriptorWatch(doorbell.descriptor, loop: loop, isUrgent: true)
    doorbellWatch?.onReady = { [unowned self] _ in
      doorbell.clear()
      let now = SystemClock.monotonic.now
      if readCondition(at: now) || !isSourceOpen { onConditionChange() }
      if pace != nil && isPolled && (now >= nextTick || !hasSamples) { tick() }
    }
  }

  deinit { loop.nextBeat = nil }

  /// Looks afresh. A change seen here is the caller's to act on: `onConditionChange` is not called.
  func lacksSensor(at now: Double) -> Bool {
    _ = readCondition(at: now)
    return condition == .missing
  }

  /// Opens or closes the source, and starts or stops the ticks.
  func configure(isSourceOpen: Bool, isTicking: Bool, rate: Double, at now: Double) {
    if isSourceOpen && !self.isSourceOpen { timeAsleep = Self.measureTimeAsleep() }
    self.isSourceOpen = isSourceOpen
    if isTicking && (pace == nil || framePeriod != 1 / rate) {
      framePeriod = 1 / rate
      lastActivity = now
      beat(from: now, period: framePeriod)
    } else if !isTicking {
      pace = nil
      loop.nextBeat = nil
    }
    if isSourceOpen {
      // Without ticks, the source only looks for its sensor.
      source.run(at: pace ?? Pace(anchor: 0, period: 1 / rate))
    } else {
      source.stop()
      hasSamples = false
    }
  }

  /// Keeps the ticks at full rate, or brings them back to it, because something is changing.
  func noteActivity(at now: Double) {
    lastActivity = now
    if pace?.isResting == true { beat(from: now, period: framePeriod) }
  }

  private var isPolled: Bool {
    if case .streaming(_, _, let isPolled) = condition { isPolled } else { false }
  }

  private func tick() {
    let now = SystemClock.monotonic.now
    if readCondition(at: now) { onConditionChange() }
    samples.removeAll(keepingCapacity: true)
    motions.removeAll(keepingCapacity: true)
    if isSourceOpen, case .streaming = condition { takeSamples(at: now) }
    if !estimator.isAtRest { noteActivity(at: now) }
    onTick(now)

    guard let current = pace else { return }
    if !current.isResting && now - lastActivity > Self.restDelay {
      beat(from: now, period: max(Self.restingPeriod, framePeriod), isResting: true)
    } else if current.followsGravity != estimator.gyroscopeIsStuck {
      beat(from: current.anchor, period: current.period, isResting: current.isResting)
    }
    scheduleTick(after: now)
  }

  private func takeSamples(at now: Double) {
    let asleep = Self.measureTimeAsleep()
    defer { timeAsleep = asleep }
    guard asleep - timeAsleep < 0.5 else { return onUnannouncedWake() }
    source.collect(at: now, into: &samples)
    var index = 0
    while index < samples.count {
      if let motion = estimator.update(samples[index]) { motions.append(motion) }
      index += 1
    }
    hasSamples = hasSamples || !samples.isEmpty
  }

  /// Returns whether it has changed.
  private func readCondition(at now: Double) -> Bool {
    let old = condition
    condition = source.condition(at: now)
    if case .streaming(let session, let sensors, _) = condition, session != opened?.session {
      if let opened, opened.sensors != sensors { estimator.forgetSensor() }
      estimator.restart()
      opened = (session, sensors)
      hasSamples = false
    }
    return condition != old
  }

  private func beat(from anchor: Double, period: Double, isResting: Bool = false) {
    var new = Pace(anchor: anchor, period: period)
    new.isResting = isResting
    new.followsGravity = estimator.gyroscopeIsStuck
    pace = new
    if isSourceOpen { source.run(at: new) }
    scheduleTick(after: anchor)
  }

  /// A source that polls rings as soon as it has read, so the beat is only there in case it is late.
  private func scheduleTick(after time: Double) {
    guard let pace else { return }
    nextTick = pace.tick(after: time)
    loop.nextBeat = nextTick + (isPolled ? 0.9 * pace.period : 0)
  }

  private static func measureTimeAsleep() -> Double {
    // In this order, being descheduled between the two cannot look like sleep.
    let boot = SystemClock.boot.now
    return boot - SystemClock.monotonic.now
  }
}
