import ParallaxProtocol

extension Core {
  /// The share of a period for which a frame waits for a polled sensor that is late.
  private static let pollingPatience: Double = 0.9
  /// Seconds. However fast a client draws, the sensors are not polled more often.
  private static let shortestPollingPeriod: Double = 1.0 / 125

  /// Whether no offset will change at `time` unless a sample or a request comes.
  package func isSettled(at time: Double) -> Bool {
    clients.allSatisfy { $0.stream.tracker.isCentered && !$0.stream.tracker.isEasing(at: time) }
  }

  /// Sends the frames that are due, and then plans the next ones and the sensors' pace.
  mutating func advanceStreams(to now: Double) {
    var isActive = !feed.state.isAtRest
    var (isTicking, isClaimed) = (false, false)
    for index in clients.indices {
      let state = applyPolicy(to: index, at: now)
      let hasFrame = tickIfDue(index, at: now)
      clients[index].tell(state, output: &output)
      clients[index].adjustSocket(output: &output)
      if clients[index].claimsSensors { isClaimed = true }
      guard clients[index].needsTicks else { continue }
      isTicking = true
      if hasFrame || clients[index].isRestless(at: now) { isActive = true }
    }
    let hasMoved = schedule.update(isTicking: isTicking, isActive: isActive, at: now)
    var fastest: Cadence?
    for index in clients.indices {
      guard let ticks = planFrame(index, afresh: hasMoved, at: now) else { continue }
      if ticks.period < fastest?.period ?? .infinity { fastest = ticks }
    }
    planSensors(isClaimed: isClaimed, ticks: fastest, at: now)
    for index in clients.indices {
      output.wake(by: clients[index].deadline)
      output.wake(by: latestTime(for: clients[index].timing))
    }
    output.allowsSleep = !isTicking && output.sensors.pace == nil && feed.snapshot.isReleased
  }

  /// Starts or ends a client's pause, and returns the state that it is in.
  mutating func applyPolicy(to index: Int, at now: Double) -> StreamState {
    let pause = policy.pause(user: clients[index].user, choices: clients[index].choices)
    if clients[index].claimsSensors && pause?.effect == .releasesSensors {
      linger.extend(until: now + SensorLinger.afterPausing, for: clients[index].user)
    }
    clients[index].follow(pause, at: now, output: &output)
    return pause.map { .paused($0.reason) } ?? .active(source)
  }

  /// Returns whether there is a new frame.
  private mutating func tickIfDue(_ index: Int, at now: Double) -> Bool {
    var isDue = clients[index].owesCenter(at: now)
    if let frame = clients[index].timing.next, now >= frame,
      feed.newestSample ?? -.infinity >= frame
        || now >= latestTime(for: clients[index].timing) ?? frame
    {
      clients[index].timing.noteTick()
      isDue = true
    }
    if clients[index].isStreaming && !clients[index].stream.hasStarted {
      // The first offset waits for a sample, or else its orientation would be a guess. A polled
      // sensor's second reading may be a whole period away, so its first sends the offset at once.
      let isFirstReading = feed.isPolled && feed.isFirstBatch && clients[index].timing.next != nil
      isDue = feed.newestSample != nil && !clients[index].isBeingHeard && (isDue || isFirstReading)
    }
    return isDue && clients[index].tick(at: now, orientation: feed.state.orientation)
  }

  /// The latest time for a client's next frame. A frame that is due when the sensors are polled
  /// waits for that reading, but a synced frame only for as long as it can still be in time for its
  /// draw.
  private func latestTime(for timing: FrameTiming) -> Double? {
    guard let frame = timing.next else { return nil }
    guard feed.isPolled, let polls = output.sensors.pace?.ticks else { return frame }
    if timing.draws != nil { return frame + FrameTiming.readingTime }
    guard polls.tick(after: frame - 1e-4) < frame + 1e-4 else { return frame }
    return frame + Self.pollingPatience * polls.period
  }

  /// Returns the client's ticks, or nil if it needs none.
  private mutating func planFrame(_ index: Int, afresh: Bool, at now: Double) -> Cadence? {
    guard clients[index].needsTicks else {
      clients[index].timing.stop()
      return nil
    }
    let isSlow = clients[index].stream.isSlow
    let synced = clients[index].timing.syncedTicks(isSlow: isSlow, isPolled: feed.isPolled)
    let ticks =
      (schedule.isResting ? nil : synced) ?? schedule.cadence(period: clients[index].framePeriod)
    clients[index].timing.plan(on: ticks, afresh: afresh, at: now)
    return clients[index].timing.ticks
  }

  /// `ticks` are those of the fastest client. They are nil while no client needs any.
  private mutating func planSensors(isClaimed: Bool, ticks: Cadence?, at now: Double) {
    linger.update(at: now, policy: policy)
    guard isClaimed || linger.end != nil else {
      output.sensors.pace = nil
      return
    }
    if !isClaimed { output.wake(by: linger.end) }
    // With no ticks, the sensors are only being kept open for a moment or searched for, so the pace
    // that they already have will do.
    guard ticks != nil || output.sensors.pace == nil else { return }
    var pace = Pace(ticks: ticks ?? schedule.cadence(period: 1 / configuration.settings.rate))
    if pace.ticks.period < Self.shortestPollingPeriod { pace.ticks.period *= 2 }
    pace.isResting = schedule.isResting
    pace.followsGravity = feed.state.followsGravity
    output.sensors.pace = pace
  }
}
