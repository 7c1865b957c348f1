import ParallaxLinux
import ParallaxProtocol
import ParallaxSystemd

func runAgent(_ arguments: Arguments) throws {
  guard let address = Bus.userAddress else {
    throw Failure(
      "neither DBUS_SESSION_BUS_ADDRESS nor XDG_RUNTIME_DIR is set; run it in a session")
  }
  let loop = try EventLoop()
  try loop.on(.terminate) { [unowned loop] in loop.stop() }
  try loop.on(.interrupt) { [unowned loop] in loop.stop() }
  let agent = try Agent(
    socket: arguments["socket"], bus: Bus(address: address, loop: loop), loop: loop)
  try withExtendedLifetime(agent) { try loop.run() }
}

/// Holds a paused connection to the daemon, on which it states the desktop's preference.
private final class Agent {
  /// Seconds between tries. The socket's appearing cuts the wait short.
  private static let retryDelays = 0.1...60.0

  private let socket: String?
  private let bus: Bus
  private let loop: EventLoop
  private let portal: PortalWatch
  private let retry: Timer
  private let socketWatch: PathWatch
  private var daemon: (connection: DaemonConnection, watch: DescriptorWatch, since: Double)?
  private var retryDelay = retryDelays.lowerBound

  init(socket: String?, bus: Bus, loop: EventLoop) throws(Errno) {
    self.socket = socket
    self.bus = bus
    self.loop = loop
    portal = PortalWatch(bus: bus)
    retry = try Timer(loop: loop)
    socketWatch = try PathWatch(loop: loop, includingSaves: false)
    portal.onChange = { [unowned self] in
      Log.info("the desktop's reduce-motion setting is \(portal.reducesMotion ? "on" : "off")")
      daemon?.connection.send(.prefer(reduceMotion: portal.reducesMotion))
    }
    retry.onFire = { [unowned self] in connect() }
    socketWatch.onChange = { [unowned self] in
      retryDelay = Self.retryDelays.lowerBound
      connect()
    }
    socketWatch.paths = SocketPath.forClient(requested: socket)
    connect()
  }

  private func connect() {
    guard let connection = try? DaemonConnection.find(requested: socket),
      let watch = try? DescriptorWatch(connection.socket, loop: loop)
    else { return daemon == nil ? tryAgainLater() : () }
    connection.send(.pause)
    connection.send(.prefer(reduceMotion: portal.reducesMotion))
    // Any older connection goes only now, so that the preference never lapses.
    if daemon?.connection.path != connection.path { Log.info("connected to \(connection.path)") }
    daemon = (connection, watch, SystemClock.monotonic.now)
    retry.set(to: nil)
    watch.onReady = { [unowned self] _ in readOrReconnect() }
  }

  private func readOrReconnect() {
    guard let daemon else { return }
    do {
      while try daemon.connection.nextMessage(within: 0) != nil {}
    } catch {
      Log.warning(error.description)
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
}
