import Foundation
import ParallaxLinux
import ParallaxText

/// The built parallaxd, on a socket of its own and with no config unless one is given.
package final class TestDaemon {
  // In this order, the daemon has ended before its folder is removed.
  package private(set) var process: TestProcess
  package let scratch: Scratch
  private let command: [String]
  private let environment: [String: String]

  /// Returns once it serves clients. `wrapper` is a command that execs the daemon.
  package init(
    _ arguments: [String], wrapper: [String] = [], environment: [String: String] = [:],
    scratch: Scratch? = nil
  ) throws {
    self.scratch = try scratch ?? Scratch()
    self.environment = environment
    let config = arguments.contains("--config") ? [] : ["--config", "/dev/null"]
    let flagFile = ["--power-saver-file", self.scratch.path("flags/power-saver")]
    command =
      wrapper + [Paths.daemon, "--socket", self.scratch.path("socket")] + config + flagFile
      + arguments
    process = try Self.start(command, environment: environment)
  }

  package var socket: String { scratch.path("socket") }
  package var log: String { process.errors }

  package func connect(sending requests: String...) throws -> TestClient {
    let client = try TestClient(path: socket)
    for request in requests { try client.send(request) }
    return client
  }

  /// The answer to `status` on a new connection.
  package func status() throws -> JSON { try connect(sending: "status").next("status") }

  /// Runs parallaxctl against this daemon.
  package func control(_ arguments: String...) throws
    -> (status: Int32, output: String, errors: String)
  {
    try TestProcess.run([Paths.control] + arguments + ["--socket", socket])
  }

  @discardableResult
  package func stop(signal: Int32 = SIGTERM) throws -> Int32 {
    process.signal(signal)
    return try process.wait()
  }

  /// Starts it again after `stop`.
  package func start() throws { process = try Self.start(command, environment: environment) }

  private static func start(_ command: [String], environment: [String: String]) throws
    -> TestProcess
  {
    let process = try TestProcess(command, environment: environment)
    try waitUntil("the daemon listens") {
      guard process.exitStatus == nil else { throw TestFailure("it ended: \(process.errors)") }
      return process.errors.contains("is listening on")
    }
    return process
  }
}
