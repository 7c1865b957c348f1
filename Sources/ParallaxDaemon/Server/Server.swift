import ParallaxLinux
import ParallaxProtocol
import ParallaxSystemd

/// Admits connections, within the limits.
final class Server {
  private static let mostClients = 1024
  private static let mostClientsPerUser = 256
  /// Descriptors that clients must leave for sensors, config files and the bus.
  private static let reservedDescriptors = 32

  private let publisher: Publisher
  private let loop: EventLoop

  init(publisher: Publisher, loop: EventLoop) {
    self.publisher = publisher
    self.loop = loop
    ThisProcess.raiseDescriptorLimit()
  }

  func admit(_ socket: FileDescriptor) throws(Errno) {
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
