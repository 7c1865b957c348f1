import ParallaxCore
import ParallaxMotion
import ParallaxText
import Testing

@Suite struct VerdictTests {
  @Test(arguments: [World.Sensors.buffered, .polled])
  func aFrozenGyroscopeIsReopenedSetAsideAndLoggedOnce(sensors: World.Sensors) throws {
    let world = try World()
    world.sensors = sensors
    let peer = world.connect()
    for episode in 1...2 {
      world.rate = { _ in Vector3(0.154, 0, 0) }
      world.run(for: 6)
      #expect(world.openCount == episode && world.status(of: peer)["cross-check"] == "in-doubt")
      world.run(for: 4)
      #expect(world.status(of: peer)["verdicts"] == .array([]))
      world.run(for: 10)
      let status = world.status(of: peer)
      #expect(status["cross-check"] == "disagree" && world.openCount == episode + 1)
      #expect(
        status["verdicts"].elements.map { [$0["sensor"], $0["name"]] } == [["gyroscope", "frozen"]])
      #expect(peer.offset == [0, 0] && world.demand.pace?.followsGravity == true)
      #expect(world.demand.rejected == 0)

      world.rate = { _ in .zero }
      world.run(for: 8)
      #expect(world.status(of: peer)["verdicts"] == .array([]) && world.demand.rejected == nil)
    }
    #expect(world.warnings.count == 1 && peer.messages("state").count == 1)
  }

  @Test func theSettingTurnsTheCheckOff() throws {
    let world = try World()
    let peer = world.connect()
    world.run(for: 20)
    #expect(peer.offset == [0, 0])
    try world.configure("mode=rate cross-check=off")
    world.run(for: 20)
    #expect(peer.offset == [3, 1] && world.status(of: peer)["cross-check"] == "off")
  }
}
