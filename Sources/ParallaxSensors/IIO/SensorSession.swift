import ParallaxLinux
import ParallaxMotion

/// The sensors from opening to closing. It lives on the sensor thread, and every method can block.
final class SensorSession {
  /// In Hz: what a buffer aims for, and the least at which the leading sensor is polled.
  private static let bufferedRate: Double = 100
  private static let polledRate: Double = 30
  /// Seconds between readings of an accelerometer that only helps a gyroscope.
  private static let helperInterval = (moving: 0.2, resting: 0.5)
  /// Seconds over which rates are measured.
  private static let window: Double = 0.5

  private let mailbox: Locked<Mailbox>
  private let undo: UndoLog
  private let gyroscope: PolledSensor?
  private let accelerometer: PolledSensor?
  /// Nil unless the gyroscope is read through its buffer.
  private var health: BufferHealth?
  private var hysteresis: Double = 0
  private var bufferProblem: BufferProblem?
  private var windowStart = (time: 0.0, gyroscope: 0, accelerometer: 0)
  private var nextTick = -Double.infinity
  private var published: (isPolled: Bool, gyroscope: SensorFault?, accelerometer: SensorFault?)?

  init(sensors: [OpenSensor], mailbox: Locked<Mailbox>, undo: UndoLog) {
    self.mailbox = mailbox
    self.undo = undo
    func polled(_ kind: SensorKind) -> PolledSensor? {
      sensors.first { $0.plan.kind == kind }.map { PolledSensor($0, mailbox: mailbox) }
    }
    gyroscope = polled(.gyroscope)
    accelerometer = polled(.accelerometer)
    if let sensor = gyroscope?.sensor, sensor.plan.device.mayBeBuffered {
      do { try startBuffer(of: sensor) } catch { bufferProblem = error }
    }
    windowStart.time = SystemClock.monotonic.now
  }

  var isPolled: Bool { health == nil }
  var hasBothSensors: Bool { gyroscope != nil && accelerometer != nil }

  /// Takes the readings that are due, and returns whether they complete a tick.
  func read(at pace: Pace) throws(SensorFault) -> Bool {
    let start = SystemClock.monotonic.now
    let hasGyroscope = gyroscope != nil && (!isPolled || gyroscope?.fault == nil)
    let gravityLeads = !hasGyroscope || pace.followsGravity
    raiseRates(to: max(Self.polledRate, 1 / pace.period), gravityLeads: gravityLeads)

    // A little short, since the wake-ups that it is counted between are not exact.
    let interval = gravityLeads ? 0 : helperInterval(pace) - 0.02
    var isFresh = try accelerometer?.poll(unlessWithin: interval) == true && gravityLeads
    if isPolled, try gyroscope?.poll() == true { isFresh = true }
    if isPolled, gyroscope?.latest == nil, accelerometer?.latest == nil {
      throw gyroscope?.fault ?? accelerometer?.fault ?? .absent
    }

    let now = SystemClock.monotonic.now
    let sample = Sample(time: now, rate: gyroscope?.latest, acceleration: accelerometer?.latest)
    mailbox.withLock {
      $0.acceleration = sample.acceleration
      if isPolled && isFresh && $0.polled.count < Mailbox.capacity { $0.polled.append(sample) }
    }
    if now - windowStart.time >= Self.window - 0.02 { try review(at: now) }
    defer { nextTick = pace.tick(after: now) }
    return isPolled && (now >= nextTick || now >= pace.tick(after: start) || pace.isResting)
  }

  /// When `read` should be called again.
  func nextReading(after now: Double, at pace: Pace) -> Double {
    guard isPolled || pace.followsGravity else { return now + helperInterval(pace) }
    // A low frame rate must not thin out the samples that tilt is summed from.
    let parts = pace.isResting ? 1 : (pace.period * Self.polledRate - 1e-6).rounded(.up)
    return pace.tick(after: now, parts: parts)
  }

  /// Copies how each sensor is doing into the mailbox, and returns whether there was any news.
  func publishStatus() -> Bool {
    let status = (isPolled, gyroscope?.fault, accelerometer?.fault)
    if let published, published == status { return false }
    published = status
    mailbox.withLock {
      $0.gyroscope?.method = isPolled ? .polled : .buffered
      $0.gyroscope?.bufferProblem = bufferProblem
      $0.gyroscope?.fault = isPolled ? gyroscope?.fault : nil
      $0.accelerometer?.method = .polled
      $0.accelerometer?.fault = accelerometer?.fault
    }
    return true
  }

  func close() {
    stopBuffer()
    undo.restore()
  }

  private func helperInterval(_ pace: Pace) -> Double {
    pace.isResting ? Self.helperInterval.resting : Self.helperInterval.moving
  }

  private func raiseRates(to rate: Double, gravityLeads: Bool) {
    if isPolled { gyroscope?.requestRate(rate, setsTheBeat: true, undo: undo) }
    // A hub answers a helper at once from its last report, where a chip may wait for new samples.
    let isHubsHelper = !gravityLeads && accelerometer?.sensor.plan.device.isOnHub == true
    accelerometer?.requestRate(isHubsHelper ? 10 : rate, setsTheBeat: isPolled, undo: undo)
  }

  private func startBuffer(of sensor: OpenSensor) throws(BufferProblem) {
    guard sensor.plan.device.bufferIsPermitted else { throw .forbidden }
    guard !sensor.plan.device.bufferIsOn else { throw .taken }
    let rate = sensor.raiseRate(to: Self.bufferedRate, undo: undo) ?? 0
    guard rate == 0 || rate >= BufferHealth.lowestUsefulRate else { throw .starved }
    let buffer = try GyroscopeBuffer(sensor, rate: rate, undo: undo)
    hysteresis = sensor.hysteresis
    health = BufferHealth(hasHysteresis: hysteresis > 0)
    mailbox.withLock { $0.buffer = buffer }
  }

  private func stopBuffer() {
    health = nil
    // Dropped out here, because stopping it can block.
    let buffer = mailbox.withLock { box in
      defer { box.buffer = nil }
      return box.buffer
    }
    withExtendedLifetime(buffer) {}
  }

  /// Measures the rates of the window that ends now, and gives up a buffer that does not deliver.
  private func review(at now: Double) throws(SensorFault) {
    let (scans, held, failure) = mailbox.withLock {
      $0.buffer?.refill()
      return ($0.buffer?.scanCount, $0.buffer?.latest, $0.buffer?.failure)
    }
    if let failure { throw failure == .noSuchDevice ? .unplugged : .unreadable(failure) }
    let counts = (scans ?? gyroscope?.readingCount ?? 0, accelerometer?.readingCount ?? 0)
    let rate = Double(counts.0 - windowStart.gyroscope) / (now - windowStart.time)
    mailbox.withLock {
      $0.gyroscope?.rate = rate
      $0.accelerometer?.rate =
        Double(counts.1 - windowStart.accelerometer) / (now - windowStart.time)
    }
    windowStart = (now, counts.0, counts.1)

    var verdict = health?.judge(rate: rate)
    if verdict == .probe, let held, try gyroscope?.poll() == true, let probed = gyroscope?.latest {
      mailbox.withLock { $0.buffer?.latest = probed }
      // The 0.05 rad/s leaves room for noise.
      verdict = health?.probed(missedChange: (probed - held).length > 2 * hysteresis + 0.05)
    }
    if verdict == .abandon, gyroscope?.sensor.plan.device.pollable.contains(.gyroscope) == true {
      stopBuffer()
      undo.restore(bufferOnly: true)
      bufferProblem = .starved
      windowStart.gyroscope = gyroscope?.readingCount ?? 0
    }
  }
}
