import ParallaxMotion
import ParallaxProtocol

/// Decides who is paused and when the sensors are open. It does no I/O, and time is an argument.
package struct Policy {
  /// What pauses every client.
  package struct Gates: Equatable, Sendable {
    package var reduceMotion = false
    package var powerSaver = false
    package var isAsleep = false
    /// Unlike the others, this leaves the source running, so that it finds the sensor again.
    package var lacksSensor = false
  }

  /// What a client has asked for.
  package struct Wishes: Equatable, Sendable {
    package var isPaused = false
    package var reducesMotion = false
    /// Asked for every client of the same user.
    package var prefersReducedMotion = false
  }

  package struct Decision: Equatable, Sendable {
    package var isSensorOpen = false
    /// When to decide again, even if nothing else happens.
    package var deadline: Double?
  }

  private struct Client {
    let user: UInt32
    let admissionTime: Double
    var wishes = Wishes()
    var wantedSensor = false
    /// When its ease to the centre ends.
    var releaseTime = -Double.infinity
  }

  /// Seconds before a new client counts. What it asks on connecting applies to its first offset,
  /// and one that only asks for the status never wakes a sensor.
  package static let admissionDelay: Double = 1.0 / 30
  /// Seconds that the sensors stay open while a pause eases to the centre.
  package static let releaseDelay = OffsetTracker.pauseTime

  package var gates = Gates()
  private var clients: [Int: Client] = [:]
  /// For each user, how many of their connections prefer reduced motion.
  private var preferences: [UInt32: Int] = [:]

  package init() {}

  package mutating func connect(_ id: Int, user: UInt32, at time: Double) {
    clients[id] = Client(user: user, admissionTime: time + Self.admissionDelay)
  }

  package mutating func disconnect(_ id: Int) {
    changeWishes(of: id) { $0 = Wishes() }
    clients[id] = nil
  }

  package mutating func changeWishes(of id: Int, _ change: (inout Wishes) -> Void) {
    guard var client = clients[id] else { return }
    var count = preferences[client.user] ?? 0
    if client.wishes.prefersReducedMotion { count -= 1 }
    change(&client.wishes)
    if client.wishes.prefersReducedMotion { count += 1 }
    preferences[client.user] = count > 0 ? count : nil
    clients[id] = client
  }

  package func isAdmitted(_ id: Int, at time: Double) -> Bool {
    time >= clients[id]?.admissionTime ?? .infinity
  }

  package func prefersReducedMotion(user: UInt32) -> Bool { preferences[user] != nil }

  /// Nil while the client gets motion.
  package func pauseReason(of id: Int) -> PauseReason? {
    clients[id].flatMap(reasonToRest) ?? (gates.lacksSensor ? .noSensor : nil)
  }

  /// Call this after every change, and at the deadline that it gives.
  package mutating func decide(at time: Double) -> Decision {
    var decision = Decision()
    for (id, var client) in clients {
      let wantsSensor = time >= client.admissionTime && reasonToRest(client) == nil
      if client.wantedSensor && !wantsSensor { client.releaseTime = time + Self.releaseDelay }
      client.wantedSensor = wantsSensor
      clients[id] = client

      if wantsSensor || time < client.releaseTime { decision.isSensorOpen = true }
      let next = max(client.admissionTime, client.releaseTime)
      if next > time { decision.deadline = min(decision.deadline ?? next, next) }
    }
    return decision
  }

  private func reasonToRest(_ client: Client) -> PauseReason? {
    if gates.reduceMotion || client.wishes.reducesMotion || prefersReducedMotion(user: client.user)
    {
      return .reduceMotion
    }
    if gates.powerSaver { return .powerSaver }
    if gates.isAsleep { return .sleep }
    return client.wishes.isPaused ? .client : nil
  }
}
