import ParallaxLinux
import ParallaxText

/// The listening socket: systemd's, or one whose file this daemon makes and removes.
final class Listener {
  let socket: FileDescriptor
  /// For the log.
  let name: String
  private var file: (path: String, status: Files.Status?)?

  init(inherited: FileDescriptor?, path requested: String?) throws {
    if let inherited {
      try inherited.makeNonBlocking()
      (socket, name) = (inherited, "systemd's socket")
      return
    }
    guard let path = requested ?? SocketPath.forDaemon else {
      throw InputError("XDG_RUNTIME_DIR is not set, so name the socket with --socket PATH")
    }
    try Self.removeStaleSocket(at: path)
    do {
      socket = try .listen(at: path)
      try Files.setPermissions(0o666, of: path)
    } catch {
      throw Failure(
        "cannot listen on \(path) (\(error)); give --socket a short path in a folder you can write to"
      )
    }
    name = path
    file = (path, Files.status(path, followLinks: false))
  }

  deinit { close() }

  /// Removes the file, unless another has taken its place.
  func close() {
    if let file, Files.status(file.path, followLinks: false) == file.status {
      Files.remove(file.path)
    }
    file = nil
  }

  private static func removeStaleSocket(at path: String) throws(Failure) {
    guard let status = Files.status(path, followLinks: false) else { return }
    guard status.kind == .socket else {
      throw Failure("\(path) exists and is not a socket; move it, or give --socket another path")
    }
    do {
      _ = try FileDescriptor.connect(to: path)
    } catch {
      if error == .connectionRefused { return Files.remove(path) }
      guard error == .wouldBlock else {
        throw Failure("cannot tell if \(path) is in use (\(error)); give --socket another path")
      }
    }
    throw Failure(
      "a daemon is already listening on \(path); stop it, or give --socket another path")
  }
}
