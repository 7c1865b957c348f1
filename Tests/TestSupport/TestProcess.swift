import Foundation
import ParallaxLinux

/// A program under test, with its output in files. It is killed with its last reference.
///
/// Its environment leads to no real bus, daemon or state file, unless the test says otherwise.
package final class TestProcess {
  package let id: pid_t
  private let scratch: Scratch
  private let input: FileDescriptor
  private var status: Int32?

  package init(_ arguments: [String], environment: [String: String] = [:]) throws {
    scratch = try Scratch()
    var variables = ProcessInfo.processInfo.environment
    for name in [
      "RUNTIME_DIRECTORY", "STATE_DIRECTORY", "NOTIFY_SOCKET", "JOURNAL_STREAM", "NO_COLOR",
    ] {
      variables[name] = nil
    }
    try FileManager.default.createDirectory(
      atPath: scratch.path("empty"), withIntermediateDirectories: true)
    // Not in /tmp: a daemon that waits for its bus wakes at each change in the folders above it.
    variables["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/nonexistent/bus"
    variables["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=" + scratch.path("empty/bus")
    variables["PARALLAX_SOCKET"] = scratch.path("empty/socket")
    variables["XDG_STATE_HOME"] = scratch.path("state")
    variables.merge(environment) { $1 }

    // A socket, so that writing to a program that has ended raises no SIGPIPE.
    var ends: [Int32] = [0, 0]
    socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    input = FileDescriptor(owning: ends[0])
    let streams = [
      FileDescriptor(owning: ends[1]), try .create(scratch.path("out")),
      try .create(scratch.path("err")),
    ]
    id = try Self.spawn(arguments, environment: variables, streams: streams)
  }

  /// Runs a program to its end.
  package static func run(_ arguments: [String], environment: [String: String] = [:]) throws
    -> (status: Int32, output: String, errors: String)
  {
    let process = try TestProcess(arguments, environment: environment)
    return (try process.wait(), process.output, process.errors)
  }

  deinit {
    guard exitStatus == nil else { return }
    // SIGTERM first, so that it can clean up and a sanitizer can report.
    signal(SIGTERM)
    let deadline = now + 3
    while exitStatus == nil && now < deadline { sleep(seconds: 0.005) }
    kill(-id, SIGKILL)
    if status == nil { waitpid(id, nil, 0) }
  }

  package var output: String { scratch.read("out") }
  package var errors: String { scratch.read("err") }

  /// 128 plus the signal if one ended it; nil while it runs.
  package var exitStatus: Int32? {
    var raw: Int32 = 0
    if status == nil, waitpid(id, &raw, WNOHANG) == id {
      status = raw & 0x7F == 0 ? raw >> 8 & 0xFF : 128 + raw & 0x7F
    }
    return status
  }

  package func type(_ text: String) throws { _ = try input.send(Array(text.utf8)) }

  package func signal(_ number: Int32) { if exitStatus == nil { kill(id, number) } }

  @discardableResult
  package func wait() throws -> Int32 {
    try waitUntil("the program ends; it said: \(errors)") { exitStatus != nil }
    return exitStatus ?? -1
  }

  private static func spawn(
    _ arguments: [String], environment: [String: String], streams: [FileDescriptor]
  ) throws -> pid_t {
    var actions = posix_spawn_file_actions_t()
    var attributes = posix_spawnattr_t()
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    let words = arguments.map { strdup($0) } + [nil]
    let variables = environment.map { strdup("\($0)=\($1)") } + [nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for pointer in words + variables { free(pointer) }
      withExtendedLifetime(streams) {}
    }
    for (number, stream) in streams.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, stream.number, Int32(number))
    }
    // The test runner's threads block signals, which a child would inherit.
    var (none, all) = (sigset_t(), sigset_t())
    sigfillset(&all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP))
    var id: pid_t = 0
    let result = posix_spawnp(&id, arguments[0], &actions, &attributes, words, variables)
    guard result == 0 else { throw TestFailure("cannot run \(arguments[0]): \(Errno(result))") }
    return id
  }
}
