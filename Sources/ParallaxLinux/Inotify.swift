import CLinux
@preconcurrency import Glibc

/// Reports entries of folders that are made, saved, renamed or removed.
package struct Inotify {
  package struct Event {
    package let watch: Int32
    /// Empty when the folder itself went, or events were lost.
    package let name: String
    /// Whether it can be a step of a save that is still under way.
    package let isUnfinished: Bool
  }

  package let descriptor: FileDescriptor

  package init() throws(Errno) {
    let number = try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) }
    descriptor = FileDescriptor(owning: number)
  }

  /// How much of a folder to hear about. Each report costs a wake-up.
  package enum Interest { case itself, entries, entriesAndSaves }

  /// Returns the same number for a folder that is watched already.
  package func watch(folder: String, for interest: Interest) throws(Errno) -> Int32 {
    var mask = IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_MASK_ADD
    if interest != .itself {
      mask |= IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ATTRIB
    }
    if interest == .entriesAndSaves { mask |= IN_CLOSE_WRITE }
    return try systemCall { inotify_add_watch(descriptor.number, folder, UInt32(mask)) }
  }

  package func stopWatching(_ watch: Int32) { inotify_rm_watch(descriptor.number, watch) }

  /// Never blocks.
  package func pendingEvents() -> [Event] {
    var bytes: [UInt8] = []
    _ = try? descriptor.read(into: &bytes, limit: 1024)
    let headerSize = 16  // Of `struct inotify_event`, whose name follows it.
    var events: [Event] = []
    var rest = bytes[...]
    while rest.count >= headerSize {
      let (watch, mask, length) = rest.withUnsafeBytes {
        (
          $0.loadUnaligned(as: Int32.self), $0.loadUnaligned(fromByteOffset: 4, as: Int32.self),
          Int($0.loadUnaligned(fromByteOffset: 12, as: UInt32.self))
        )
      }
      let name = rest.dropFirst(headerSize).prefix(length).prefix { $0 != 0 }
      if mask & IN_IGNORED == 0 {
        let isUnfinished = mask & (IN_CLOSE_WRITE | IN_MOVED_TO | IN_ISDIR) == 0
        events.append(
          Event(
            watch: watch, name: String(decoding: name, as: UTF8.self), isUnfinished: isUnfinished))
      }
      rest = rest.dropFirst(headerSize + length)
    }
    return events
  }
}
