/// One of logind's sessions on a seat.
package struct Login: Equatable, Sendable {
  package var user: UInt32
  package var isGraphical: Bool
  package var isInForeground: Bool
  package var isLocked: Bool

  package init(user: UInt32, isGraphical: Bool, isInForeground: Bool, isLocked: Bool) {
    self.user = user
    self.isGraphical = isGraphical
    self.isInForeground = isInForeground
    self.isLocked = isLocked
  }

  /// The users who have a desktop but are not at the screen. Each tap tips the tablet, so motion
  /// would tell their apps about a PIN, or about what another user types.
  static func lockedOutUsers(_ logins: [Login]) -> [UInt32] {
    let present = logins.filter { $0.isInForeground && !$0.isLocked }.map(\.user)
    return logins.filter { $0.isGraphical && !present.contains($0.user) }.map(\.user)
  }
}
