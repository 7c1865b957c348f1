import ParallaxProtocol
import ParallaxText

extension Publisher {
  /// The answer to a `status` request.
  func status(for subscriber: Subscriber) -> JSON {
    let reason = policy.pauseReason(of: subscriber.id)
    let others = subscribers.lazy.filter { $0 !== subscriber }
    let memory = engine.estimator.memory
    return [
      "type": "status", "version": .string(Release.version),
      "state": reason == nil ? "active" : "paused", "reason": JSON(reason?.rawValue),
      "cause": JSON(reason.map { cause(of: $0, for: subscriber) }),
      "source": .string(engine.source.kind.rawValue),
      "orientation": .string(engine.estimator.orientation.rawValue),
      "orientation-sensed": .bool(memory.orientation != nil),
      "bias": .array([memory.bias.x, memory.bias.y, memory.bias.z].map(JSON.number)),
      "bias-measured": .bool(memory.isBiasMeasured),
      "gyroscope-stuck": .bool(memory.gyroscopeIsStuck),
      "sensors": engine.source.report, "clients": .number(Double(subscribers.count)),
      "others-streaming": .number(Double(others.filter { !$0.state.isPaused }.count)),
      "config-error": JSON(configuration.fault?.description),
      "settings": subscriber.settings.json,
    ]
  }

  /// Who or what asks for a pause.
  private func cause(of reason: PauseReason, for subscriber: Subscriber) -> String {
    let user = subscriber.connection.user
    return switch reason {
    case .reduceMotion where policy.gates.reduceMotion: configuration.origin(of: "reduce-motion")
    case .reduceMotion where policy.prefersReducedMotion(user: user):
      "the desktop's setting, or another 'prefer' request from uid \(user)"
    case .reduceMotion, .client: "this client"
    case .powerSaver: powerSaverSource ?? "unknown"
    case .sleep: "logind"
    case .noSensor: engine.source.report["fault"].string ?? "unknown"
    }
  }
}
