import ParallaxText

/// Reads a text file a line at a time, in constant memory, as any editor may have saved it.
package struct TextFile {
  package let path: String
  private let descriptor: FileDescriptor
  private var lines: TextDecoder
  private var chunk: [UInt8] = []
  private var isAtEnd = false

  package init(path: String, limits: TextDecoder.Limits) throws(InputError) {
    self.path = path
    lines = TextDecoder(limits: limits)
    do {
      descriptor = try FileDescriptor(path: path)
    } catch {
      throw Self.unreadable(path, error)
    }
  }

  /// The next line, or nil after the last.
  package mutating func next() throws(InputError) -> TextLine? {
    do throws(InputError) {
      while true {
        if let line = try lines.next() { return line }
        if isAtEnd { return lines.rest() }
        try readMore()
      }
    } catch {
      throw error.located(in: path)
    }
  }

  private mutating func readMore() throws(InputError) {
    chunk.removeAll(keepingCapacity: true)
    do {
      isAtEnd = try descriptor.read(into: &chunk, limit: 4096) == 0
    } catch {
      throw Self.unreadable(path, error)
    }
    try lines.append(chunk)
  }

  private static func unreadable(_ path: String, _ error: Errno) -> InputError {
    InputError("cannot be read (\(error)); check the path and its permissions", file: path)
  }
}
