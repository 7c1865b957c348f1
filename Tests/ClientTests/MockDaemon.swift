import ParallaxLinux
import ParallaxText
import TestSupport
import Testing

/// A socket on which a test plays the daemon's part, line by line.
final class MockDaemon {
  private let scratch: Scratch
  private let listener: FileDescriptor
  private var client: FileDescriptor?
  private var incoming = LineBuffer()

  var path: String { scratch.path("socket") }

  init() throws {
    scratch = try Scratch()
    listener = try FileDescriptor.listen(at: scratch.path("socket"))
  }

  var hasCaller: Bool { listener.waitUntilReadable(seconds: 0) }

  var hasRequest: Bool { client?.waitUntilReadable(seconds: 0) == true }

  func accept() throws {
    try #require(listener.waitUntilReadable(seconds: patience))
    client = try listener.accept()
    incoming = LineBuffer()
    try send(#"{"type":"hello"}"# + "\n" + #"{"type":"state","state":"active","source":"iio"}"#)
  }

  func hangUp() { client = nil }

  func send(_ line: String) throws { try #require(client).write(line + "\n") }

  func send(x: Int) throws {
    try send(#"{"type":"offset","t":\#(now),"x":\#(x),"y":0}"#)
  }

  /// The next request, or nil once the client has closed.
  func request() throws -> String? {
    let client = try #require(client)
    while !incoming.hasLine {
      try #require(client.waitUntilReadable(seconds: patience))
      guard (try? client.read(into: &incoming.bytes, limit: 4096)) ?? 0 > 0 else { return nil }
    }
    return incoming.next().map { String(decoding: $0, as: UTF8.self) }
  }
}
