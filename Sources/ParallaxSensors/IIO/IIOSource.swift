import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// The real sensors, as the daemon's thread sees them. `SensorThread` does the work.
package final class IIOSource: SampleSource {
  private let mailbox: Locked<Mailbox>
  private let outgoing: Doorbell
  private let incoming: Doorbell
  private var hasLoggedStall = false

  package init(settings: SensorSettings, undoFile: String) throws(Errno) {
    mailbox = Locked(Mailbox(settings: settings))
    outgoing = try Doorbell()
    incoming = try Doorbell()
    try startThread { [mailbox, outgoing, incoming] in
      let undo = UndoLog(file: undoFile)
      SensorThread(mailbox: mailbox, undo: undo, incoming: outgoing, outgoing: incoming).run()
    }
  }

  package var kind: MotionSource { .iio }
  package var doorbell: Doorbell? { incoming }

  package var report: JSON {
    let (gyroscope, accelerometer, fault) = mailbox.withLock {
      (
        $0.gyroscope, $0.accelerometer,
        $0.isStalled(at: SystemClock.monotonic.now) ? .stalled : $0.fault
      )
    }
    return [
      "gyroscope": gyroscope?.json ?? .null, "accelerometer": accelerometer?.json ?? .null,
      "fault": JSON(fault?.description),
    ]
  }

  package func condition(at now: Double) -> SourceCondition {
    let (condition, isStalled) = mailbox.withLock { box -> (SourceCondition, Bool) in
      if box.isStalled(at: now) { return (.missing, true) }
      // A sensor counts as missing until it has been seen to work.
      if box.conditionEdition == box.orders.edition || box.condition == .missing {
        return (box.condition, box.fault == .stalled)
      }
      return (.idle, false)
    }
    if isStalled && !hasLoggedStall { Log.warning(SensorFault.stalled.description) }
    if case .streaming = condition {
      hasLoggedStall = false
    } else if isStalled {
      hasLoggedStall = true
    }
    return condition
  }

  package var isReleased: Bool {
    mailbox.withLock { $0.orders.pace == nil && $0.conditionEdition == $0.orders.edition }
  }

  package func run(at pace: Pace) {
    order {
      if $0.pace == nil { $0.edition += 1 }
      $0.pace = pace
    }
  }

  package func stop() {
    order {
      if $0.pace != nil { $0.edition += 1 }
      $0.pace = nil
    }
  }

  package func reopen(with settings: SensorSettings) {
    order {
      $0.settings = settings
      $0.edition += 1
    }
  }

  package func lookForChanges() {
    let fingerprint = Files.fingerprint(ofFolder: DeviceFacts.folder)
    let hasChanged = mailbox.withLock { box in
      guard box.orders.pace == nil, box.fingerprint != fingerprint else { return false }
      // What was missing may be there now, and the survey will soon tell.
      (box.fingerprint, box.condition) = (fingerprint, .idle)
      return true
    }
    if hasChanged { order { $0.edition += 1 } }
  }

  package func collect(at now: Double, into samples: inout [Sample]) {
    mailbox.withLock { box in
      samples.append(contentsOf: box.polled)
      box.polled.removeAll(keepingCapacity: true)
      box.buffer?.drain(at: now, acceleration: box.acceleration, into: &samples)
    }
  }

  private func order(_ change: (inout Mailbox.Orders) -> Void) {
    let hasChanged = mailbox.withLock { box in
      let old = box.orders
      change(&box.orders)
      return box.orders != old
    }
    if hasChanged { outgoing.ring() }
  }
}
