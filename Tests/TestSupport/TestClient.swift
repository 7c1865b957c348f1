import Foundation
import ParallaxLinux
import ParallaxText

/// A plain socket client that keeps every message that it has read.
package final class TestClient {
  package let socket: FileDescriptor
  package private(set) var history: [JSON] = []
  package private(set) var isClosed = false
  private var inbox = LineBuffer()

  package init(path: String) throws { socket = try .connect(to: path) }

  package var offsets: [JSON] { history.filter { $0["type"] == "offset" } }
  package var lastOffset: JSON { history.last { $0["type"] == "offset" } ?? .null }
  package var lastState: JSON { history.last { $0["type"] == "state" } ?? .null }

  package func send(_ request: String) throws { try send(bytes: Array((request + "\n").utf8)) }

  package func send(bytes: [UInt8]) throws {
    ThisProcess.ignoreBrokenPipes()
    try socket.write(bytes)
  }

  /// The next message of a type, skipping others.
  @discardableResult
  package func next(_ type: String) throws -> JSON {
    try next("a \(type) message") { $0["type"].string == type }
  }

  @discardableResult
  package func next(_ what: String, where matches: (JSON) -> Bool) throws -> JSON {
    let deadline = now + patience
    while let message = try read(until: deadline) { if matches(message) { return message } }
    let last = history.suffix(3).map(\.text).joined(separator: "\n")
    throw TestFailure("\(isClosed ? "closed" : "gave up") before \(what); last came:\n\(last)")
  }

  /// Reads until the state is paused for `reason`, or active if that is nil.
  package func waitForState(pausedFor reason: String?) throws {
    func matches() -> Bool { lastState != .null && lastState["reason"] == JSON(reason) }
    if !matches() { try next("the state \(reason ?? "active")") { _ in matches() } }
  }

  /// Reads until the newest offset is this one. An exact one has to have stopped too, since a frame
  /// with a velocity is followed by another.
  package func waitForOffset(_ x: Double, _ y: Double, within tolerance: Double = 0) throws {
    func matches() -> Bool {
      let hasStopped = ["vx", "vy"].allSatisfy { lastOffset[$0].number ?? 0 == 0 }
      return abs(lastOffset.x - x) <= tolerance && abs(lastOffset.y - y) <= tolerance
        && (hasStopped || tolerance > 0)
    }
    if !matches() { try next("the offset \(x), \(y)") { _ in matches() } }
  }

  /// Everything that comes in so many seconds, or until the daemon closes the connection.
  @discardableResult
  package func listen(seconds: Double) throws -> [JSON] {
    let (start, deadline) = (history.count, now + seconds)
    while try read(until: deadline) != nil {}
    return Array(history[start...])
  }

  /// Throws at a line that is not JSON in UTF-8, by an independent parser's judgement.
  private func read(until deadline: Double) throws -> JSON? {
    while !inbox.hasLine {
      guard !isClosed, now < deadline, socket.waitUntilReadable(seconds: deadline - now) else {
        return nil
      }
      isClosed = (try? socket.read(into: &inbox.bytes, limit: 4096)) ?? 0 == 0
    }
    let line = inbox.next() ?? []
    guard (try? JSONSerialization.jsonObject(with: Data(line))) != nil,
      let message = JSON(parsing: line)
    else { throw TestFailure("not JSON: \(String(decoding: line, as: UTF8.self))") }
    history.append(message)
    return message
  }
}

extension JSON {
  /// NaN where the message has no such number, so that every comparison fails.
  package var x: Double { self["x"].number ?? .nan }
  package var y: Double { self["y"].number ?? .nan }
  package var t: Double { self["t"].number ?? .nan }

  /// The messages in a program's output.
  package static func lines(of text: String) -> [JSON] {
    text.split(separator: "\n").map { JSON(parsing: Array($0.utf8)) ?? .null }
  }
}
