import ParallaxMotion

/// Names a connection. No number is used twice.
package typealias ClientID = Int

/// Something that has happened outside the core.
package enum Event {
  /// A client that `Core.refusal(for:descriptorLimit:)` had nothing against.
  case connected(ClientID, user: UInt32)
  /// One read from a client's socket. No bytes mean that it has closed its writing side.
  case received(ClientID, [UInt8])
  /// How many bytes wait for room in a client's socket. Sent only while some do, and once after.
  case backlog(ClientID, bytes: Int)
  case disconnected(ClientID)
  /// How the sensors are doing, and the samples since the last such event.
  case sensors(SensorSnapshot, [Sample])
  /// For the `status` requests that follow.
  case sensorReports(SensorReports)
  case configured(Configuration)
  /// Who asks for power saver, or nil if nobody does.
  case powerSaver(source: String?)
  /// logind has announced sleep, or its end.
  case sleep(isAsleep: Bool)
  /// All the logins on seats, whenever one of them changes.
  case logins([Login])
  /// The machine has slept, whether or not logind said so.
  case woke
  /// The daemon is about to exit: every client has been closed, and the sensors may not linger.
  case stopping
  /// Only time has passed.
  case timer
}
