import ParallaxCore
import Testing

@testable import ParallaxSensors

extension SensorDemand {
  /// Open, at 30 ticks a second that began at time 0.
  static var open: SensorDemand {
    var demand = SensorDemand()
    demand.pace = Pace(ticks: Cadence(anchor: 0, period: 1.0 / 30))
    return demand
  }
}

extension OrderTracker {
  /// What the thread says once it has carried out the orders so far.
  fileprivate func answer(_ condition: SensorSnapshot.Condition) -> SensorNews {
    SensorNews(condition: condition, generation: generation)
  }
}

struct OrderTrackerTests {
  private let streaming = SensorSnapshot.Condition.streaming(session: 1, sensors: 1, isPolled: true)

  @Test func aNewPaceKeepsTheSensorsOpenAndAllElseReopensThem() {
    var (tracker, demand) = (OrderTracker(), SensorDemand.open)
    func reopens() -> Bool {
      let before = tracker.generation
      tracker.apply(demand)
      #expect(tracker.pace == demand.pace)
      return tracker.generation != before
    }
    #expect(reopens())
    demand.pace?.isResting = true
    #expect(!reopens())
    demand.generation += 1
    #expect(reopens())
    #expect(!reopens())
    demand.pace = nil
    #expect(reopens())
  }

  @Test func sensorsAreReleasedOnlyOnceTheThreadHasCaughtUp() {
    var tracker = OrderTracker()
    let closed = tracker.answer(.idle)
    #expect(tracker.snapshot(from: closed, at: 0).isReleased)
    tracker.apply(.open)
    let open = tracker.answer(streaming)
    #expect(!tracker.snapshot(from: open, at: 0).isReleased)
    tracker.apply(SensorDemand())
    for stale in [closed, open] { #expect(!tracker.snapshot(from: stale, at: 0).isReleased) }
    #expect(tracker.snapshot(from: tracker.answer(.idle), at: 0).isReleased)
  }

  @Test func aSessionEndsWithTheOrderToReopen() {
    var tracker = OrderTracker()
    tracker.apply(.open)
    let news = tracker.answer(streaming)
    #expect(tracker.snapshot(from: news, at: 0).condition == streaming)
    tracker.reopen()
    #expect(tracker.snapshot(from: news, at: 0).condition == .idle)
  }

  @Test func aMissingSensorStaysMissingUnlessTheDevicesHaveChanged() {
    var tracker = OrderTracker()
    let news = tracker.answer(.missing)
    tracker.apply(.open)
    #expect(tracker.snapshot(from: news, at: 0).condition == .missing)
    tracker.survey(outdating: news)
    #expect(tracker.snapshot(from: news, at: 0).condition == .idle)
    let again = tracker.answer(.missing)
    tracker.reopen()
    #expect(tracker.snapshot(from: again, at: 0).condition == .missing)
  }

  @Test func aCallThatOutlastsItsDeadlineIsAMissingSensorWhateverTheOrders() {
    var tracker = OrderTracker()
    tracker.apply(.open)
    var news = tracker.answer(streaming)
    news.stallDeadline = 5
    #expect(tracker.snapshot(from: news, at: 5).condition == streaming)
    for demand in [.open, SensorDemand()] {
      tracker.apply(demand)
      let snapshot = tracker.snapshot(from: news, at: 5.01)
      #expect(snapshot.condition == .missing && !snapshot.isReleased)
    }
  }

  @Test func aStallIsNotedOnceUntilSamplesComeAgain() {
    var tracker = OrderTracker()
    tracker.apply(.open)
    let working = tracker.answer(streaming)
    var (stuck, returned) = (working, tracker.answer(.missing))
    (stuck.stallDeadline, returned.fault) = (5, .stalled)
    let history = [
      working, stuck, stuck, returned, tracker.answer(.idle), stuck, working, returned, stuck,
    ]
    let noted = history.indices.filter { tracker.noteStall(in: history[$0], at: 6) }
    #expect(noted == [1, 7])
  }
}
