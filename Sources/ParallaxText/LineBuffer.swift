/// Gathers the bytes of a socket into lines.
package struct LineBuffer: Sendable {
  /// What has come and has not been handed out. Append to it.
  package var bytes: [UInt8] = []

  package init() {}

  package var hasLine: Bool { bytes.contains(UInt8(ascii: "\n")) }

  /// Removes the first whole line, and returns it without its newline.
  package mutating func next() -> [UInt8]? {
    guard let end = bytes.firstIndex(of: UInt8(ascii: "\n")) else { return nil }
    defer { bytes.removeFirst(end + 1) }
    return Array(bytes[..<end])
  }
}
