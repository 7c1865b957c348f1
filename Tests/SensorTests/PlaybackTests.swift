import ParallaxCore
import ParallaxMotion
import ParallaxPlayback
import ParallaxProtocol
import ParallaxSensors
import TestSupport
import Testing

extension PlaybackSource {
  /// A replay whose samples tell their row by the rate about x.
  fileprivate static func replaying(times: [Double]) throws -> PlaybackSource {
    let scratch = try Scratch()
    let rows = times.enumerated().map { "\($1),\($0),0,0,0,9.81,0\n" }
    let trace = try scratch.write("trace.csv", "\u{FEFF}t,gx,gy,gz,ax,ay,az\n" + rows.joined())
    return try withExtendedLifetime(scratch) { try PlaybackSource(replaying: trace) }
  }

  fileprivate func apply(_ demand: SensorDemand, at time: Double) {
    apply(demand, settings: SensorSettings(), at: time)
  }

  fileprivate func read(at time: Double) -> (snapshot: SensorSnapshot, samples: [Sample]) {
    var samples: [Sample] = []
    samples.reserveCapacity(64)
    return (read(at: time, into: &samples), samples)
  }

  /// The time and row of each sample that is due.
  fileprivate func rows(at time: Double) -> [[Double]] {
    read(at: time).samples.map { [$0.time, $0.rate?.x ?? .nan] }
  }
}

struct PlaybackTests {
  @Test func aReplayStartsWhenItIsOpenedAndLoops() throws {
    let source = try PlaybackSource.replaying(times: [1.7e9, 1.7e9 + 0.5, 1.7e9 + 1])
    #expect(source.rows(at: 99).isEmpty && source.read(at: 99).snapshot == SensorSnapshot())
    source.apply(.open, at: 100)
    #expect(source.rows(at: 100.75) == [[100, 0], [100.5, 1]])
    #expect(source.rows(at: 102) == [[101, 2], [101.5, 0], [102, 1]])
    #expect(!source.read(at: 102).snapshot.isReleased)
  }

  @Test func aGapIsCutToFiveSeconds() throws {
    let source = try PlaybackSource.replaying(times: [0, 1e9, 1e9 + 1])
    source.apply(.open, at: 0)
    #expect(source.rows(at: 6) == [[0, 0], [5, 1], [6, 2]])
  }

  @Test func itGoesOnFromNowHoweverOldTheTicksAre() throws {
    let source = try PlaybackSource.replaying(times: [0, 1, 2, 3])
    source.apply(.open, at: 5000)
    #expect(source.rows(at: 5001) == [[5000, 0], [5001, 1]])
    let first = source.read(at: 5001).snapshot.condition
    source.apply(SensorDemand(), at: 5001)
    #expect(source.rows(at: 8000).isEmpty && source.read(at: 8000).snapshot.isReleased)
    source.apply(.open, at: 9000)
    #expect(source.rows(at: 9001) == [[9000, 2], [9001, 3]])
    #expect(source.read(at: 9001).snapshot.condition != first, "it is a new session")
  }

  @Test func aNewPaceDoesNotDisturbIt() throws {
    let source = try PlaybackSource.replaying(times: [0, 1, 2])
    var demand = SensorDemand.open
    source.apply(demand, at: 0)
    let before = source.read(at: 0).snapshot
    demand.pace?.isResting = true
    source.apply(demand, at: 0.5)
    #expect(source.rows(at: 1) == [[1, 1]] && source.read(at: 1).snapshot == before)
  }

  @Test func samplesThatDoNotFitWaitForTheNextRead() throws {
    let source = try PlaybackSource.replaying(times: [0, 1])
    source.apply(.open, at: 0)
    let (first, second) = (source.rows(at: 1000), source.rows(at: 1000))
    #expect((64..<200).contains(first.count) && second.first?[0] == Double(first.count))
  }

  @Test func aSensorSetToNoneIsLeftOut() throws {
    let source = PlaybackSource(simulating: .sway)
    var settings = SensorSettings()
    settings.gyroscope = .unused
    source.apply(.open, settings: settings, at: 0)
    let early = try #require(source.read(at: 0.1).samples.last)
    #expect(early.rate == nil && early.acceleration != nil)

    settings.accelerometer = .unused
    source.apply(.open, settings: settings, at: 0.1)
    let (snapshot, samples) = source.read(at: 50)
    #expect(snapshot.condition == .missing && source.reports.fault != nil && samples.isEmpty)

    settings.gyroscope = .auto
    source.apply(.open, settings: settings, at: 60)
    let late = try #require(source.read(at: 60.1).samples.first)
    #expect(late.rate != nil && late.acceleration == nil && abs(late.time - 60) < 1e-9)
  }
}
