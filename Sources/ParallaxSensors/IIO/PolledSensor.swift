import ParallaxLinux
import ParallaxMotion

/// Polls one sensor, riding out a failed read and backing off from a lasting fault.
final class PolledSensor {
  /// Seconds of failed reads after which the sensor counts as faulty.
  private static let patience: Double = 0.25
  /// Seconds between tries of a faulty sensor.
  private static let retryInterval: Double = 1

  let sensor: OpenSensor
  private let mailbox: Locked<Mailbox>
  private var failingSince: Double?
  /// How many readings in a row have taken longer than a frame.
  private var slowReadings = 0
  /// In Hz.
  private var requestedRate: Double = 0
  private var lastTry = -Double.infinity

  /// Nil before the first reading and during a fault.
  private(set) var latest: Vector3?
  private(set) var fault: SensorFault?
  private(set) var readingCount = 0

  init(_ sensor: OpenSensor, mailbox: Locked<Mailbox>) {
    self.sensor = sensor
    self.mailbox = mailbox
  }

  /// Reads unless the last try was under `interval` seconds ago, and returns whether that gave a
  /// value. Throws the faults that only reopening can cure. Can block.
  @discardableResult
  func poll(unlessWithin interval: Double = 0) throws(SensorFault) -> Bool {
    let now = SystemClock.monotonic.now
    guard now - lastTry >= (fault == nil ? interval : Self.retryInterval) else { return false }
    lastTry = now
    do {
      latest = try sensor.read(timed: timedRead)
      (failingSince, fault) = (nil, nil)
      readingCount += 1
      slowReadings = SystemClock.monotonic.now - now > 0.04 ? slowReadings + 1 : 0
      return true
    } catch {
      guard case .unreadable = error else { throw error }
      let since = failingSince ?? now
      failingSince = since
      if latest == nil || now - since >= Self.patience { (latest, fault) = (nil, error) }
      return false
    }
  }

  /// Has the chip sample often enough for `rate` readings a second. Free unless that is news.
  func requestRate(_ rate: Double, setsTheBeat: Bool, undo: UndoLog) {
    let device = sensor.plan.device
    // Some drivers sleep up to four sample periods for each of the three axes.
    let need = setsTheBeat && slowReadings >= 3 && !device.isOnHub ? 12 * rate : rate
    guard need > requestedRate else { return }
    requestedRate = need
    // A chip whose buffer another program runs keeps that program's rate. A hub serves both.
    if device.isOnHub || !device.bufferIsOn { sensor.raiseRate(to: need, undo: undo) }
  }

  private func timedRead(_ attribute: IIOAttribute) throws(SensorFault) -> Double {
    let deadline = SystemClock.monotonic.now + SensorFault.stallTime
    mailbox.withLock { $0.stallDeadline = deadline }
    var value: Double = 0
    var failure: Errno?
    do { value = try attribute.number() } catch { failure = error }
    // A stalled hub ends by reporting zeros as a success. The deadline stays, to show the stall.
    let isInTime = mailbox.withLock { box in
      guard SystemClock.monotonic.now < deadline else { return false }
      box.expectProgress()
      return true
    }
    guard isInTime else { throw .stalled }
    guard let failure else { return value }
    throw sensor.isUnplugged ? .unplugged : .unreadable(failure)
  }
}
