import ParallaxProtocol
import ParallaxText

/// What a client has sent, and its place among those that wait for a turn.
struct Inbox {
  /// What a turn has to do.
  enum Work {
    case greet
    /// A blank line makes no request.
    case request(Request?, size: Int)
    case badRequest(InputError, size: Int)
    case refuseLongRequest
    /// Only a part of a line has come.
    case nothing
  }

  /// A connection's first turns go ahead of its uid's other work: the greeting, and enough
  /// requests for a client to state all of its settings.
  private static let openingTurns = 24

  /// Whether there is work, or a read that has not been paid for.
  private(set) var needsTurn = true
  private var lines = LineBuffer()
  private var hasEnded = false
  private var turnCount = 0
  private var lastTurn = -Double.infinity

  /// Nothing is read while a turn is due, so a flood stays in the client's own socket.
  var wantsInput: Bool { !needsTurn && !hasEnded }
  var hasOpeningRequests: Bool { needsTurn && turnCount < Self.openingTurns }
  /// The lower goes first: the newest connections, and then whoever has waited longest.
  var rank: (Int, Double, Int) { (min(turnCount, Self.openingTurns), lastTurn, turnCount) }

  /// No bytes mean the end of input, which also ends an unfinished line.
  mutating func receive(_ bytes: [UInt8]) {
    lines.bytes.append(contentsOf: bytes)
    hasEnded = bytes.isEmpty
    if hasEnded && !lines.bytes.isEmpty { lines.bytes.append(UInt8(ascii: "\n")) }
    needsTurn = true
  }

  mutating func takeTurn(at now: Double) -> Work {
    defer {
      (turnCount, lastTurn) = (turnCount + 1, now)
      needsTurn = lines.hasLine || lines.bytes.count > Request.longestLine
    }
    guard turnCount > 0 else { return .greet }
    return lines.next(Self.work)
      ?? (lines.bytes.count > Request.longestLine ? .refuseLongRequest : .nothing)
  }

  private static func work(for line: ArraySlice<UInt8>) -> Work {
    guard line.count <= Request.longestLine else { return .refuseLongRequest }
    do {
      return .request(try Request(parsing: line), size: line.count)
    } catch {
      return .badRequest(error, size: line.count)
    }
  }
}
