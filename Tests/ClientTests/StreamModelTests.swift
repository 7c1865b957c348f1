import ParallaxText
import Testing

@testable import ParallaxClient

private let tick = 1.0 / 30

extension StreamModel {
  fileprivate mutating func receive(line: String) {
    receive(JSON(parsing: Array(line.utf8)) ?? .null)
  }

  fileprivate mutating func receive(x: Double, at time: Double) {
    receive(["type": "offset", "t": .number(time), "x": .number(x), "y": .number(-x)])
  }
}

@Suite struct StreamModelTests {
  @Test func nothingIsPublishedBeforeAConnectionsFirstOffset() {
    var model = StreamModel()
    model.disconnect(at: 1)
    model.receive(line: #"{"type":"hello","settings":{"range":[-5,5],"scale":1.2}}"#)
    model.receive(line: #"{"type":"state","state":"active","source":"iio"}"#)
    model.receive(
      line: #"{"type":"settings","settings":{"range":[-2,40],"scale":1.5,"mode":"rate"}}"#)
    #expect(!model.isComplete)
    model.receive(line: #"{"type":"offset","t":2,"x":1,"y":2,"z":3,"orientation":"left-up"}"#)
    var expected = Offset(x: 1, y: 2, z: 3)
    (expected.time, expected.orientation, expected.state) = (2, .leftUp, .active(.iio))
    (expected.range, expected.scale, expected.mode) = (-2...40, 1.5, .rate)
    #expect(model.isComplete)
    #expect(model.newest == expected)
  }

  @Test(arguments: [
    "junk", "[]", #"{"type":"new"}"#, #"{"type":"offset","t":9,"x":"far","y":1}"#,
    #"{"type":"settings","settings":{"range":[5,-5],"rate":0,"scale":null}}"#,
  ])
  func whatItCannotReadChangesNothing(line: String) {
    var model = StreamModel()
    model.receive(x: 3, at: 1)
    let before = model.newest
    model.receive(line: line)
    #expect(model.newest == before)
    #expect(model.timeline.interval == tick)
  }

  @Test func aReasonFromALaterVersionIsStillAPause() {
    var model = StreamModel()
    model.receive(line: #"{"type":"state","state":"paused","reason":"lid-closed"}"#)
    #expect(model.newest.state == .paused(PauseReason(rawValue: "lid-closed")))
  }

  @Test(arguments: [(60.0, 0.0), (120, 0), (144, 0), (60, 1), (120, 2)], [30.0, 10, 120])
  func aSteadyMotionTakesEqualStepsOnAnyScreen(screen: (Double, Double), frameRate: Double) {
    let (screenRate, refreshesAhead) = screen
    let lead = refreshesAhead / screenRate
    var model = StreamModel()
    model.receive(["type": "hello", "settings": ["rate": .number(frameRate)]])
    var frame = 0.0
    var shown: [Double] = []
    for now in stride(from: 100, to: 102, by: 1 / screenRate) {
      // Frames take 3 ms to arrive.
      while 100 + frame / frameRate + 0.003 <= now {
        model.receive(x: 10 * frame / frameRate, at: 100 + frame / frameRate)
        frame += 1
      }
      model.expect(lead: lead)
      if now > 100.2 { shown.append(model.offset(at: now + lead).x) }
    }
    #expect(zip(shown, shown.dropFirst()).allSatisfy { abs($1 - $0 - 10 / screenRate) < 1e-6 })
  }

  @Test func aMoveAfterSilenceStartsWhereItRestedAndEndsOnTheFrame() {
    var model = StreamModel()
    model.receive(x: 2, at: 1)
    #expect(!model.timeline.isMoving(at: 59))
    model.receive(x: 4, at: 60)
    #expect(model.offset(at: 60).x == 2)
    #expect(model.timeline.isMoving(at: 60))
    #expect(abs(model.offset(at: 60.004 + tick / 2).x - 3) < 1e-6)
    #expect(model.offset(at: 61).x == 4)
    #expect(!model.timeline.isMoving(at: 61))
  }

  @Test func losingTheDaemonGlidesToTheCentreAndAQuickReturnDoesNotJump() {
    var model = StreamModel()
    model.receive(line: #"{"type":"state","state":"active","source":"iio"}"#)
    model.receive(x: 10, at: 1)
    model.disconnect(at: 5)
    #expect(model.newest.x == 0 && model.newest.state == .disconnected)
    #expect(model.offset(at: 5).x == 10)
    #expect(abs(model.offset(at: 5.125 + model.timeline.delay).x - 5) < 1e-6)
    #expect(model.offset(at: 5.3).x == 0)

    let before = model.offset(at: 5.1).x
    model.receive(x: 1, at: 5.1)
    #expect(abs(model.offset(at: 5.1).x - before) < 1e-6)
    #expect(model.offset(at: 5.2).x == 1)
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity, 0])
  func anyTimeGivesAValueBetweenTheFrames(time: Double) {
    var model = StreamModel()
    for (x, time) in [(1.0, 5.0), (2, 5), (3, 4), (2, 4 + tick)] { model.receive(x: x, at: time) }
    #expect((1...3).contains(model.offset(at: time).x))
  }
}
