import ParallaxLinux

/// Calls back when files appear, are saved or go, or a folder or link on the way to them changes.
///
/// While the system is out of watches it says so, and calls back at each try to get them.
package final class PathWatch {
  /// Seconds to wait after a change, and for an editor to finish a save that it has begun.
  private static let settlingTime: Double = 0.05
  private static let savingTime: Double = 0.5

  private let loop: EventLoop
  private let includesSaves: Bool
  private let settling: Timer
  private let backoff: Backoff
  /// Only while there are paths, since a user may have few instances.
  private var instance: (inotify: Inotify, watch: DescriptorWatch)?
  private var routes: WatchedRoutes?
  private var warnings: [String] = []

  package var onChange: () -> Void = {}
  /// Files, or folders whose entries all matter. Setting this watches what is there now.
  package var paths: [String] = [] { didSet { rewatch() } }

  package init(loop: EventLoop, includingSaves: Bool) throws(Errno) {
    self.loop = loop
    includesSaves = includingSaves
    settling = try Timer(loop: loop)
    backoff = try Backoff(loop: loop)
    settling.onFire = { [unowned self] in
      rewatch()
      onChange()
    }
    backoff.onRetry = settling.onFire
  }

  private func readEvents() {
    for event in instance?.inotify.pendingEvents() ?? [] where routes?.matters(event) == true {
      settling.fire(
        within: includesSaves && event.isUnfinished ? Self.savingTime : Self.settlingTime)
    }
  }

  private func rewatch() {
    guard !paths.isEmpty else {
      (instance, routes) = (nil, nil)
      settling.set(to: nil)
      return report([])
    }
    do {
      let new = WatchedRoutes(
        to: paths, depth: includesSaves ? .entriesAndSaves : .entries, inotify: try inotify(),
        replacing: routes)
      // By the old routes, since the new may have passed the place of a change that is unread.
      readEvents()
      routes = new
      if new.isOutdated { settling.fire(within: Self.settlingTime) }
      report(new.failures)
    } catch {
      report(paths.map { (Files.split($0).folder, $0, error) })
    }
  }

  private func inotify() throws(Errno) -> Inotify {
    if let instance { return instance.inotify }
    let inotify = try Inotify()
    let watch = try DescriptorWatch(inotify.descriptor, loop: loop)
    watch.onReady = { [unowned self] _ in readEvents() }
    instance = (inotify, watch)
    return inotify
  }

  private func report(_ failures: [(folder: String, path: String, error: Errno)]) {
    let old = warnings
    warnings = paths.compactMap { path in
      guard let (folder, _, error) = failures.last(where: { $0.path == path }) else { return nil }
      let outcome = error.isShortage ? "be seen late; check the fs.inotify limits" : "be missed"
      return "cannot watch \(folder) (\(error)), so changes to \(path) may \(outcome)"
    }
    for warning in warnings where !old.contains(warning) { Log.warning(warning) }
    if failures.contains(where: \.error.isShortage) { backoff.schedule() } else { backoff.reset() }
  }
}
