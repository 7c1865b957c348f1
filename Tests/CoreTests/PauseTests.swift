import ParallaxCore
import ParallaxMotion
import ParallaxText
import TestSupport
import Testing

struct PauseTests {
  enum Gate: CaseIterable {
    case setting, preference, ownSetting, powerSaver, sleep, lock

    var reason: String {
      [.powerSaver: "power-saver", .sleep: "sleep", .lock: "locked"][self] ?? "reduce-motion"
    }

    func set(_ isOn: Bool, in world: World, client: Peer) throws {
      switch self {
      case .setting: try world.configure("mode=rate reduce-motion=\(isOn)")
      case .preference: world.send("prefer reduce-motion=\(isOn)", from: client)
      case .ownSetting: world.send("set reduce-motion=\(isOn)", from: client)
      case .powerSaver: world.dispatch(.powerSaver(source: isOn ? "the flag file" : nil))
      case .sleep: world.dispatch(.sleep(isAsleep: isOn))
      case .lock: world.dispatch(.logins([.desktop(of: 1000, isLocked: isOn)]))
      }
    }
  }

  @Test(
    arguments: zip(
      Gate.allCases, ["--reduce-motion", "uid 1000", "this client", "flag", "logind", "logind"]))
  func aGateClosesTheSensorsAtOnceAndEasesToTheCentre(gate: Gate, cause: String) throws {
    let world = try World()
    let client = world.connect()
    for _ in 1...2 {
      world.run(for: 1)
      #expect(client.offset == [3, 1] && world.isOpen)
      try gate.set(true, in: world, client: client)
      #expect(client.state == gate.reason && !world.isOpen && !world.allowsSleep)
      #expect(world.status(of: client)["cause"].string?.cut(at: cause) != nil)
      world.run(for: 0.2)
      #expect(client.offset[0] > 0 && client.offset[0] < 1)
      world.run(for: 0.051)
      #expect(client.offset == [0, 0] && world.deadline == nil && world.allowsSleep)
      try gate.set(false, in: world, client: client)
      #expect(client.state == "active")
    }
  }

  @Test func aPauseEndsWithoutWaitingForASlowTick() throws {
    let world = try World("mode=rate rate=1 smoothing=none")
    let client = world.connect()
    world.run(for: 1.1)
    #expect(client.offset == [3, 1])
    world.send("pause", from: client)
    world.run(for: 0.251)
    #expect(client.offset == [0, 0] && world.deadline == nil && !world.isOpen)
  }

  @Test func oneClientsPauseLeavesAnotherAlone() throws {
    let world = try World()
    let (client, other) = (world.connect(), world.connect())
    world.run(for: 1)
    world.send("pause", from: client)
    world.run(for: 1)
    #expect(client.state == "client" && client.offset == [0, 0])
    #expect(other.messages("state").count == 1 && other.offset == [3, 1])
    #expect(world.status(of: client)["others-streaming"] == .number(1))
    #expect(world.status(of: other)["others-streaming"] == .number(0))
    world.send("resume", from: client)
    world.run(for: 0.55)
    #expect(client.offset == [3, 1])
  }

  @Test func aPreferenceHoldsForItsUidWhileItsConnectionLasts() throws {
    let world = try World()
    let agent = world.connect(sending: "pause", "prefer reduce-motion=on")
    let own = world.connect(sending: "set reduce-motion=off", "prefer reduce-motion=off", "resume")
    let other = world.connect(user: 1001)
    world.run(for: 1)
    #expect(own.state == "reduce-motion" && own.offsets.count == 1 && other.offset == [3, 1])
    world.disconnect(agent)
    world.run(for: 1)
    #expect(own.offset == [3, 1])
  }

  @Test func noClientCanLiftTheDaemonsReduceMotion() throws {
    let world = try World("reduce-motion=on")
    let client = world.connect(
      sending: "set reduce-motion=off", "prefer reduce-motion=off", "resume")
    world.run(for: 1)
    let status = world.status(of: client)
    #expect(status["reason"] == "reduce-motion" && status["settings"]["reduce-motion"] == "on")
    #expect(world.openCount == 0 && client.offset == [0, 0])
  }

  @Test func aMissingSensorIsLookedForWithoutTicks() throws {
    let world = try World()
    world.sensors = .missing
    let client = world.connect()
    world.run(for: 1)
    #expect(client.history.map { $0["type"] } == ["hello", "state", "offset"])
    #expect(client.state == "no-sensor" && world.isOpen && world.deadline == nil)
    world.dispatch(.sensorReports(SensorReports(fault: "it is gone")))
    #expect(world.status(of: client)["cause"] == "it is gone")
    world.sensors = .buffered
    world.run(for: 1)
    #expect(client.offset == [3, 1])
  }

  @Test(arguments: [true, false])
  func sleepReopensTheSensorsAndRecentres(isAnnounced: Bool) throws {
    let world = try World("recenter=60")
    let client = world.connect()
    world.run(for: 1)
    world.rate = { _ in .zero }
    world.run(for: 1)
    #expect(client.offset[0] > 4.5)
    if isAnnounced { world.dispatch(.sleep(isAsleep: true)) }
    world.dispatch(isAnnounced ? .sleep(isAsleep: false) : .woke)
    world.run(for: 1)
    #expect(client.offset == [0, 0] && client.state == "active" && world.openCount == 2)
  }

  @Test(arguments: ["status", "pause"])
  func aClientThatWantsNoMotionWakesNoSensor(request: String) throws {
    let world = try World()
    let client = world.connect(sending: request)
    world.run(for: request == "status" ? 0.03 : 5)
    world.disconnect(client)
    world.run(for: 1)
    #expect(world.openCount == 0)
  }

  @Test func aClientThatKeepsReconnectingOpensTheSensorsOnce() throws {
    let world = try World("mode=rate cross-check=off")
    for _ in 1...40 {
      let client = world.connect()
      world.run(for: 0.1)
      #expect(!client.offsets.isEmpty)
      world.disconnect(client)
      world.run(for: 0.5)
    }
    #expect(world.openCount == 1 && world.isOpen)
    world.run(for: 0.5)
    #expect(!world.isOpen && world.deadline == nil)
  }

  @Test func motionWhileTheSensorsLingerIsNotTheNextClients() throws {
    let world = try World("")
    let first = world.connect()
    world.run(for: 0.1)
    world.disconnect(first)
    world.run(for: 0.6)
    world.rate = { _ in .zero }
    let second = world.connect()
    world.run(for: 0.5)
    #expect(!second.offsets.isEmpty && second.offsets.allSatisfy { abs($0.x) < 0.1 })
  }

  @Test(arguments: [Gate.setting, .preference, .powerSaver, .sleep])
  func aGateEndsTheLingering(gate: Gate) throws {
    let world = try World()
    let (client, agent) = (world.connect(), world.connect(sending: "pause"))
    world.run(for: 1)
    world.disconnect(client)
    #expect(world.isOpen)
    try gate.set(true, in: world, client: agent)
    try gate.set(false, in: world, client: agent)
    #expect(!world.isOpen)
  }

  @Test func stoppingClosesTheSensorsAtOnce() throws {
    let world = try World()
    world.connect()
    world.run(for: 1)
    world.dispatch(.stopping)
    #expect(!world.isOpen && world.deadline == nil)
  }
}
