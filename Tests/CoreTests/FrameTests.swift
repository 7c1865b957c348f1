import Glibc
import ParallaxCore
import ParallaxMotion
import ParallaxPlayback
import ParallaxText
import TestSupport
import Testing

extension World {
  /// A world in which every tick has a new offset.
  static func swaying(_ settings: String = "") throws -> World {
    let world = try World("range=1000 " + settings)
    world.rate = { Vector3(0.3 * sin(2 * $0), 0.3 * cos(2 * $0), 0) }
    return world
  }
}

struct FrameTests {
  @Test(arguments: [World.Sensors.buffered, .polled])
  func aClientGetsHelloStateAndAnOffsetWithTheRightOrientation(sensors: World.Sensors) throws {
    let world = try World()
    (world.gravity, world.sensors) = (Vector3(-9.81, 0, 0), sensors)
    let client = world.connect()
    world.run(for: 0.07)
    #expect(client.history.prefix(3).map { $0["type"] } == ["hello", "state", "offset"])
    world.run(for: 1)
    #expect(
      client.offset == [-1, 3] && client.offsets.allSatisfy { $0["orientation"] == "left-up" })
    let count = client.history.count
    world.run(for: 10)
    #expect(client.history.count == count)
  }

  @Test func theFirstOffsetWaitsForASample() throws {
    let world = try World()
    world.isSilent = true
    let client = world.connect()
    world.run(for: 3)
    #expect(client.offsets.isEmpty)
    world.isSilent = false
    world.run(for: 0.05)
    #expect(client.offsets.count == 1)
  }

  @Test(arguments: [30.0, 50, 120])
  func latenessDoesNotAddUp(rate: Double) throws {
    let world = try World.swaying("rate=\(rate)")
    let client = world.connect()
    world.run(for: 0.2)
    let (first, count) = (client.last("offset").t, client.offsets.count)
    var random = SeededRandom(seed: 1)
    world.run(for: 10) { Double.random(in: 0...0.005, using: &random) }
    let frames = client.offsets.dropFirst(count)
    #expect(abs(Double(frames.count) - 10 * rate) <= 1)
    for (index, frame) in frames.enumerated() {
      #expect((-0.0002...0.0052).contains(frame.t - first - Double(index + 1) / rate))
    }
  }

  @Test(arguments: [World.Sensors.buffered, .polled])
  func clientsShareTheirTicks(sensors: World.Sensors) throws {
    let world = try World.swaying()
    world.sensors = sensors
    let clients = (0..<5).map { _ in
      world.run(for: 0.013)
      return world.connect()
    }
    world.run(for: 1)
    let before = world.wakeUps.count
    world.run(for: 2)
    #expect(world.wakeUps.count - before == 60)
    #expect(Set(clients.map { $0.last("offset").t }).count == 1)
  }

  @Test func aFrameWaitsForItsPolledReadingButNotForEver() throws {
    let world = try World.swaying()
    world.sensors = .polled
    let client = world.connect()
    world.run(for: 1)
    let ticks = try #require(world.demand.pace?.ticks)
    func delay() -> Double {
      client.last("offset").t - ticks.tick(after: client.last("offset").t) + ticks.period
    }
    #expect(abs(delay() - World.readingTime) < 0.0002)
    world.isSilent = true
    world.run(for: 0.1)
    #expect(abs(delay() - 0.03) < 0.0002)
  }

  @Test(arguments: [World.Sensors.buffered, .polled])
  func ticksSlowDownAtRestAndAPickUpShowsSoon(sensors: World.Sensors) throws {
    let world = try World()
    world.sensors = sensors
    world.rate = { _ in .zero }
    let client = world.connect()
    world.run(for: 5)
    let before = world.wakeUps.count
    world.connect(sending: "pause", "status")
    world.run(for: 9)
    #expect(world.wakeUps.count - before <= 52 && world.demand.pace?.isResting == true)
    #expect(client.offsets.count == 1)
    world.rate = { _ in World.turning }
    // One reading alone could be a wild one, so the next is taken a frame later.
    world.run(for: 0.25)
    #expect(client.offset[0] > 0 && world.demand.pace?.isResting == false)
  }

  @Test func aRecordingKeepsTheTicksAtFullRate() throws {
    let world = try World()
    world.rate = { _ in .zero }
    let recorder = world.connect(user: 0, sending: "samples")
    world.run(for: 6)
    #expect(world.demand.pace?.isResting == false)
    #expect(recorder.messages("sample").intervals.allSatisfy { abs($0 - 0.01) < 1e-5 })
    #expect(recorder.messages("sample").count > 590)
  }

  @Test func aStuckGyroscopeHasGravityReadOnEachTick() throws {
    let world = try World("")
    world.rate = { _ in .zero }
    world.connect()
    world.run(for: 1.5)
    #expect(world.demand.pace?.followsGravity == false)
    world.gravity = Vector3(3, 9.3, 0)
    world.run(for: 1)
    #expect(world.demand.pace?.followsGravity == true)
  }

  @Test func aSlowClientSkipsToTheNewestOffsetSettingsAndState() throws {
    let world = try World.swaying()
    let (slow, quick) = (world.connect(), world.connect())
    world.run(for: 1)
    world.setFull(true, for: slow)
    let before = (slow: slow.history.count, quick: quick.offsets.count)
    world.run(for: 3)
    #expect(quick.offsets.count - before.quick == 90)
    for strength in 1...20 { try world.configure("strength=\(strength)") }
    world.dispatch(.powerSaver(source: "the test"))
    world.run(for: 1)
    world.setFull(false, for: slow)
    let types = slow.history.dropFirst(before.slow).map { $0["type"] }
    #expect(types == ["offset", "settings", "state", "offset"])
    #expect(slow.offset == [0, 0] && slow.state == "power-saver")
    #expect(slow.last("settings")["settings"]["strength"] == .number(20))
  }

  @Test func samplesForAClientThatDoesNotReadAreDropped() throws {
    let world = try World()
    let recorder = world.connect(user: 0, sending: "samples")
    world.setFull(true, for: recorder)
    world.run(for: 45)
    #expect(((256 << 10)...(257 << 10)).contains(recorder.backlog.count))
  }
}
