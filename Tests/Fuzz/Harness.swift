import Foundation
import ParallaxText

/// Scripts/fuzz links this with libFuzzer, and names one of these in PARALLAX_FUZZ.
private let targets: [String: @Sendable ([UInt8]) throws(InputError) -> Void] = [
  "flags": fuzzFlags, "config": fuzzConfig, "requests": fuzzRequest, "traces": fuzzTrace,
  "scripts": fuzzScript, "matrices": fuzzMatrix, "sysfs": fuzzSysfs, "json": fuzzJSON,
]
private let chosen = targets[ProcessInfo.processInfo.environment["PARALLAX_FUZZ"] ?? ""]

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
  guard let chosen else { fatalError("PARALLAX_FUZZ must be one of \(targets.keys.sorted())") }
  do {
    try chosen(Array(UnsafeRawBufferPointer(start: start, count: count)))
  } catch {
    checkMessage(error.description)
  }
  return 0
}

/// Unlike `precondition`, this keeps its message in an optimised build.
func check(_ holds: Bool, _ rule: @autoclosure () -> String) {
  if !holds { fatalError("broken rule: \(rule())") }
}

/// What goes to a terminal or a log is one short line.
func checkMessage(_ text: String) {
  check((1...600).contains(text.unicodeScalars.count), "a message is short: \(text)")
  check(!text.unicodeScalars.contains(where: \.controlsLayout), "a message is plain text")
}

/// What goes to a client is one line of JSON in UTF-8, by Foundation's judgement and by ours.
@discardableResult
func checkLine(_ line: [UInt8]) -> JSON {
  let text = String(decoding: line.dropLast(), as: UTF8.self)
  check(Array(text.utf8) + [10] == line, "a line is UTF-8 and ends in a newline")
  check(!text.unicodeScalars.contains(where: \.controlsLayout), "a line has no raw control")
  check((try? JSONSerialization.jsonObject(with: Data(line))) != nil, "a line is JSON: \(text)")
  guard let value = JSON(parsing: line) else { fatalError("we cannot read our own line: \(text)") }
  return value
}

/// A file's lines. They must not depend on where the reads happened to end.
func lines(of file: [UInt8], limits: TextDecoder.Limits) throws(InputError) -> [TextLine] {
  func decode(chunkSize: Int) throws(InputError) -> [TextLine] {
    var decoder = TextDecoder(limits: limits)
    var lines: [TextLine] = []
    for start in Array(stride(from: 0, to: file.count, by: chunkSize)) + [file.count] {
      try decoder.append(Array(file[start...].prefix(chunkSize)))
      while let line = try decoder.next() { lines.append(line) }
    }
    return lines + [decoder.rest()].compactMap { $0 }
  }
  let whole = try decode(chunkSize: 4096)
  check(whole == (try? decode(chunkSize: 1 + file.count / 5)), "the size of reads changes no line")
  return whole
}
