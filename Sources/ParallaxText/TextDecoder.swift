/// One line of a file, in UTF-8 and without its ending.
package struct TextLine: Equatable, Sendable {
  package let bytes: [UInt8]
  /// Counts from 1.
  package let number: Int
  /// False for a last line that has no newline.
  package let isTerminated: Bool

  package var text: String { String(decoding: bytes, as: UTF8.self) }
}

/// Splits a file's bytes into lines: UTF-8, or UTF-16 with a byte-order mark; LF, CRLF or CR.
package struct TextDecoder: Sendable {
  package struct Limits: Sendable {
    package let lineKiB: Int
    package let fileMiB: Int

    package static let config = Limits(lineKiB: 8, fileMiB: 1)
    package static let trace = Limits(lineKiB: 64, fileMiB: 4096)
  }

  private enum Encoding { case utf8, utf16LittleEndian, utf16BigEndian }

  private let limits: Limits
  private var encoding: Encoding?
  private var undecoded: [UInt8] = []
  private var text: [UInt8] = []
  private var position = 0
  private var lineCount = 0
  private var byteCount: Int64 = 0
  private var lastEndedInReturn = false

  package init(limits: Limits) { self.limits = limits }

  /// Takes the next bytes of the file. An empty chunk marks its end.
  package mutating func append(_ chunk: [UInt8]) throws(InputError) {
    byteCount += Int64(chunk.count)
    guard byteCount <= Int64(limits.fileMiB) << 20 else {
      throw InputError("is larger than the limit of \(limits.fileMiB) MiB")
    }
    text.removeFirst(position)
    position = 0
    undecoded += chunk
    if encoding == nil && (undecoded.count >= 3 || chunk.isEmpty) { detectEncoding() }
    switch encoding {
    case nil: break
    case .utf8:
      text += undecoded
      undecoded.removeAll(keepingCapacity: true)
    case .utf16LittleEndian: decodeUTF16(highByte: 1)
    case .utf16BigEndian: decodeUTF16(highByte: 0)
    }
  }

  /// The next whole line, or nil if more bytes are needed.
  package mutating func next() throws(InputError) -> TextLine? {
    if lastEndedInReturn && position < text.count {
      if text[position] == UInt8(ascii: "\n") { position += 1 }
      lastEndedInReturn = false
    }
    let end = text[position...].firstIndex { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }
    guard (end ?? text.count) - position <= limits.lineKiB << 10 else {
      throw InputError("is longer than the limit of \(limits.lineKiB) KiB", line: lineCount + 1)
    }
    guard let end else { return nil }
    defer { position = end + 1 }
    lastEndedInReturn = text[end] == UInt8(ascii: "\r")
    lineCount += 1
    return TextLine(bytes: Array(text[position..<end]), number: lineCount, isTerminated: true)
  }

  /// What follows the last newline, once the file has ended and `next` gives no more.
  package mutating func rest() -> TextLine? {
    guard position < text.count else { return nil }
    defer { position = text.count }
    return TextLine(bytes: Array(text[position...]), number: lineCount + 1, isTerminated: false)
  }

  private mutating func detectEncoding() {
    let marks: [(bytes: [UInt8], encoding: Encoding)] = [
      ([0xEF, 0xBB, 0xBF], .utf8), ([0xFF, 0xFE], .utf16LittleEndian),
      ([0xFE, 0xFF], .utf16BigEndian),
    ]
    let mark = marks.first { undecoded.starts(with: $0.bytes) }
    undecoded.removeFirst(mark?.bytes.count ?? 0)
    encoding = mark?.encoding ?? .utf8
  }

  private mutating func decodeUTF16(highByte: Int) {
    var units = stride(from: 0, to: undecoded.count - 1, by: 2).map {
      UInt16(undecoded[$0 + highByte]) << 8 | UInt16(undecoded[$0 + 1 - highByte])
    }
    if let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
    undecoded.removeFirst(2 * units.count)
    text += String(decoding: units, as: UTF16.self).utf8
  }
}
