import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol
import ParallaxSystemd
import ParallaxText

/// One client's socket: requests in at a bounded rate, whole lines out, and never a wait.
final class Connection {
  /// With this many bytes of answers unread, the client's requests have to wait.
  private static let mostUnsentAnswers = 16 << 10
  /// With this many bytes unread, samples are dropped: about 20 s of them.
  private static let mostUnsentSamples = 256 << 10
  /// The least kernel memory, in bytes, that a short message takes.
  private static let memoryPerFrame: Double = 768

  let user: UInt32
  var onRequest: (Request) -> Void = { _ in }
  /// A full socket has taken all that was waiting.
  var onDrained: () -> Void = {}
  /// Called from the event loop or from `close`, never from within `send`.
  var onClose: () -> Void = {}

  private let socket: FileDescriptor
  private let watch: DescriptorWatch
  private let resumption: Timer
  private var inbox = LineBuffer()
  private var outbox: [UInt8] = []
  private var budget = RequestBudget()
  private var hasStoppedWriting = false
  private var isBroken = false

  init(_ socket: FileDescriptor, user: UInt32, loop: EventLoop) throws(Errno) {
    self.socket = socket
    self.user = user
    watch = try DescriptorWatch(socket, loop: loop)
    resumption = try Timer(loop: loop)
    watch.onReady = { [unowned self] events in withExtendedLifetime(self) { handle(events) } }
    resumption.onFire = { [unowned self] in withExtendedLifetime(self) { handle([]) } }
  }

  var isBackedUp: Bool { !outbox.isEmpty }

  /// Lets the kernel hold about a second of frames for a client that is not reading.
  func limitBacklog(framesPerSecond: Double) {
    socket.limitUnreadMemory(to: Int(framesPerSecond * Self.memoryPerFrame))
  }

  func send(_ messages: JSON...) {
    send { bytes in for message in messages { bytes.append(line: message) } }
  }

  func send(_ samples: [Sample]) {
    guard !samples.isEmpty, outbox.count < Self.mostUnsentSamples else { return }
    send { bytes in for sample in samples { bytes.append(sample: sample) } }
  }

  /// `write` appends whole lines.
  func send(_ write: (inout [UInt8]) -> Void) {
    let wasBackedUp = isBackedUp
    write(&outbox)
    if !wasBackedUp { flush() }
  }

  func close() { onClose() }

  private func flush() {
    do {
      let count = try socket.send(outbox)
      if count == outbox.count {
        outbox.removeAll(keepingCapacity: true)
      } else {
        outbox.removeFirst(count)
      }
    } catch {
      if error != .wouldBlock {
        isBroken = true
        resumption.fire(within: 0)
      }
    }
    if isBackedUp { watch.events.insert(.writable) }
  }

  private func handle(_ events: DescriptorWatch.Events) {
    guard !isBroken, events.isDisjoint(with: .closed) else { return close() }
    if events.contains(.writable) {
      flush()
      if !isBackedUp { onDrained() }
    }
    if events.contains(.readable) { receive() }
    guard serveRequests() else { return refuseLongRequest() }
    let wantsMore = !hasStoppedWriting && !inbox.hasLine && resumption.deadline == nil
    // An array literal would allocate each time that a slow client catches up.
    var wanted = DescriptorWatch.Events()
    if wantsMore { wanted.insert(.readable) }
    if isBackedUp { wanted.insert(.writable) }
    watch.events = wanted
  }

  private func receive() {
    do {
      // A client that closes only its writing side keeps receiving.
      hasStoppedWriting = try socket.read(into: &inbox.bytes, limit: 1024) == 0
      if hasStoppedWriting && !inbox.bytes.isEmpty { inbox.bytes.append(UInt8(ascii: "\n")) }
      // Bytes that make no request yet cost a wake-up too.
      if !inbox.hasLine { _ = spendOrPause() }
    } catch {
      if error != .wouldBlock { hasStoppedWriting = true }
    }
  }

  /// Returns false at a request that is over the limit.
  private func serveRequests() -> Bool {
    while inbox.hasLine {
      guard outbox.count < Self.mostUnsentAnswers, spendOrPause(), let line = inbox.next() else {
        return true
      }
      guard line.count <= Request.longestLine else { return false }
      do {
        if let request = try Request(parsing: line) { onRequest(request) }
      } catch {
        send(Message.error(error.problem))
      }
    }
    return inbox.bytes.count <= Request.longestLine
  }

  private func spendOrPause() -> Bool {
    if budget.spend(at: SystemClock.monotonic.now) { return true }
    resumption.set(to: budget.refillTime)
    return false
  }

  private func refuseLongRequest() {
    // Room for the last word, even to a client that is behind.
    socket.limitUnreadMemory(to: 2 * Self.mostUnsentSamples)
    outbox.append(line: Message.error("a request is over the limit of 4 KiB (4096 bytes)"))
    flush()
    close()
  }
}
