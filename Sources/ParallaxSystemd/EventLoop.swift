import CSystemd
import ParallaxLinux

/// The loop that runs every timer, descriptor and signal of one thread. Wraps `sd_event`.
package final class EventLoop {
  let pointer: OpaquePointer?
  private var signals: [EventSource] = []
  private var isStopped = false

  /// When to call `onBeat` once, on CLOCK_MONOTONIC. It is the timeout of the loop's wait, which
  /// saves the two system calls of a `Timer` but can be a millisecond late.
  package var nextBeat: Double?
  package var onBeat: () -> Void = {}

  package init() throws(Errno) {
    var pointer: OpaquePointer?
    try libraryCall(sd_event_new(&pointer))
    self.pointer = pointer
  }

  deinit { sd_event_unref(pointer) }

  /// Runs until `stop`.
  package func run() throws(Errno) {
    while !isStopped { try turn(until: nil) }
  }

  /// Runs until `isDone`, `stop`, or the end of `seconds`, and returns `isDone`.
  @discardableResult
  package func run(seconds: Double, until isDone: () -> Bool) throws(Errno) -> Bool {
    let deadline = SystemClock.monotonic.now + seconds
    while !isDone() && !isStopped && SystemClock.monotonic.now < deadline {
      try turn(until: deadline)
    }
    return isDone()
  }

  package func stop() { isStopped = true }

  /// Pings the service manager's watchdog, if the unit has one.
  package func feedWatchdog() { sd_event_set_watchdog(pointer, 1) }

  package func on(_ signal: Signal, handler: @escaping () -> Void) throws(Errno) {
    signal.block()
    let source = EventSource { _ in handler() }
    try libraryCall(
      sd_event_add_signal(
        pointer, &source.pointer, signal.rawValue,
        { _, _, context in EventSource.fire(context, events: 0) }, source.context))
    source.runFirst()
    signals.append(source)
  }

  /// Handles at most one event, and then the beat if it is due.
  private func turn(until deadline: Double?) throws(Errno) {
    let end = min(deadline ?? .infinity, nextBeat ?? .infinity)
    let timeout = end.isFinite ? microseconds(end - SystemClock.monotonic.now) : .max
    try libraryCall(sd_event_run(pointer, timeout))
    guard let due = nextBeat, SystemClock.monotonic.now >= due else { return }
    nextBeat = nil
    onBeat()
  }
}

/// Owns an `sd_event_source` and the closure that it calls.
final class EventSource {
  var pointer: OpaquePointer?
  var handler: (UInt32) -> Void

  init(handler: @escaping (UInt32) -> Void) { self.handler = handler }

  deinit { sd_event_source_disable_unref(pointer) }

  var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  static func fire(_ context: UnsafeMutableRawPointer?, events: UInt32) -> Int32 {
    guard let context else { return 0 }
    // The handler may drop the last other reference to its own source.
    let source = Unmanaged<EventSource>.fromOpaque(context).takeUnretainedValue()
    withExtendedLifetime(source) { source.handler(events) }
    return 0
  }

  func runFirst() {
    sd_event_source_set_priority(pointer, Int64(SD_EVENT_PRIORITY_IMPORTANT))
  }

  func setEnabled(_ mode: some BinaryInteger) { sd_event_source_set_enabled(pointer, Int32(mode)) }
}

func microseconds(_ seconds: Double) -> UInt64 {
  seconds > 0 ? UInt64(min(seconds * 1e6, 1e18).rounded(.up)) : 0
}
