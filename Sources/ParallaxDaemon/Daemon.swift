import ParallaxLinux
import ParallaxProtocol
import ParallaxSensors
import ParallaxSystemd
import ParallaxText

/// Puts the parts together, and runs them from start-up through reloads to SIGTERM.
package final class Daemon {
  /// Seconds to wait, at start-up for the first word on sensors and power, and at the end for the
  /// sensors to be put back. Either can hang, and neither may hang the daemon.
  private static let patience = (starting: 0.5, stopping: 0.8)

  private let loop: EventLoop
  private let logWatch: LogWatch?
  private let notifier: ServiceNotifier
  private let files: ConfigFiles
  private let flags: [Assignment]
  private let listener: Listener
  private let publisher: Publisher
  private let configWatch: PathWatch
  private let bus: Bus
  private let powerSaver: PowerSaverWatch
  private let sleep: SleepWatch
  private var hotplug: HotplugWatch?

  /// Without `playback`, it reads the real sensors.
  package init(files: ConfigFiles, flags: [Assignment], socket: String?, playback: PlaybackSource?)
    throws
  {
    self.files = files
    self.flags = flags
    let configuration = Configuration(files: files, flags: flags)
    let inherited = try ServiceManager.inheritedListener()
    if let fault = configuration.fault {
      // Exiting would fail the socket unit, and mending the file would not bring that back.
      guard inherited != nil else { throw fault }
      Log.error("\(fault) (starting without it)")
    }
    ThisProcess.useOneHeap()
    // Before the socket exists to be left behind.
    for signal in Signal.allCases { signal.block() }
    loop = try EventLoop()
    logWatch = try LogWatch(loop: loop)
    notifier = try ServiceNotifier(loop: loop)
    configWatch = try PathWatch(loop: loop, includingSaves: true)
    bus = try Bus(address: Bus.systemAddress, loop: loop)
    powerSaver = try PowerSaverWatch(bus: bus, loop: loop)
    sleep = SleepWatch(bus: bus)
    listener = try Listener(inherited: inherited, path: socket, loop: loop)
    let source: any SampleSource =
      try playback
      ?? IIOSource(
        settings: configuration.settings.sensors, undoFile: Self.undoFile(socket: socket))
    publisher = try Publisher(configuration: configuration, source: source, loop: loop)
  }

  /// Where the sensors' old settings are noted. It has to outlive a crash.
  package static func undoFile(socket: String?) -> String {
    // systemd joins the folders with colons if a unit has several.
    let folder = ThisProcess.environment("RUNTIME_DIRECTORY")?.split(separator: ":").first
    return folder.map { $0 + "/undo" } ?? (socket ?? SocketPath.forDaemon ?? SocketPath.system)
      + ".undo"
  }

  package func run() throws {
    defer { listener.close() }
    try connectEvents()
    let source = publisher.engine.source
    try loop.run(seconds: Self.patience.starting) { source.isReleased && bus.isQuiet }

    let server = Server(publisher: publisher, loop: loop)
    listener.start { socket in
      do { try server.admit(socket) } catch { Log.warning("cannot serve a client (\(error))") }
    }
    Log.info("version \(Release.version) is listening on \(listener.name); source: \(source.kind)")
    notifier.reportReady()
    try loop.run()

    notifier.reportStopping()
    listener.close()
    publisher.closeAll()
    let deadline = SystemClock.monotonic.now + Self.patience.stopping
    while !source.isReleased && SystemClock.monotonic.now < deadline {
      source.doorbell?.wait(seconds: deadline - SystemClock.monotonic.now)
    }
  }

  private func connectEvents() throws(Errno) {
    try loop.on(.terminate) { [unowned self] in loop.stop() }
    try loop.on(.interrupt) { [unowned self] in loop.stop() }
    try loop.on(.hangUp) { [unowned self] in
      notifier.reportReloading()
      reload()
      notifier.reportReady()
    }
    configWatch.paths = files.watchedPaths
    configWatch.onChange = { [unowned self] in reload() }
    powerSaver.onChange = { [unowned self] in publisher.setPowerSaver(source: $0) }
    powerSaver.apply(publisher.configuration)
    sleep.onChange = { [unowned self] in publisher.setAsleep($0) }
    publisher.onSettled = { [unowned self] in
      if publisher.engine.source.isReleased { sleep.allowSleep() }
    }
    if publisher.engine.source.kind == .iio {
      // Without it, the sensor thread's retries find a new device a little later.
      hotplug = try? HotplugWatch(subsystem: "iio", loop: loop) { [unowned self] in
        publisher.reopenSensors()
      }
    }
  }

  private func reload() {
    if files.isReloadable {
      configWatch.paths = files.watchedPaths
      var new = Configuration(files: files, flags: flags)
      if let fault = new.fault {
        Log.error("\(fault) (the last good settings stay in force)")
        new = publisher.configuration
        new.fault = fault
      }
      if new.settings != publisher.configuration.settings { Log.info("applying new settings") }
      publisher.apply(new)
    }
    powerSaver.apply(publisher.configuration)
  }
}
