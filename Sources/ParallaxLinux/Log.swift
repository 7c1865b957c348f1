import CLinux
import ParallaxText

/// Messages for a person, on stderr: with priorities for the journal, else with the program's name.
package enum Log {
  package static func error(_ message: String) { write(message, priority: 3, label: "") }
  package static func warning(_ message: String) { write(message, priority: 4, label: "warning: ") }
  package static func info(_ message: String) { write(message, priority: 6, label: "") }

  /// libiio prints a warning for every buffer that it starts, and repeats errors that it returns.
  /// Call this before starting a thread.
  package static func silenceLibraries() { clinux_filter_stderr() }

  private static let program = Files.split(CommandLine.arguments.first ?? "parallaxd").name

  /// systemd names the journal's stream by device and inode, since children inherit the variable.
  private static let isJournal: Bool = {
    guard let status = Files.status(of: .standardError) else { return false }
    return ThisProcess.environment("JOURNAL_STREAM") == "\(status.device):\(status.inode)"
  }()

  private static func write(_ message: String, priority: Int, label: String) {
    let prefix = isJournal ? "<\(priority)>" : "\(program): \(label)"
    try? FileDescriptor.standardError.write(prefix + message.printable(limit: 1024) + "\n")
  }
}
