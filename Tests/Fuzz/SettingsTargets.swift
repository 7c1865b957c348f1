import ParallaxCommandLine
import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// The first byte picks the command, and zero bytes separate the words, as in argv.
func fuzzFlags(_ input: [UInt8]) throws(InputError) {
  let commands = [Command.daemon] + Command.control
  let words = input.split(separator: 0, omittingEmptySubsequences: false).dropFirst()
  let arguments = try Arguments(
    words.map { String(decoding: $0, as: UTF8.self) },
    for: commands[Int(input.first ?? 0) % commands.count])
  checkSettings(after: arguments.assignments)
}

func fuzzConfig(_ input: [UInt8]) throws(InputError) {
  var assignments: [Assignment] = []
  for line in try lines(of: input, limits: .config) {
    if let assignment = try ConfigSyntax.parse(line: line.text) { assignments.append(assignment) }
  }
  checkSettings(after: assignments)
}

func fuzzRequest(_ input: [UInt8]) throws(InputError) {
  let request: Request?
  do {
    request = try Request(parsing: input)
  } catch {
    var answer: [UInt8] = []
    answer.append(line: Message.error(error.problem))
    check(answer.count < 2048 && checkLine(answer)["type"] == "error", "an error line is short")
    throw error
  }
  guard let request else { return }
  let again = try? Request(parsing: Array(request.line.utf8.dropLast()))
  check(again?.line == request.line, "a request reads back as itself: \(request.line)")
  guard case .set(let assignments) = request else { return }
  check(assignments.allSatisfy(\.setting.isPerClient), "a client sets only its own settings")
  checkSettings(after: assignments)
}

func fuzzJSON(_ input: [UInt8]) throws(InputError) {
  guard let value = JSON(parsing: input) else { return }
  check(JSON(parsing: Array(value.text.utf8)) == value, "a value reads back as itself")
  if !value.members.isEmpty { checkLine(Array(value.text.utf8) + [10]) }
  check(Sample(message: value)?.time.isFinite != false, "a sample's time is finite")
}

/// Settings that were accepted can be told to a client, and give offsets within their range.
private func checkSettings(after assignments: [Assignment]) {
  guard !assignments.isEmpty else { return }
  let settings = Settings().applying(assignments)
  var hello: [UInt8] = []
  hello.append(line: Message.hello(settings))
  check(checkLine(hello)["settings"] == settings.json, "hello gives the settings")

  var estimator = MotionEstimator()
  var tracker = OffsetTracker(settings: settings.motion, paused: false)
  for step in 0..<12 {
    let time = Double(step) * 0.03
    let sample = Sample(time: time, rate: Vector3(-2, 3, 1), acceleration: Vector3(0, 9.81, 0))
    if let motion = estimator.update(sample) { tracker.update(motion) }
    let offset = tracker.offset(at: time, orientation: estimator.orientation)
    check([offset.x, offset.y].allSatisfy(settings.motion.range.contains), "offsets are in range")
  }
}
