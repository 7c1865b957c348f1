import ParallaxLinux
import ParallaxText

/// A thread that keeps a session connected to the daemon. It sleeps while the daemon is silent.
final class Link: Sendable {
  private let session: Locked<Session>
  private let paths: [String]
  private let doorbell: Doorbell

  /// In bytes. Whatever sends a longer line is not the daemon.
  private static let longestLine = 1 << 16
  /// Seconds to wait for a daemon's first line before it counts as away.
  private static let patience = 2.0

  /// Starts the thread, which runs for as long as this is the session's link.
  init(session: Locked<Session>, paths: [String]) throws(Errno) {
    self.session = session
    self.paths = paths
    doorbell = try Doorbell()
    try startThread { self.run() }
  }

  /// Makes the thread look at the session again.
  func wake() { doorbell.ring() }

  /// Seconds until the next attempt: quick across a restart, and rare where no daemon runs.
  static func retryDelay(afterSecondsAway away: Double) -> Double { min(max(away / 4, 0.1), 5) }

  private func run() {
    var lastHeard = SystemClock.monotonic.now
    while update({ $0.requests.restate() }) {
      if let socket = connect(), converse(on: socket) { lastHeard = SystemClock.monotonic.now }
      let now = SystemClock.monotonic.now
      let retry = now + Self.retryDelay(afterSecondsAway: now - lastHeard)
      while update({ $0.stream.disconnect(at: now) }),
        doorbell.wait(seconds: retry - SystemClock.monotonic.now)
      {}
    }
  }

  private func connect() -> FileDescriptor? {
    var problem = "no daemon is listening on \(paths.alternatives)"
    for path in paths {
      do {
        return try FileDescriptor.connect(to: path)
      } catch {
        guard error != .noSuchFile, error != .connectionRefused else { continue }
        problem = "cannot connect to \(path) (\(error))"
      }
    }
    _ = update { $0.stream.problem = problem }
    return nil
  }

  /// Runs until the connection or the link ends. Returns whether the daemon sent an offset.
  private func converse(on socket: FileDescriptor) -> Bool {
    var incoming = LineBuffer()
    var outgoing: [UInt8] = []
    var messages: [JSON] = []
    var wasServed = false
    // Under socket activation, connecting works even if the service never starts.
    var deadline: Double? = SystemClock.monotonic.now + Self.patience
    while update({ session in
      let now = SystemClock.monotonic.now
      if now >= deadline ?? .infinity {
        deadline = nil
        session.stream.problem = "the daemon does not answer"
        session.stream.disconnect(at: now)
      }
      for message in messages { session.stream.receive(message) }
      if outgoing.isEmpty { outgoing = Array(session.requests.takeUnsent().utf8) }
    }) {
      messages = []
      let isWriting = !outgoing.isEmpty
      let ready = FileDescriptor.wait(
        toRead: [socket, doorbell.descriptor], toWrite: isWriting ? [socket] : [],
        seconds: deadline.map { $0 - SystemClock.monotonic.now })
      if ready.contains(doorbell.descriptor) { doorbell.clear() }
      guard ready.contains(socket) else { continue }
      do throws(Errno) {
        if isWriting { try flush(&outgoing, to: socket) }
        guard try socket.read(into: &incoming.bytes, limit: 4096) > 0 else { break }
      } catch {
        guard error == .wouldBlock else { break }
      }
      while let line = incoming.next() { messages.append(JSON(parsing: line) ?? .null) }
      guard incoming.bytes.count <= Self.longestLine else { break }
      if !messages.isEmpty { deadline = nil }
      wasServed = wasServed || messages.contains { $0["type"] == "offset" }
    }
    return wasServed
  }

  /// Sends what the socket will take. A full one must not keep the link from reading.
  private func flush(_ outgoing: inout [UInt8], to socket: FileDescriptor) throws(Errno) {
    do {
      outgoing.removeFirst(try socket.send(outgoing))
    } catch {
      guard error == .wouldBlock else { throw error }
    }
  }

  /// Changes the session and tells its consumers. Returns false instead if the link has ended.
  private func update(_ change: (inout Session) -> Void) -> Bool {
    let deliveries: [() -> Void]? = session.withLock { session in
      guard session.link === self else { return nil }
      change(&session)
      return session.takeDeliveries()
    }
    for deliver in deliveries ?? [] { deliver() }
    return deliveries != nil
  }
}
