import CLinux
@preconcurrency import Glibc

/// Reports entries of folders that are made, saved, renamed or removed.
package struct Inotify {
  package struct Event {
    package let watch: Int32
    /// Empty when the folder itself went, or events were lost.
    package let name: String
  }

  package let descriptor: FileDescriptor

  package init() throws(Errno) {
    let number = try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) }
    descriptor = FileDescriptor(owning: number)
  }

  /// Returns the same number for a folder that is watched already. Saves cost a wake-up each,
  /// so they are reported only on request.
  package func watch(folder: String, includingSaves: Bool) throws(Errno) -> Int32 {
    let entries = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO
    let saves = includingSaves ? IN_CLOSE_WRITE | IN_ATTRIB : 0
    let mask = entries | saves | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_MASK_ADD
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
        events.append(Event(watch: watch, name: String(decoding: name, as: UTF8.self)))
      }
      rest = rest.dropFirst(headerSize + length)
    }
    return events
  }
}
