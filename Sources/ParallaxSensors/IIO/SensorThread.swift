import ParallaxLinux
import ParallaxSystemd

/// Does all that can block on a sensor, so that the socket never waits: it follows the mailbox's
/// orders, and reopens the sensors after any fault.
final class SensorThread {
  /// Seconds between tries while there is no sensor, and between looks for a new device.
  private static let retryInterval: Double = 1
  /// After this many tries, a machine without sensors leaves it to udev to report one.
  private static let triesBeforeHotplug = 10

  private let mailbox: Locked<Mailbox>
  private let undo: UndoLog
  private let incoming: Doorbell
  private let outgoing: Doorbell
  private var log = SensorLog()
  /// Tell one opening from the next, and one choice of sensors from the next.
  private var counts = (session: 0, sensors: 0)
  private var lastOpened: SensorPlan?
  /// Holds for the devices of `lastFingerprint`.
  private var bufferRetry = BufferRetry()
  private var lastFingerprint: UInt64 = 0

  init(mailbox: Locked<Mailbox>, undo: UndoLog, incoming: Doorbell, outgoing: Doorbell) {
    self.mailbox = mailbox
    self.undo = undo
    self.incoming = incoming
    self.outgoing = outgoing
  }

  func run() -> Never {
    undo.recover()
    var failures = 0
    while true {
      incoming.clear()
      let orders = mailbox.withLock { $0.orders }
      do {
        if orders.pace == nil {
          report(try survey(orders).plan.sensors.isEmpty ? .missing : .idle, for: orders)
          failures = 0
          waitForNewEdition(than: orders, seconds: nil)
        } else {
          try stream(orders)
        }
      } catch {
        fail(error, for: orders)
        failures = error == .absent ? failures + 1 : 0
        let retries = orders.pace != nil && !(failures > Self.triesBeforeHotplug && Udev.isRunning)
        waitForNewEdition(than: orders, seconds: retries ? Self.retryInterval : nil)
      }
    }
  }

  /// Returns when the orders or the devices have changed.
  private func stream(_ orders: Mailbox.Orders) throws(SensorFault) {
    let isRecovering = mailbox.withLock {
      $0.expectProgress()
      return $0.fault != nil
    }
    let (sensors, unopened) = try open(orders)
    let session = SensorSession(sensors: sensors, retry: bufferRetry, mailbox: mailbox, undo: undo)
    defer {
      mailbox.withLock { $0.expectProgress() }
      bufferRetry = session.bufferRetry ?? bufferRetry
      session.close()
    }
    let fingerprint = mailbox.withLock { $0.fingerprint }
    var nextLook = SystemClock.monotonic.now + Self.retryInterval
    while true {
      let current = mailbox.withLock {
        $0.expectProgress()
        return $0.orders
      }
      guard current.edition == orders.edition, let pace = current.pace else { return }
      do {
        let completesTick = try session.read(at: pace)
        if isRecovering && !session.hasReadings {
          report(.missing, for: orders)
        } else {
          announce(session, for: orders, ringing: completesTick)
        }
      } catch {
        fail(error, for: orders)  // Ahead of closing, which can take long.
        throw error
      }

      let now = SystemClock.monotonic.now
      // The two halves of a pair can appear seconds apart, and udev may not be there to tell.
      if now >= nextLook && !session.hasBothSensors {
        guard Files.fingerprint(ofFolder: DeviceFacts.folder) == fingerprint,
          unopened.flatMap({ try? OpenSensor($0.plan, on: $0.device) }) == nil
        else { return }
        nextLook = now + Self.retryInterval
      }
      incoming.wait(seconds: session.nextReading(after: now, at: pace) - now)
    }
  }

  private func announce(_ session: SensorSession, for orders: Mailbox.Orders, ringing: Bool) {
    let hasNews = session.publishStatus()
    let condition = SourceCondition.streaming(
      session: counts.session, sensors: counts.sensors, isPolled: session.isPolled)
    report(condition, for: orders, ringing: ringing)
    guard hasNews else { return }
    log.note(working: mailbox.withLock { $0.gyroscope })
    log.note(working: mailbox.withLock { $0.accelerometer })
    ThisProcess.trimMemory()  // libiio needs far more to open a sensor than to read it.
  }

  private func survey(_ orders: Mailbox.Orders) throws(SensorFault)
    -> (plan: SensorPlan, devices: [IIODevice])
  {
    let fingerprint = Files.fingerprint(ofFolder: DeviceFacts.folder)
    let devices: [IIODevice]
    do { devices = try IIOContext()?.devices ?? [] } catch { throw .unreadable(error) }
    let plan = SensorPlan(devices: DeviceFacts.survey(devices), settings: orders.settings)
    log.note(plan)
    if fingerprint != lastFingerprint {
      (bufferRetry, lastFingerprint) = (BufferRetry(), fingerprint)
    }
    mailbox.withLock {
      $0.fingerprint = fingerprint
      $0.gyroscope = plan.gyroscope.map { SensorStatus(plan: $0) }
      $0.accelerometer = plan.accelerometer.map { SensorStatus(plan: $0) }
      $0.fault = plan.sensors.isEmpty ? .absent : orders.pace == nil ? nil : $0.fault
    }
    if plan.sensors.isEmpty { log.note(.absent) }
    return (plan, devices)
  }

  /// Opens what it can. One sensor is enough to go on with.
  private func open(_ orders: Mailbox.Orders) throws(SensorFault)
    -> (sensors: [OpenSensor], unopened: (plan: SensorPlan.Sensor, device: IIODevice)?)
  {
    let (plan, devices) = try survey(orders)
    var sensors: [OpenSensor] = []
    var unopened: (plan: SensorPlan.Sensor, device: IIODevice)?
    var fault = SensorFault.absent
    for sensor in plan.sensors {
      guard let device = devices.first(where: { $0.id == sensor.device.id }) else { continue }
      do {
        sensors.append(try OpenSensor(sensor, on: device))
      } catch {
        (unopened, fault) = ((sensor, device), .unreadable(error))
        mailbox.withLock {
          if sensor.kind == .gyroscope {
            $0.gyroscope?.fault = fault
          } else {
            $0.accelerometer?.fault = fault
          }
        }
      }
    }
    guard !sensors.isEmpty else { throw fault }
    // A device that is back under another number has the bias that it had.
    let isSame = plan.sensors.elementsEqual(lastOpened?.sensors ?? []) {
      $0.device.name == $1.device.name && $0.mounting.matrix == $1.mounting.matrix
    }
    counts = (counts.session + 1, counts.sensors + (isSame ? 0 : 1))
    lastOpened = plan
    mailbox.withLock { $0.polled.removeAll(keepingCapacity: true) }
    return (sensors, unopened)
  }

  private func fail(_ fault: SensorFault, for orders: Mailbox.Orders) {
    log.note(fault)
    mailbox.withLock { $0.fault = fault }
    report(.missing, for: orders)
  }

  private func report(
    _ condition: SourceCondition, for orders: Mailbox.Orders, ringing: Bool = false
  ) {
    let isNews = mailbox.withLock { box in
      defer {
        (box.condition, box.conditionEdition, box.stallDeadline) = (condition, orders.edition, nil)
        if condition != .missing { box.fault = nil }
      }
      // The daemon's thread may have taken slow work for a stall, and stopped its ticks.
      return box.condition != condition || box.conditionEdition != orders.edition
        || box.isStalled(at: SystemClock.monotonic.now)
    }
    if isNews || ringing { outgoing.ring() }
  }

  private func waitForNewEdition(than orders: Mailbox.Orders, seconds: Double?) {
    ThisProcess.trimMemory()  // What a survey took, or clients that have gone.
    let deadline = seconds.map { SystemClock.monotonic.now + $0 }
    while mailbox.withLock({ $0.orders.edition }) == orders.edition,
      incoming.wait(seconds: deadline.map { $0 - SystemClock.monotonic.now }) || deadline == nil
    {}
  }
}
