import CLinux
@preconcurrency import Glibc

extension FileDescriptor {
  /// The descriptors that ended a wait.
  package struct Readiness {
    fileprivate let numbers: [Int32]

    package func contains(_ descriptor: FileDescriptor) -> Bool {
      numbers.contains(descriptor.number)
    }
  }

  /// Blocks until a descriptor is ready, a signal is handled or `seconds` pass. Wraps `ppoll`.
  ///
  /// One whose other end has closed counts as ready, and only that counts for those in `toClose`.
  package static func wait(
    toRead: [FileDescriptor], toWrite: [FileDescriptor] = [], toClose: [FileDescriptor] = [],
    seconds: Double?
  ) -> Readiness {
    var requests = [(toRead, POLLIN), (toWrite, POLLOUT), (toClose, 0)].flatMap { group, events in
      group.map { pollfd(fd: $0.number, events: Int16(events), revents: 0) }
    }
    let count = nfds_t(requests.count)
    if var timeout = seconds.map(timespec.init(seconds:)) {
      clinux_poll(&requests, count, &timeout)
    } else {
      clinux_poll(&requests, count, nil)
    }
    return Readiness(numbers: requests.filter { $0.revents != 0 }.map(\.fd))
  }
}
