import ParallaxCore
import ParallaxSystemd

/// Follows logind's sessions on seats, without polling.
final class LoginWatch {
  var onChange: ([Login]) -> Void = { _ in }

  private unowned let bus: Bus
  /// By object path.
  private var logins: [String: Login] = [:] {
    didSet { if logins != oldValue { onChange(Array(logins.values)) } }
  }

  init(bus: Bus) {
    self.bus = bus
    bus.onSignal("SessionNew", of: .logind) { [unowned self] arguments in
      if let path = arguments.last?.string { read(path) }
    }
    bus.onSignal("SessionRemoved", of: .logind) { [unowned self] arguments in
      if let path = arguments.last?.string { logins[path] = nil }
    }
    bus.onPropertiesChanged(below: .session(at: "/org/freedesktop/login1/session")) {
      [unowned self] in read($0)
    }
    bus.follow(BusObject.logind.name) { [unowned self] in readAll() }
  }

  /// Without logind there are no logins, so nobody is locked out for good.
  private func readAll() {
    bus.call("ListSessions", on: .logind, with: []) { [unowned self] reply in
      let paths = reply.value?.elements.compactMap { $0.elements.last?.string } ?? []
      logins = logins.filter { paths.contains($0.key) }
      for path in paths { read(path) }
    }
  }

  /// logind's replies and signals arrive in the order in which it sent them, so the last is right.
  private func read(_ path: String) {
    bus.properties(of: .session(at: path)) { [unowned self] in logins[path] = Login($0) }
  }
}

extension Login {
  /// Nil for a session without a seat, such as SSH's, which logind always calls active.
  fileprivate init?(_ properties: BusValue) {
    guard let user = properties["User"]?.elements.first?.number.flatMap(UInt32.init(exactly:)),
      properties["Seat"]?.elements.first?.string?.isEmpty == false
    else { return nil }
    self.init(
      user: user, isGraphical: ["wayland", "x11", "mir"].contains(properties["Type"]?.string),
      isInForeground: properties["Active"]?.bool == true,
      isLocked: properties["LockedHint"]?.bool == true)
  }
}

extension BusObject {
  static let logind = BusObject(
    name: "org.freedesktop.login1", path: "/org/freedesktop/login1",
    interface: "org.freedesktop.login1.Manager")

  fileprivate static func session(at path: String) -> BusObject {
    BusObject(name: logind.name, path: path, interface: "org.freedesktop.login1.Session")
  }
}
