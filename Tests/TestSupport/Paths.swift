import Foundation
import ParallaxLinux

package enum Paths {
  package static let repository = URL(fileURLWithPath: #filePath)
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent().path

  /// The built programs lie beside the test program, unless PARALLAX_BIN names their folder.
  package static let programs =
    ThisProcess.environment("PARALLAX_BIN") ?? Files.split(ThisProcess.executable ?? "").folder
  package static let daemon = programs + "/parallaxd"
  package static let control = programs + "/parallaxctl"
}

/// A temporary folder that goes with its last reference.
package final class Scratch: Sendable {
  package let folder: String

  package init() throws { folder = try Files.makeTemporaryFolder() }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  package func path(_ name: String) -> String { "\(folder)/\(name)" }

  /// Writes a file in place, making its folders, and returns its path.
  @discardableResult
  package func write(_ name: String, _ text: String) throws -> String {
    try write(name, bytes: Array(text.utf8))
  }

  @discardableResult
  package func write(_ name: String, bytes: [UInt8]) throws -> String {
    try FileManager.default.createDirectory(
      atPath: Files.split(path(name)).folder, withIntermediateDirectories: true)
    try FileDescriptor.create(path(name)).write(bytes)
    return path(name)
  }

  /// Empty if there is no such file.
  package func read(_ name: String) -> String {
    String(decoding: FileManager.default.contents(atPath: path(name)) ?? Data(), as: UTF8.self)
  }
}
