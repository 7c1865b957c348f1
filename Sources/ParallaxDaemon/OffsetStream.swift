import ParallaxMotion
import ParallaxProtocol

/// One subscriber's offsets: it numbers them, and makes a frame only when something has changed.
struct OffsetStream {
  var tracker: OffsetTracker
  private var newest: Offset?
  private var sequence: UInt64 = 0
  private var time: Double = 0

  init(settings: MotionSettings, paused: Bool) {
    tracker = OffsetTracker(settings: settings, paused: paused)
  }

  var hasStarted: Bool { newest != nil }

  /// Returns whether there is a new frame.
  mutating func tick(at time: Double, orientation: Orientation) -> Bool {
    let offset = tracker.offset(at: time, orientation: orientation)
    guard offset != newest else { return false }
    newest = offset
    sequence += 1
    self.time = time
    return true
  }

  func writeFrame(to bytes: inout [UInt8]) {
    if let newest { bytes.append(offset: newest, sequence: sequence, time: time) }
  }
}
