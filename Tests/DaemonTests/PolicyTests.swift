import ParallaxPlayback
import ParallaxProtocol
import TestSupport
import Testing

@testable import ParallaxDaemon

struct PolicyTests {
  private struct Client {
    let user: UInt32
    let since: Double
    var wishes = Policy.Wishes()
    /// The last moment at which it had a claim on the sensor.
    var lastWanted = -Double.infinity
  }

  /// The clock moves in steps that add up exactly, and the policy is asked only when the daemon
  /// would ask: after an event, and at its own deadline.
  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func theSensorIsOpenExactlyWhenItShouldBe(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    var (policy, decision) = (Policy(), Policy.Decision())
    var clients: [Int: Client] = [:]
    var openSteps = 0
    for step in 0..<3000 {
      let time = Double(step) / 64
      let hasEvent = random.pick([true, false, false, false])
      if hasEvent { applyEvent(to: &policy, &clients, at: time, using: &random) }
      if hasEvent || time >= decision.deadline ?? .infinity { decision = policy.decide(at: time) }

      for (id, client) in clients {
        let isPreferred = clients.values.contains {
          $0.user == client.user && $0.wishes.prefersReducedMotion
        }
        let reasons: [(Bool, PauseReason)] = [
          (policy.gates.reduceMotion || client.wishes.reducesMotion || isPreferred, .reduceMotion),
          (policy.gates.powerSaver, .powerSaver), (policy.gates.isAsleep, .sleep),
          (client.wishes.isPaused, .client), (policy.gates.lacksSensor, .noSensor),
        ]
        let reason = reasons.first { $0.0 }?.1
        #expect(policy.pauseReason(of: id) == reason)
        if time - client.since >= 1.0 / 30 && (reason == nil || reason == .noSensor) {
          clients[id]?.lastWanted = time
        }
      }
      let shouldBeOpen = clients.values.contains { time - $0.lastWanted <= 0.25 }
      #expect(decision.isSensorOpen == shouldBeOpen, "at step \(step)")
      if clients.isEmpty { #expect(decision.deadline == nil) }
      if shouldBeOpen { openSteps += 1 }
    }
    #expect((150...2850).contains(openSteps), "both states must be common")
  }

  private func applyEvent(
    to policy: inout Policy, _ clients: inout [Int: Client], at time: Double,
    using random: inout SeededRandom
  ) {
    let (id, isOn) = (random.pick([1, 2, 3]), random.pick([true, false, false, false]))
    switch Int.random(in: 0..<9, using: &random) {
    case 0: policy.gates.reduceMotion = isOn
    case 1: policy.gates.powerSaver = isOn
    case 2: policy.gates.isAsleep = isOn
    case 3: policy.gates.lacksSensor = isOn
    case 4: clients[id]?.wishes.isPaused = isOn
    case 5: clients[id]?.wishes.reducesMotion = isOn
    case 6: clients[id]?.wishes.prefersReducedMotion = isOn
    case _ where clients.removeValue(forKey: id) != nil: policy.disconnect(id)
    default:
      let client = Client(user: random.pick([1000, 1001]), since: time)
      clients[id] = client
      policy.connect(id, user: client.user, at: time)
    }
    if let wishes = clients[id]?.wishes { policy.changeWishes(of: id) { $0 = wishes } }
  }
}
