import ParallaxLinux
import ParallaxMotion
import ParallaxText

/// A gyroscope's running buffer. Only making and dropping it touch the sensor's bus, so either
/// thread may drain it. Not thread-safe: the `SensorOutlet`'s lock guards it.
final class GyroscopeBuffer {
  /// After this many seconds without a scan, the last rate is taken to hold.
  private static let silence: Double = 0.025
  /// Without hysteresis, a silence of this many seconds is a fault, and the rate is unknown.
  private static let longestHold: Double = 0.1
  /// A scan is late if it was this many seconds old at a refill that did not find it.
  private static let longestDelay: Double = 0.05
  /// Seconds. A timestamp that seems older is from another clock.
  private static let oldestScan: Double = 5

  private let buffer: IIOBuffer
  private let axes: (x: IIOChannel, y: IIOChannel, z: IIOChannel)
  private let timestamp: IIOChannel?
  private let clock: SystemClock
  private let conversion: Conversion
  private let hasHysteresis: Bool
  private var queue: [Sample] = []
  /// The monotonic time of the newest sample.
  private var newest: Double
  private var lastScan: Double
  private var lastRefill: Double
  /// In Hz; 0 if unknown.
  private let rate: Double
  private var counts = (scans: 0, late: 0)

  /// The last rate known, in rad/s.
  var latest = Vector3.zero
  private(set) var failure: Errno?

  /// `rate` is the sensor's sampling rate in Hz.
  init(_ sensor: OpenSensor, rate: Double, hasHysteresis: Bool, undo: UndoLog) throws(BufferProblem)
  {
    let facts = sensor.plan.device
    let channels = SensorKind.gyroscope.channelIDs.compactMap(sensor.device.channel)
    guard channels.count == 3 else { throw .refused(.invalid) }
    guard !facts.bufferIsOn else { throw .taken }
    axes = (channels[0], channels[1], channels[2])
    timestamp = sensor.device.channel("timestamp").flatMap { $0.isScannable ? $0 : nil }
    conversion = sensor.conversion
    self.hasHysteresis = hasHysteresis
    self.rate = rate
    switch try? sensor.device.attribute("current_timestamp_clock").text() {
    case "monotonic": clock = .monotonic
    case "boottime": clock = .boot
    default: clock = .realtime
    }

    let switches = ((try? Files.names(in: facts.path + "/scan_elements")) ?? [])
      .filter { $0.hasSuffix("_en") }.map { "scan_elements/" + $0 }
    undo.remember(switches + ["buffer/watermark", "buffer/length", "buffer/enable"], of: facts)
    do {
      // A hardware FIFO holds scans back until it has a refill's worth, so keep that to 10 ms.
      buffer = try IIOBuffer(
        device: sensor.device, channels: channels + (timestamp.map { [$0] } ?? []),
        scansPerRefill: Int(min(max(rate / 100, 1), 64)), refillsKept: 256)
    } catch {
      undo.restore(bufferOnly: true)
      throw .refused(error)
    }
    newest = SystemClock.monotonic.now
    (lastScan, lastRefill) = (newest, newest)
    queue.reserveCapacity(SensorOutlet.capacity)
  }

  /// Moves what the kernel has into the queue.
  func refill(at now: Double) {
    let first = queue.count
    do {
      var scans = try buffer.refill()
      while scans > 0 {
        enqueue(scans)
        scans = queue.count < queue.capacity ? try buffer.refill() : 0
      }
    } catch {
      failure = error
    }
    if queue.count > first { stamp(from: first) }
    lastRefill = now
  }

  /// How many scans have come since the last call, and how many of those were late.
  func takeCounts() -> (scans: Int, late: Int) {
    defer { counts = (0, 0) }
    return counts
  }

  func drain(at now: Double, acceleration: Vector3?, into samples: inout [Sample]) {
    refill(at: now)
    if queue.isEmpty && failure == nil && now - newest > Self.silence {
      // Date the stand-in sample a little early, so that a scan on its way still comes after it.
      newest = now - Self.silence / 2
      let holds = hasHysteresis || now - lastScan < Self.longestHold
      queue.append(Sample(time: newest, rate: holds ? latest : nil, acceleration: nil))
    }
    var index = 0
    while index < queue.count && samples.count < samples.capacity {
      queue[index].acceleration = acceleration
      samples.append(queue[index])
      index += 1
    }
    queue.removeAll(keepingCapacity: true)
  }

  private func enqueue(_ scans: Int) {
    var scan = 0
    while scan < scans && queue.count < queue.capacity {
      func value(_ channel: IIOChannel) -> Double {
        Double(buffer.value(of: channel, inScan: scan))
      }
      latest = conversion(Vector3(value(axes.x), value(axes.y), value(axes.z)))
      var time = Double.nan
      if let timestamp { time = value(timestamp) / 1e9 }
      queue.append(Sample(time: time, rate: latest, acceleration: nil))
      scan += 1
    }
    counts.scans += scans
  }

  /// Moves new scans onto the monotonic clock. Where the device's stamps are missing or cannot be
  /// right, as when a hub uses a clock of its own, they are spread evenly up to now. Counts the
  /// late ones, by their stamps or else by the sampling rate.
  private func stamp(from first: Int) {
    let now = SystemClock.monotonic.now
    lastScan = now
    let shift = now - clock.now
    let end = queue[queue.count - 1].time + shift
    let isPlausible = end > newest - 0.1 && end < now + 0.05
    let showsAge = end > now - Self.oldestScan && end < now + 0.05
    let period = rate > 0 ? 1 / rate : 0
    var index = first
    while index < queue.count {
      let taken =
        showsAge ? queue[index].time + shift : now - Double(queue.count - 1 - index) * period
      if taken < lastRefill - Self.longestDelay { counts.late += 1 }
      let even = newest + (now - newest) / Double(queue.count - index)
      newest = max(isPlausible ? min(queue[index].time + shift, now) : even, newest + 1e-5)
      queue[index].time = newest
      index += 1
    }
  }
}
