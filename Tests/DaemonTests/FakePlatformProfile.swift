import Foundation
import ParallaxLinux
import TestSupport

/// The firmware's power profile in a tree of fake sensors.
///
/// After a change, a sysfs attribute gives POLLPRI until it is read. So does a terminal in packet
/// mode after a flush, and the daemon is handed one of those in the file's place.
struct FakePlatformProfile {
  private static let attribute = "sys/firmware/acpi/platform_profile"
  private static let shim = """
    #define _GNU_SOURCE
    #include <fcntl.h>
    #include <pty.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    static int terminal = -1, other, file;
    int open(const char *path, int flags, ...) {
      int fd = syscall(SYS_openat, AT_FDCWD, path, flags, 0644), on = 1;
      if (strcmp(path, "/\(attribute)") != 0) return fd;
      file = fd;
      openpty(&terminal, &other, NULL, NULL, NULL);
      ioctl(terminal, TIOCPKT, &on);
      fcntl(terminal, F_SETFL, O_NONBLOCK);
      symlink(ptsname(terminal), "/run/profile-terminal");
      return terminal;
    }
    ssize_t read(int fd, void *data, size_t size) {
      ssize_t count = syscall(SYS_read, fd, data, size);
      return fd == terminal ? pread(file, data, size, 0) : count;
    }
    """

  private let tree: Scratch
  /// For the daemon.
  let environment: [String: String]

  init(in tree: Scratch) throws {
    self.tree = tree
    environment = ["LD_PRELOAD": try tree.preload(Self.shim)]
    try tree.write(Self.attribute, "balanced\n")
  }

  func set(_ profile: String) throws {
    try tree.write(Self.attribute, profile + "\n")
    let terminal = try FileDescriptor(path: tree.path("run/profile-terminal"))
    withExtendedLifetime(terminal) { _ = tcflush(terminal.number, TCIFLUSH) }
  }
}
