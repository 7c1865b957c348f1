import ParallaxLinux
import ParallaxText
import Testing

/// A socket on which a test plays the daemon's part, line by line.
final class MockDaemon {
  static let patience = 30.0

  private let folder: String
  private let listener: FileDescriptor
  private var client: FileDescriptor?
  private var incoming = LineBuffer()

  var path: String { folder + "/mock.sock" }

  init() throws {
    folder = try Files.makeTemporaryFolder()
    listener = try FileDescriptor.listen(at: folder + "/mock.sock")
  }

  deinit {
    Files.remove(path)
    Files.remove(folder)
  }

  var hasCaller: Bool { listener.waitUntilReadable(seconds: 0) }

  func accept() throws {
    try #require(listener.waitUntilReadable(seconds: Self.patience))
    client = try listener.accept()
    incoming = LineBuffer()
    try send(#"{"type":"hello"}"# + "\n" + #"{"type":"state","state":"active","source":"iio"}"#)
  }

  func hangUp() { client = nil }

  func send(_ line: String) throws { try #require(client).write(line + "\n") }

  func send(x: Int) throws {
    try send(#"{"type":"offset","t":\#(SystemClock.monotonic.now),"x":\#(x),"y":0}"#)
  }

  /// The next request, or nil once the client has closed.
  func request() throws -> String? {
    let client = try #require(client)
    while !incoming.hasLine {
      try #require(client.waitUntilReadable(seconds: Self.patience))
      guard (try? client.read(into: &incoming.bytes, limit: 4096)) ?? 0 > 0 else { return nil }
    }
    return incoming.next().map { String(decoding: $0, as: UTF8.self) }
  }
}
