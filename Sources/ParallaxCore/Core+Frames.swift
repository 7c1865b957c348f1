import ParallaxProtocol

extension Core {
  /// The share of a period for which a frame waits for a polled sensor that is late.
  private static let pollingPatience: Double = 0.9

  /// Whether no offset will change at `time` unless a sample or a request comes.
  package func isSettled(at time: Double) -> Bool {
    clients.allSatisfy { $0.stream.tracker.isCentered && !$0.stream.tracker.isEasing(at: time) }
  }

  /// Sends the frames that are due, and then plans the next ones and the sensors' pace.
  mutating func advanceStreams(to now: Double) {
    var isActive = !feed.estimator.isAtRest
    var (isTicking, isClaimed) = (false, false)
    var highestRate: Double = 0
    for index in clients.indices {
      let state = applyPolicy(to: index, at: now)
      let hasFrame = tickIfDue(index, at: now)
      clients[index].tell(state, output: &output)
      clients[index].adjustSocket(output: &output)
      if clients[index].claimsSensors { isClaimed = true }
      guard clients[index].needsTicks else { continue }
      isTicking = true
      highestRate = max(highestRate, clients[index].settings.rate)
      if hasFrame || clients[index].isRestless(at: now) { isActive = true }
    }
    let hasMoved = schedule.update(isTicking: isTicking, isActive: isActive, at: now)
    planSensors(isClaimed: isClaimed, rate: isTicking ? highestRate : nil, at: now)
    for index in clients.indices { planFrame(index, afresh: hasMoved, at: now) }
    output.allowsSleep = !isTicking && output.sensors.pace == nil && feed.snapshot.isReleased
  }

  /// Starts or ends a client's pause, and returns the state that it is in.
  mutating func applyPolicy(to index: Int, at now: Double) -> StreamState {
    let pause = policy.pause(user: clients[index].user, choices: clients[index].choices)
    if clients[index].claimsSensors && pause?.effect == .releasesSensors {
      linger.extend(until: now + SensorLinger.afterPausing, for: clients[index].user)
    }
    clients[index].follow(pause, at: now)
    return pause.map { .paused($0.reason) } ?? .active(source)
  }

  /// Returns whether there is a new frame.
  private mutating func tickIfDue(_ index: Int, at now: Double) -> Bool {
    var isDue = clients[index].owesCenter(at: now)
    if let frame = clients[index].nextFrame, now >= frame,
      feed.newestSample ?? -.infinity >= frame || now >= latestTime(for: frame)
    {
      (clients[index].nextFrame, isDue) = (nil, true)
    }
    if clients[index].isStreaming && !clients[index].stream.hasStarted {
      // The first offset waits for a sample, or else its orientation would be a guess.
      isDue = feed.newestSample != nil && (isDue || feed.isPolled && !feed.motions.isEmpty)
    }
    return isDue && clients[index].tick(at: now, orientation: feed.estimator.orientation)
  }

  /// A frame that falls on a tick of a polled source waits for that tick's reading.
  private func latestTime(for frame: Double) -> Double {
    guard feed.isPolled, let ticks = output.sensors.pace?.ticks,
      ticks.tick(after: frame - 1e-4) < frame + 1e-4
    else { return frame }
    return frame + Self.pollingPatience * ticks.period
  }

  private mutating func planFrame(_ index: Int, afresh: Bool, at now: Double) {
    output.wake(by: clients[index].deadline)
    guard clients[index].needsTicks else {
      clients[index].nextFrame = nil
      return
    }
    let planned = afresh ? nil : clients[index].nextFrame
    let frame = planned ?? schedule.cadence(rate: clients[index].settings.rate).tick(after: now)
    clients[index].nextFrame = frame
    output.wake(by: latestTime(for: frame))
  }

  /// `rate` is that of the fastest client. It is nil while no client needs ticks.
  private mutating func planSensors(isClaimed: Bool, rate: Double?, at now: Double) {
    linger.update(at: now, policy: policy)
    guard isClaimed || linger.end != nil else {
      output.sensors.pace = nil
      return
    }
    if !isClaimed { output.wake(by: linger.end) }
    // Without ticks the source only lingers or looks for its sensor, and any pace will do.
    guard rate != nil || output.sensors.pace == nil else { return }
    var pace = Pace(ticks: schedule.cadence(rate: rate ?? configuration.settings.rate))
    pace.isResting = schedule.isResting
    pace.followsGravity = feed.estimator.gyroscopeIsStuck
    output.sensors.pace = pace
  }
}
