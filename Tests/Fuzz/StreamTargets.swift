import ParallaxClient
import ParallaxCore
import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// Each line is a request to the core, while the tablet turns. 20 ms pass after each.
func fuzzCore(_ input: [UInt8]) {
  var core = Core(configuration: Configuration(flags: []), source: .iio, owner: 0)
  let snapshot = SensorSnapshot(condition: .streaming(session: 0, sensors: 0, isPolled: false))
  var (now, deadline, range) = (812.0, Double?.none, -5.0...5.0)

  func handle(_ event: Event) {
    let output = core.handle(event, at: now)
    deadline = output.deadline
    check(deadline?.isNaN != true, "the deadline is a time")
    for line in output.bytes.split(separator: 10) {
      guard let message = JSON(parsing: Array(line)) else { fatalError("a line is not JSON") }
      let ends = message["settings"]["range"].elements.compactMap(\.number)
      if ends.count == 2 { range = ends[0]...ends[1] }
      guard message["type"] == "offset" else { continue }
      let parts = ["x", "y"].map { message[$0].number ?? .nan }
      check(parts.allSatisfy(range.contains), "offsets are in range")
    }
  }

  handle(.sensors(snapshot, []))
  handle(.connected(1, user: 0))
  for line in input.split(separator: 10).prefix(30) {
    handle(.received(1, line + [10]))
    let end = now + 0.02
    var wakeUps = 0
    while let due = deadline, due < end {
      (now, wakeUps) = (max(now, due), wakeUps + 1)
      check(wakeUps < 50, "no request makes the daemon spin")
      handle(.timer)
    }
    now = end
    let sample = Sample(time: now, rate: Vector3(-1, 2, 0.5), acceleration: Vector3(0, 9.81, 0))
    handle(.sensors(snapshot, [sample]))
  }
}

/// Each line is a message to the client library, whose app draws once after each.
func fuzzClient(_ input: [UInt8]) throws(InputError) {
  var (model, lines, now) = (StreamModel(), LineBuffer(), 812.0)
  model.connect()
  lines.bytes = input
  while let line = lines.next() {
    model.receive(JSON(parsing: line) ?? .null, at: now)
    now += 1.0 / 60
    let offset = model.offset(at: now + 1.0 / 60, now: now)
    let reach = max(-offset.range.lowerBound, offset.range.upperBound)
    check(reach <= Settings.widestRange, "the range is one that the daemon could have")
    check(abs(offset.x) <= reach && abs(offset.y) <= reach, "an app's offsets are in range")
    if let problem = model.problem, !problem.isEmpty { checkMessage(problem) }
    for request in model.takeRequests(at: now).utf8.split(separator: 10) {
      check((try? Request(parsing: Array(request))) != nil, "the library's requests are valid")
    }
  }
  model.disconnect(at: now)
  let last = model.offset(at: now + 1, now: now + 1)
  check(!model.isMoving(at: now + 1), "without a daemon the picture stops")
  check(last.x == 0 && last.y == 0, "without a daemon the picture is at the centre")
}
