import ParallaxLinux
import ParallaxPlayback
import ParallaxProtocol
import ParallaxText

func runRecord(_ arguments: Arguments) throws {
  var duration = Double.infinity
  if let text = arguments["duration"] {
    guard let seconds = Double(decimal: text), seconds > 0 else {
      throw InputError("--duration cannot be \(text.quoted); use a number of seconds above 0")
    }
    duration = seconds
  }
  let feed = try SampleFeed(socket: arguments["socket"])
  // Only now is the file opened, so that a refusal does not cost an earlier recording.
  var next = try feed.next()
  guard let start = next?.time else { return }
  do {
    let file = try arguments.operand.map(FileDescriptor.create) ?? .standardOutput
    Log.info(duration.isFinite ? "recording for \(duration.plainText) s" : "recording until Ctrl-C")
    try file.write(TraceWriter.header + "\n")
    while var sample = next, sample.time - start <= duration {
      sample.time -= start
      try file.write(TraceWriter.row(sample) + "\n")
      next = try feed.next()
    }
  } catch let error as Errno where error != .brokenPipe {
    throw Failure("cannot write \(arguments.operand ?? "the trace") (\(error)); try another place")
  }
}
