import ParallaxCore
import ParallaxLinux
import ParallaxProtocol
import ParallaxSystemd

/// The clients' sockets, by the ids that the core knows them by.
struct Connections {
  /// In order of id. A binary search costs a tick less than hashing does.
  private var connections: [Connection] = []
  private var lastID = 0
  /// The most clients that there have been since memory was last given back.
  private var crowd = 0

  /// Sends one `error` line. The socket closes when the caller lets go of it.
  static func refuse(_ socket: FileDescriptor, because problem: String) {
    var line: [UInt8] = []
    line.append(line: Message.error(problem))
    _ = try? socket.send(line)
  }

  mutating func add(
    _ socket: FileDescriptor, loop: EventLoop, onEvent: @escaping (Event) -> Void
  ) throws(Errno) -> ClientID {
    lastID += 1
    connections.append(try Connection(id: lastID, socket: socket, loop: loop, onEvent: onEvent))
    crowd = max(crowd, connections.count)
    return lastID
  }

  /// Closes the client's socket. After many clients have left, also gives memory back to the
  /// kernel.
  mutating func remove(_ id: ClientID) {
    if let index = index(of: id) { connections.remove(at: index) }
    guard crowd >= 2 * connections.count + 8 else { return }
    crowd = connections.count
    ThisProcess.trimMemory()
  }

  mutating func closeAll() { connections = [] }

  /// Appends any events that result, such as a backlog or a disconnection, to `followUps`.
  mutating func carryOut(_ output: Output, followUps: inout [Event]) {
    for (id, action) in output.actions {
      guard let index = index(of: id) else { continue }
      let connection = connections[index]
      switch action {
      case .send(let range):
        if let event = connection.send(output.bytes[range]) { followUps.append(event) }
      case .readNow:
        if let event = connection.readNow() { followUps.append(event) }
      case .setReading(let isOn): connection.setReading(isOn)
      case .limitBacklog(let frames): connection.limitBacklog(frames: frames)
      case .close:
        connection.flushBeforeClosing()
        remove(id)
      }
    }
  }

  private func index(of id: ClientID) -> Int? {
    var (low, high) = (0, connections.count)
    while low < high {
      let middle = (low + high) / 2
      if connections[middle].id == id { return middle }
      if connections[middle].id < id { low = middle + 1 } else { high = middle }
    }
    return nil
  }
}
