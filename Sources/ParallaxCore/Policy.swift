import ParallaxProtocol

/// Why a client gets no motion.
struct Pause {
  /// What a pause does to the client's claim on the sensors.
  enum Effect {
    /// A gate: the claim ends at once.
    case closesSensors
    /// The client's own doing, which it may undo in a moment: the claim ends a little later.
    case releasesSensors
    /// The claim stays, so that the source goes on looking for a sensor.
    case keepsSensors
  }

  let reason: PauseReason
  /// Who or what asks for it, in words. Nil leaves that to the sensors' report.
  let cause: String?
  let effect: Effect

  init(_ reason: PauseReason, by cause: String?, _ effect: Effect) {
    self.reason = reason
    self.cause = cause
    self.effect = effect
  }
}

/// The facts that can pause a client. Whether one is paused is always worked out from these.
struct Policy {
  /// What a client has asked for itself.
  struct Choices {
    var isPaused = false
    var reducesMotion = false
  }

  /// Each of these two names its source while it holds.
  var reduceMotion: String?
  var powerSaver: String?
  var isAsleep = false
  var lockedOutUsers: [UInt32] = []
  var lacksSensor = false
  /// The connections that prefer reduced motion for their whole uid.
  private var preferences: [UInt32: (clients: Set<ClientID>, cause: String)] = [:]

  /// Every reason for a pause, in order of precedence. Nil while the client gets motion.
  func pause(user: UInt32, choices: Choices = Choices()) -> Pause? {
    if let reduceMotion { return Pause(.reduceMotion, by: reduceMotion, .closesSensors) }
    if let preference = preferences[user] {
      return Pause(.reduceMotion, by: preference.cause, .closesSensors)
    }
    if choices.reducesMotion { return Pause(.reduceMotion, by: "this client", .closesSensors) }
    if let powerSaver { return Pause(.powerSaver, by: powerSaver, .closesSensors) }
    if isAsleep { return Pause(.sleep, by: "logind", .closesSensors) }
    if lockedOutUsers.contains(user) { return Pause(.locked, by: "logind", .closesSensors) }
    if choices.isPaused { return Pause(.client, by: "this client", .releasesSensors) }
    if lacksSensor { return Pause(.noSensor, by: nil, .keepsSensors) }
    return nil
  }

  mutating func prefer(reducedMotion: Bool, client: ClientID, user: UInt32) {
    var clients = preferences[user]?.clients ?? []
    if reducedMotion { clients.insert(client) } else { clients.remove(client) }
    preferences[user] =
      clients.isEmpty
      ? nil : (clients, "the desktop's setting, or another 'prefer' request from uid \(user)")
  }
}
