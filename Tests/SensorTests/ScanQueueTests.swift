import ParallaxMotion
import ParallaxSensors
import Testing

private let (turn, gravity) = (Vector3(0.1, 0.2, 0.3), Vector3(0, 9.81, 0))

extension ScanQueue {
  /// For a 100 Hz gyroscope whose buffer starts at 10 s.
  fileprivate init(hasHysteresis: Bool = false) {
    self.init(rate: 100, hasHysteresis: hasHysteresis, capacity: 32, at: 10)
  }

  /// The device's clock is `ahead` of the monotonic one.
  fileprivate mutating func refill(_ stamps: [Double?], at now: Double, ahead: Double = 0) {
    for stamp in stamps { add(rate: turn, timestamp: stamp) }
    endRefill(begunAt: now, at: now, deviceTime: now + ahead)
  }

  fileprivate mutating func drain(at now: Double, hasFailed: Bool = false) -> [Sample] {
    var samples: [Sample] = []
    samples.reserveCapacity(1000)
    drain(at: now, acceleration: gravity, hasFailed: hasFailed, into: &samples)
    return samples
  }
}

extension [Sample] {
  /// Since the buffer started.
  fileprivate var milliseconds: [Double] { map { (($0.time - 10) * 1e5).rounded() / 100 } }
}

struct ScanQueueTests {
  @Test(arguments: [0.0, 7200])
  func timestampsMoveOntoTheMonotonicClock(ahead: Double) {
    var queue = ScanQueue()
    queue.refill([10.004, 10.014].map { $0 + ahead }, at: 10.02, ahead: ahead)
    queue.refill([10.024 + ahead], at: 10.03, ahead: ahead)
    let samples = queue.drain(at: 10.03)
    #expect(samples.milliseconds == [4, 14, 24])
    #expect(samples.allSatisfy { $0.rate == turn && $0.acceleration == gravity })
    #expect(queue.drain(at: 10.03).isEmpty)
  }

  @Test(arguments: [nil, 0, 9, 11, 1e9] as [Double?])
  func scansWithoutABelievableTimestampAreSpreadEvenly(stamp: Double?) {
    var queue = ScanQueue()
    queue.refill([stamp, stamp, stamp], at: 10.03)
    #expect(queue.drain(at: 10.03).milliseconds == [10, 20, 30])
  }

  @Test func timeAlwaysAdvancesAndKeepsUpWithTheClock() {
    var queue = ScanQueue()
    queue.refill([10.02, 10.02, 10.01, 10.06], at: 10.03)
    #expect(queue.drain(at: 10.03).milliseconds == [20, 20.01, 20.02, 30])
  }

  @Test(arguments: [false, true])
  func aSilenceHoldsTheRateOnlyWhileThatIsLikely(hasHysteresis: Bool) {
    var queue = ScanQueue(hasHysteresis: hasHysteresis)
    queue.refill([10.01], at: 10.01)
    #expect(queue.drain(at: 10.01).count == 1)
    #expect(queue.drain(at: 10.03).isEmpty)
    let standIn = queue.drain(at: 10.05)
    #expect(standIn.milliseconds == [37.5] && standIn.map(\.rate) == [turn])
    #expect(queue.drain(at: 10.12).map(\.rate) == [hasHysteresis ? turn : nil])
    #expect(queue.drain(at: 10.2, hasFailed: true).isEmpty)
  }

  @Test(arguments: [false, true])
  func aScanIsLateIfAnEarlierRefillShouldHaveFoundIt(hasTimestamps: Bool) {
    var queue = ScanQueue()
    queue.refill([], at: 10.105)
    queue.refill((1...12).map { hasTimestamps ? 10 + Double($0) / 100 : nil }, at: 10.12)
    #expect(queue.takeCounts() == (scans: 12, late: 5))
    #expect(queue.takeCounts() == (scans: 0, late: 0))
  }

  @Test func aRefillThatIsHeldUpMakesNoScanLate() {
    var queue = ScanQueue()
    queue.endRefill(begunAt: 10, at: 10.2, deviceTime: 10.2)
    queue.refill([10.01, 10.02], at: 10.21)
    #expect(queue.takeCounts() == (scans: 2, late: 0))
  }

  @Test func aFullQueueCountsWhatItCannotKeep() {
    var queue = ScanQueue()
    queue.refill(Array(repeating: nil, count: 500), at: 10.01)
    #expect(queue.isFull && queue.takeCounts().scans == 500)
    #expect((32..<100).contains(queue.drain(at: 10.01).count))
    #expect(!queue.isFull)
  }
}
