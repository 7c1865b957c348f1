import ParallaxLinux

/// Calls back when files appear, are saved or go, also if their folders do not exist yet.
package final class PathWatch {
  /// An editor saves in several steps. This many seconds let it finish.
  private static let settlingTime: Double = 0.05

  private let inotify: Inotify
  private let watch: DescriptorWatch
  private let settling: Timer
  private let includesSaves: Bool
  /// The entries that matter, by watch. A nil name stands for all of a folder's.
  private var interests: [(watch: Int32, name: String?)] = []

  package var onChange: () -> Void = {}
  /// Files, or folders whose entries all matter.
  package var paths: [String] = [] { didSet { rewatch() } }

  package init(loop: EventLoop, includingSaves: Bool) throws(Errno) {
    includesSaves = includingSaves
    inotify = try Inotify()
    watch = try DescriptorWatch(inotify.descriptor, loop: loop)
    settling = try Timer(loop: loop)
    watch.onReady = { [unowned self] _ in
      if inotify.pendingEvents().contains(where: matters) {
        settling.fire(within: Self.settlingTime)
      }
    }
    settling.onFire = { [unowned self] in
      rewatch()
      onChange()
    }
  }

  private func matters(_ event: Inotify.Event) -> Bool {
    event.name.isEmpty
      || interests.contains { $0.watch == event.watch && ($0.name ?? event.name) == event.name }
  }

  private func rewatch() {
    let old = interests
    interests = []
    for path in paths {
      watchFromNearestFolder(path)
      if let target = Files.resolve(path), target != path { watchFromNearestFolder(target) }
      if let watch = try? inotify.watch(folder: path, includingSaves: includesSaves) {
        interests.append((watch, nil))
      }
    }
    for (watch, _) in old where !interests.contains(where: { $0.watch == watch }) {
      inotify.stopWatching(watch)
    }
  }

  private func watchFromNearestFolder(_ path: String) {
    let (folder, name) = Files.split(path)
    guard folder != path else { return }
    if Files.status(folder)?.kind != .folder { watchFromNearestFolder(folder) }
    // Tried even so: the folder may have been made before the watch above it began.
    do {
      interests.append((try inotify.watch(folder: folder, includingSaves: includesSaves), name))
    } catch {
      guard error != .noSuchFile && error != .notDirectory else { return }
      Log.warning("cannot watch \(folder) (\(error)), so changes to \(path) need a SIGHUP")
    }
  }
}
