import ParallaxMotion

/// Takes the source's samples through the estimator that all clients share.
struct SensorFeed {
  private(set) var snapshot = SensorSnapshot()
  private(set) var estimator: MotionEstimator
  /// What the last samples came to.
  private(set) var motions: [Motion] = []
  /// The time of the newest sample; nil until one has come since the sensors were opened.
  private(set) var newestSample: Double?
  /// Whether the last samples were the first since then.
  private(set) var isFirstBatch = false
  private var opened: (session: Int, sensors: Int)?

  init(memory: EstimatorMemory) {
    estimator = MotionEstimator(memory: memory)
    motions.reserveCapacity(Core.mostSamples)
  }

  var isStreaming: Bool { if case .streaming = snapshot.condition { true } else { false } }

  var isPolled: Bool {
    if case .streaming(_, _, let isPolled) = snapshot.condition { isPolled } else { false }
  }

  mutating func take(_ new: SensorSnapshot, samples: [Sample]) {
    snapshot = new
    motions.removeAll(keepingCapacity: true)
    guard case .streaming(let session, let sensors, _) = new.condition else {
      newestSample = nil
      return
    }
    if session != opened?.session {
      if let opened, opened.sensors != sensors { estimator.forgetSensor() }
      estimator.restart()
      (opened, newestSample) = ((session, sensors), nil)
    }
    isFirstBatch = newestSample == nil
    for sample in samples {
      if let motion = estimator.update(sample) { motions.append(motion) }
      newestSample = sample.time
    }
  }
}
