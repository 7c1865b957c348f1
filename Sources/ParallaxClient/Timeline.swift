/// The last few frames, joined by straight lines, to be read at any time.
struct Timeline {
  /// Seconds between the daemon's frames.
  var interval = 1.0 / 30
  private var frames: [Offset] = []
  /// The furthest ahead of the clock, in seconds, that the app has drawn.
  private var lead = 0.0

  /// Seconds allowed for a frame to get here from the daemon's tick.
  private static let transit = 0.004
  /// Three refreshes at 60 Hz.
  private static let longestLead = 0.05
  private static let capacity = 16

  /// How far the picture runs behind its time, so that the frame ahead of it has always come.
  var delay: Double { interval + Self.transit + lead }

  /// An app that draws for the next refresh asks about the future. The delay grows once to cover
  /// that, and then stays, since a delay that varied would itself be a stutter.
  mutating func expect(lead wanted: Double) {
    if wanted > lead && wanted <= Self.longestLead { lead = wanted }
  }

  /// Adds a frame that is reached over `duration` seconds, by default one frame's time.
  mutating func append(_ frame: Offset, over duration: Double? = nil) {
    let start = frame.time - (duration ?? interval)
    // The daemon is silent while nothing changes, so after a gap the move starts only now.
    if let last = frames.last, last.time < start - interval / 2 || last.time >= frame.time,
      var held = value(at: start)
    {
      held.time = start
      frames.removeAll { $0.time >= start }
      frames.append(held)
    }
    frames.append(frame)
    frames.removeFirst(max(0, frames.count - Self.capacity))
  }

  /// What to show at `time`, or nil before the first frame.
  func shown(at time: Double) -> Offset? { value(at: time - delay) }

  /// Whether what is shown will still change after `time`, even if no frame comes.
  func isMoving(at time: Double) -> Bool {
    guard let last = frames.last, let now = shown(at: time) else { return false }
    let ahead = [now] + frames.filter { $0.time > time - delay }
    return ahead.contains { ($0.x, $0.y, $0.z) != (last.x, last.y, last.z) }
  }

  private func value(at time: Double) -> Offset? {
    guard let next = frames.firstIndex(where: { $0.time > time }) else { return frames.last }
    guard next > 0 else { return frames.first }
    let (from, to) = (frames[next - 1], frames[next])
    let share = (time - from.time) / (to.time - from.time)
    return Offset(
      x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share,
      z: from.z + (to.z - from.z) * share)
  }
}
