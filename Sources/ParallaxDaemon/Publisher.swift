import ParallaxLinux
import ParallaxProtocol
import ParallaxSensors
import ParallaxSystemd
import ParallaxText

/// Joins the subscribers, the policy and the engine: events in, the policy's decisions carried out.
final class Publisher {
  /// Seconds over which clients' events are gathered, so that a flood of them costs one pass.
  private static let gatheringTime: Double = 0.002

  let engine: MotionEngine
  private(set) var policy = Policy()
  private(set) var subscribers: [Subscriber] = []
  private(set) var configuration: Configuration
  /// Who asks for power saver, if anyone does.
  private(set) var powerSaverSource: String?
  /// Called after each pass, in which the sensors may have been released.
  var onSettled: () -> Void = {}

  private let review: Timer
  private var lastID = 0
  /// The most clients that there have been since memory was last given back.
  private var crowd = 0

  init(configuration: Configuration, source: any SampleSource, loop: EventLoop) throws(Errno) {
    self.configuration = configuration
    engine = try MotionEngine(source: source, loop: loop)
    review = try Timer(loop: loop, isUrgent: true)
    policy.gates.reduceMotion = configuration.settings.reduceMotion
    review.onFire = { [unowned self] in reconcile() }
    engine.onConditionChange = { [unowned self] in reconcile() }
    engine.onTick = { [unowned self] in publish(at: $0) }
    engine.onUnannouncedWake = { [unowned self] in wake() }
    // A playback is made before the config is read.
    if source.kind != .iio { reopenSensors() }
  }

  func add(_ connection: Connection) {
    lastID += 1
    let now = SystemClock.monotonic.now
    engine.source.lookForChanges()
    policy.gates.lacksSensor = engine.lacksSensor(at: now)
    policy.connect(lastID, user: connection.user, at: now)
    let subscriber = Subscriber(
      id: lastID, connection: connection, settings: configuration.settings, state: state(of: lastID)
    )
    subscribers.append(subscriber)
    connection.limitBacklog(framesPerSecond: configuration.settings.rate)
    connection.onRequest = { [unowned self, unowned subscriber] in handle($0, from: subscriber) }
    connection.onDrained = { [unowned subscriber] in subscriber.catchUp() }
    connection.onClose = { [unowned self, id = lastID] in
      subscribers.removeAll { $0.id == id }
      policy.disconnect(id)
      review.fire(within: Self.gatheringTime)
    }
    review.fire(within: Self.gatheringTime)
  }

  func apply(_ new: Configuration) {
    let (old, now) = (configuration.settings, SystemClock.monotonic.now)
    configuration = new
    policy.gates.reduceMotion = new.settings.reduceMotion
    if new.settings.sensors != old.sensors { reopenSensors() }
    for subscriber in subscribers {
      subscriber.apply(new.settings, at: now)
      subscriber.connection.limitBacklog(framesPerSecond: new.settings.rate)
    }
    engine.noteActivity(at: now)
    reconcile()
  }

  func setPowerSaver(source: String?) {
    powerSaverSource = source
    policy.gates.powerSaver = source != nil
    reconcile()
  }

  func setAsleep(_ isAsleep: Bool) {
    guard isAsleep != policy.gates.isAsleep else { return }
    policy.gates.isAsleep = isAsleep
    if !isAsleep { wake() }
    reconcile()
  }

  func reopenSensors() { engine.source.reopen(with: configuration.settings.sensors) }

  /// Closes every client, and with that the sensors.
  func closeAll() {
    for subscriber in subscribers { subscriber.connection.close() }
    reconcile()
  }

  func state(of id: Int) -> StreamState {
    policy.pauseReason(of: id).map(StreamState.paused) ?? .active(engine.source.kind)
  }

  private func handle(_ request: Request, from subscriber: Subscriber) {
    let (id, now) = (subscriber.id, SystemClock.monotonic.now)
    switch request {
    case .status: return subscriber.connection.send(status(for: subscriber))
    case .set(let assignments):
      subscriber.set(assignments, over: configuration.settings, at: now)
      policy.changeWishes(of: id) { $0.reducesMotion = subscriber.reducesMotion }
    case .recenter: subscriber.recenter(at: now)
    case .pause: policy.changeWishes(of: id) { $0.isPaused = true }
    case .resume: policy.changeWishes(of: id) { $0.isPaused = false }
    case .prefer(let isOn): policy.changeWishes(of: id) { $0.prefersReducedMotion = isOn }
    case .samples:
      guard [0, ThisProcess.user].contains(subscriber.connection.user) else {
        return subscriber.connection.send(
          Message.error("samples is only for root and the daemon's own user; use sudo"))
      }
      subscriber.wantsSamples = true
    }
    _ = subscriber.enter(state(of: id), at: now)
    if subscriber.needsTicks { engine.noteActivity(at: now) }
    review.fire(within: Self.gatheringTime)
  }

  /// Some sensors are dead after sleep until reopened, and the tablet may be held another way.
  private func wake() {
    reopenSensors()
    for subscriber in subscribers { subscriber.recenter(at: SystemClock.monotonic.now) }
  }

  /// Brings every subscriber, the sensors and the timers in line with the policy.
  private func reconcile() {
    let now = SystemClock.monotonic.now
    policy.gates.lacksSensor = engine.lacksSensor(at: now)
    let decision = policy.decide(at: now)
    var deadline = decision.deadline
    var hasChanged = false
    for subscriber in subscribers {
      let isNew = !subscriber.isAdmitted && policy.isAdmitted(subscriber.id, at: now)
      if isNew { subscriber.isAdmitted = true }
      if subscriber.enter(state(of: subscriber.id), at: now) || isNew { hasChanged = true }
      subscriber.centerIfPaused(at: now, orientation: engine.estimator.orientation)
      if let end = subscriber.pauseEnd { deadline = min(deadline ?? end, end) }
    }
    if hasChanged { engine.noteActivity(at: now) }
    engine.configure(
      isSourceOpen: decision.isSensorOpen, isTicking: subscribers.contains(where: \.needsTicks),
      rate: configuration.settings.rate, at: now)
    review.set(to: deadline)
    crowd = max(crowd, subscribers.count)
    if crowd >= 2 * subscribers.count + 8 {
      crowd = 0
      ThisProcess.trimMemory()
    }
    onSettled()
  }

  /// Allocates nothing while the stream just goes on.
  private func publish(at now: Double) {
    var (isBusy, needsTicks) = (false, false)
    var index = 0
    while index < subscribers.count {
      let subscriber = subscribers[index]
      index += 1
      guard subscriber.needsTicks else { continue }
      if subscriber.tick(at: now, engine: engine) { isBusy = true }
      if subscriber.wantsSamples || subscriber.isEasing(at: now) { isBusy = true }
      if subscriber.needsTicks { needsTicks = true }
    }
    if isBusy { engine.noteActivity(at: now) }
    if !needsTicks { reconcile() }
  }
}
