import ParallaxLinux
import ParallaxProtocol
import ParallaxSystemd

/// Keeps a paused connection to whatever daemon is at a path, and sends it the desktop's
/// reduce-motion preference.
final class PreferenceLink {
  /// Seconds between tries to connect. If the socket's file appears, the next try comes at once.
  private static let retryDelays = 0.1...60.0

  var reducesMotion = false {
    didSet { daemon?.connection.send(.prefer(reduceMotion: reducesMotion)) }
  }

  private let path: String
  private let loop: EventLoop
  private let retry: Timer
  private let socketWatch: PathWatch
  private var daemon: (connection: DaemonConnection, watch: DescriptorWatch, since: Double)?
  private var retryDelay = retryDelays.lowerBound
  private var lastLogged: String?

  init(path: String, loop: EventLoop) throws(Errno) {
    self.path = path
    self.loop = loop
    retry = try Timer(loop: loop)
    socketWatch = try PathWatch(loop: loop, includingSaves: false)
    retry.onFire = { [unowned self] in connect() }
    socketWatch.onChange = { [unowned self] in
      retryDelay = Self.retryDelays.lowerBound
      connect()
    }
    socketWatch.paths = [path]
    connect()
  }

  private func connect() {
    guard daemon == nil else { return }
    do {
      guard let connection = try DaemonConnection.find(requested: path) else {
        log("waiting for a daemon on \(path)", with: Log.info)
        return Files.exists(path) ? tryAgainLater() : ()
      }
      let watch = try DescriptorWatch(connection.socket, loop: loop)
      watch.onReady = { [unowned self] _ in readOrReconnect() }
      connection.send(.pause)
      connection.send(.prefer(reduceMotion: reducesMotion))
      daemon = (connection, watch, SystemClock.monotonic.now)
      log("connected to \(path)", with: Log.info)
    } catch {
      log("\(error)", with: Log.warning)
      tryAgainLater()
    }
  }

  private func readOrReconnect() {
    guard let daemon else { return }
    do {
      while try daemon.connection.nextMessage(within: 0) != nil {}
    } catch {
      log(error.description, with: Log.warning)
      // A daemon that drops every connection at once must not be hammered.
      if SystemClock.monotonic.now - daemon.since > 1 { retryDelay = Self.retryDelays.lowerBound }
      self.daemon = nil
      tryAgainLater()
    }
  }

  private func tryAgainLater() {
    retry.fire(within: retryDelay)
    retryDelay = min(2 * retryDelay, Self.retryDelays.upperBound)
  }

  private func log(_ message: String, with write: (String) -> Void) {
    if message != lastLogged { write(message) }
    lastLogged = message
  }
}
