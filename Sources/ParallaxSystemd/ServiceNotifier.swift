import CSystemd
import ParallaxLinux

/// Tells systemd the service's state and feeds its watchdog. Elsewhere each call does nothing.
///
/// It speaks the protocol of sd_notify(3), since that call waits while systemd's queue is full.
package final class ServiceNotifier {
  private let address = ThisProcess.environment("NOTIFY_SOCKET")
  private let loop: EventLoop
  private let watchdog: Timer
  /// The newest message of each kind that has not been sent yet, oldest first.
  private var unsent: [(kind: String, details: String)] = []
  private var room: DescriptorWatch?

  package init(loop: EventLoop) throws(Errno) {
    self.loop = loop
    watchdog = try Timer(loop: loop, isUrgent: true)
    var timeout: UInt64 = 0  // Microseconds.
    guard sd_watchdog_enabled(0, &timeout) > 0 else { return }
    watchdog.onFire = { [unowned self] in
      send("WATCHDOG=1")
      watchdog.fire(within: Double(timeout) / 2e6)
    }
    watchdog.fire(within: 0)
  }

  package func reportReady() { send("READY=1") }
  package func reportStopping() { send("STOPPING=1") }

  package func reportReloading() {
    send("RELOADING=1", details: "\nMONOTONIC_USEC=\(microseconds(SystemClock.monotonic.now))")
  }

  private func send(_ kind: String, details: String = "") {
    guard let address else { return }
    unsent.removeAll { $0.kind == kind }
    unsent.append((kind, details))
    if room == nil { flush(to: address) }
  }

  /// After an error, what is unsent goes with the next message.
  private func flush(to address: String) {
    room = nil
    do throws(Errno) {
      let socket = try FileDescriptor.connectDatagrams(to: address)
      guard try !sendAll(on: socket) else { return }
      room = try DescriptorWatch(socket, for: .writable, loop: loop)
      room?.onReady = { [unowned self] _ in flush(to: address) }
    } catch {
      Log.warning("cannot notify the service manager at \(address) (\(error))")
    }
  }

  /// Returns false if the queue has filled up.
  private func sendAll(on socket: FileDescriptor) throws(Errno) -> Bool {
    while let message = unsent.first {
      do {
        _ = try socket.send(Array((message.kind + message.details).utf8))
      } catch {
        guard error == .wouldBlock else { throw error }
        return false
      }
      unsent.removeFirst()
    }
    return true
  }
}
