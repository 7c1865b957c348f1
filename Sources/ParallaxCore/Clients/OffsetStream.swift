import ParallaxMotion
import ParallaxProtocol

/// One client's offsets: it numbers them, and makes a frame only when something has changed.
struct OffsetStream {
  private(set) var tracker: OffsetTracker
  private var newest: Offset?
  private var sequence: UInt64 = 0
  private var time: Double = 0

  init(settings: MotionSettings) { tracker = OffsetTracker(settings: settings, paused: false) }

  var hasStarted: Bool { newest != nil }

  mutating func take(_ motions: [Motion]) {
    for motion in motions { tracker.update(motion) }
  }

  /// Changes the tracker. Before the first frame there is nothing to ease from, so it starts over.
  mutating func change(_ change: (inout OffsetTracker) -> Void) {
    change(&tracker)
    if !hasStarted { tracker = OffsetTracker(settings: tracker.settings, paused: tracker.isPaused) }
  }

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
