import ParallaxLinux
import ParallaxProtocol
import ParallaxSystemd

/// Accepts connections, within the limits.
final class Server {
  private static let mostClients = 1024
  private static let mostClientsPerUser = 256
  /// Descriptors that clients must leave for sensors, config files and the bus.
  private static let reservedDescriptors = 24

  private let listener: Listener
  private let publisher: Publisher
  private let loop: EventLoop
  private let watch: DescriptorWatch
  private let retry: Timer
  private var isShortOfDescriptors = false

  init(listener: Listener, publisher: Publisher, loop: EventLoop) throws(Errno) {
    self.listener = listener
    self.publisher = publisher
    self.loop = loop
    ThisProcess.raiseDescriptorLimit()
    watch = try DescriptorWatch(listener.socket, loop: loop)
    retry = try Timer(loop: loop)
    watch.onReady = { [unowned self] _ in accept() }
    retry.onFire = { [unowned self] in watch.events = .readable }
  }

  /// Takes a batch: enough to outpace busy clients, and too few to delay a tick.
  private func accept() {
    do throws(Errno) {
      for _ in 0..<64 { try admit(listener.socket.accept()) }
    } catch {
      guard error != .wouldBlock else { return }
      if !isShortOfDescriptors {
        Log.warning("cannot accept a client (\(error)); it has to wait until others leave")
      }
      isShortOfDescriptors = true
      // The connection is still waiting, so listening on would spin.
      watch.events = []
      retry.fire(within: 0.25)
    }
  }

  private func admit(_ socket: FileDescriptor) throws(Errno) {
    isShortOfDescriptors = false
    let hasLeft = FileDescriptor.wait(toRead: [], toClose: [socket], seconds: 0).contains(socket)
    guard !hasLeft else { return }
    let user = try socket.peerUser()
    if let refusal = refusal(for: user) {
      _ = try? socket.send(Array((Message.error(refusal).text + "\n").utf8))
    } else {
      publisher.add(try Connection(socket, user: user, loop: loop))
    }
  }

  private func refusal(for user: UInt32) -> String? {
    let clients = publisher.subscribers
    if clients.count >= Self.mostClients {
      return "the limit of \(Self.mostClients) clients is reached; try again later"
    }
    if clients.lazy.filter({ $0.connection.user == user }).count >= Self.mostClientsPerUser {
      return "the limit of \(Self.mostClientsPerUser) clients per uid is reached; close some"
    }
    let descriptors = ThisProcess.descriptorLimit
    if clients.count >= max(descriptors - Self.reservedDescriptors, 1) {
      return "the daemon's limit of \(descriptors) descriptors is reached; try again later"
    }
    return nil
  }
}
