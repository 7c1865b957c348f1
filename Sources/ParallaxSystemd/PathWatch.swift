import ParallaxLinux

/// Calls back when files appear, are saved or go, also if their folders do not exist yet.
package final class PathWatch {
  /// Seconds to wait after a change, and for an editor to finish a save that it has begun.
  private static let settlingTime: Double = 0.05
  private static let savingTime: Double = 0.5

  private let inotify: Inotify
  private let watch: DescriptorWatch
  private let settling: Timer
  private let depth: Inotify.Interest
  /// The entries that matter, by watch. A nil name stands for all of a folder's.
  private var interests: [(watch: Int32, name: String?)] = []

  package var onChange: () -> Void = {}
  /// Files, or folders whose entries all matter.
  package var paths: [String] = [] { didSet { rewatch() } }

  package init(loop: EventLoop, includingSaves: Bool) throws(Errno) {
    depth = includingSaves ? .entriesAndSaves : .entries
    inotify = try Inotify()
    watch = try DescriptorWatch(inotify.descriptor, loop: loop)
    settling = try Timer(loop: loop)
    watch.onReady = { [unowned self] _ in
      for event in inotify.pendingEvents() where matters(event) {
        settling.fire(
          within: includingSaves && event.isUnfinished ? Self.savingTime : Self.settlingTime)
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
      // Link by link, since a target may be missing for now. The limit ends a loop.
      for hop in sequence(first: path, next: Files.target(ofLink:)).prefix(8) {
        watchFoldersAbove(hop)
      }
      if let watch = try? inotify.watch(folder: path, for: depth) { interests.append((watch, nil)) }
    }
    for (watch, _) in old where !interests.contains(where: { $0.watch == watch }) {
      inotify.stopWatching(watch)
    }
  }

  /// Watches the entry in its folder, or else the first missing folder on the way to it. Above
  /// that, only a folder's own removal or renaming matters.
  private func watchFoldersAbove(_ path: String, isCovered: Bool = false) {
    let (folder, name) = Files.split(path)
    guard folder != path else { return }
    let isUsable = Files.isReadable(folder)
    watchFoldersAbove(folder, isCovered: isCovered || isUsable)
    // Tried even so: the folder may have been made before the watch above it began.
    do {
      let watch = try inotify.watch(folder: folder, for: isCovered ? .itself : depth)
      interests.append((watch, isCovered ? "" : name))
    } catch {
      guard !isCovered, error != .noSuchFile, error != .notDirectory else { return }
      Log.warning("cannot watch \(folder) (\(error)), so changes to \(path) may need a SIGHUP")
    }
  }
}
