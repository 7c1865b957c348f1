import ParallaxCore
import ParallaxMotion
import ParallaxText
import TestSupport
import Testing

struct RequestTests {
  @Test func eachClientHasItsOwnSettingsFromItsFirstOffset() throws {
    let world = try World()
    let plain = world.connect()
    let strong = world.connect(sending: "set range=-2:40 strength=10 invert=y smoothing=none")
    let locked = world.connect(sending: "set orientation=left-up")
    world.run(for: 1)
    #expect(strong.last("settings")["settings"]["range"] == .array([.number(-2), .number(40)]))
    #expect(strong.offsets.count == 1 && strong.offset == [30, -2])
    #expect(
      locked.offset == [-1, 3] && locked.offsets.allSatisfy { $0["orientation"] == "left-up" })
    #expect(plain.offset == [3, 1] && plain.messages("settings").isEmpty)
  }

  @Test func clientsGetNewSettingsExceptTheirOwn() throws {
    let world = try World()
    let (plain, own) = (world.connect(), world.connect(sending: "set strength=1"))
    try world.configure("mode=rate strength=0.5")
    #expect(plain.messages("settings").count == 1 && own.messages("settings").count == 1)
    try world.configure("mode=rate strength=0.5 invert=y")
    world.run(for: 1)
    #expect(plain.offset == [1.5, -0.5] && own.offset == [3, -1])
  }

  @Test func aBadRequestChangesNothingAndTheStreamGoesOn() throws {
    let world = try World()
    let client = world.connect(sending: "set strength=0 range=nan", "", "status\r")
    world.run(for: 1)
    #expect(client.last("error")["message"].string?.hasPrefix("range cannot be 'nan'") == true)
    #expect(client.last("status")["settings"]["strength"] == .number(1) && client.offset == [3, 1])
  }

  @Test func aChangeOfStateIsToldBeforeTheNextAnswer() throws {
    let client = try World().connect(sending: "pause\nstatus\nresume")
    #expect(client.history.map { $0["type"] } == ["hello", "state", "state", "status", "state"])
  }

  @Test func recenterReturnsToTheCentre() throws {
    let world = try World("recenter=60")
    let client = world.connect()
    world.run(for: 0.5)
    world.rate = { _ in .zero }
    world.run(for: 1)
    #expect(client.offset[0] > 3)
    world.send("recenter", from: client)
    world.run(for: 0.55)
    #expect(client.offset == [0, 0])
  }

  @Test func aRequestMayComeInPiecesAndEndWithTheInput() throws {
    let world = try World()
    let client = world.connect()
    for byte in "set strength=0.5".utf8 { world.write([byte], from: client) }
    #expect(client.messages("settings").isEmpty)
    world.dispatch(.received(client.id, []))
    world.run(for: 1)
    #expect(client.offset == [1.5, 0.5])
  }

  @Test(arguments: ["", "\n"])
  func aRequestMayBe4KiBAndNoMore(ending: String) throws {
    let world = try World()
    let client = world.connect(sending: "status" + String(repeating: " ", count: 4090))
    world.run(for: 0.2)
    #expect(client.messages("status").count == 1)
    world.write(Array((String(repeating: "x", count: 4097) + ending).utf8), from: client)
    world.run(for: 0.2)
    #expect(client.isClosed && client.history.last?["message"].string?.cut(at: "4 KiB") != nil)
    #expect(world.status(of: world.connect())["clients"] == .number(1))
  }

  @Test(arguments: [(UInt32(0), true), (999, true), (1000, false)])
  func samplesAreForRootAndTheDaemonsUser(user: UInt32, isAllowed: Bool) throws {
    let world = try World()
    let client = world.connect(user: user, sending: "samples")
    world.run(for: 0.2)
    #expect(client.messages("error").isEmpty == isAllowed)
    #expect((client.last("sample")["gyroscope"].text == "[0.2,0.6,0]") == isAllowed)
    let count = client.messages("sample").count
    world.send("pause", from: client)
    world.run(for: 0.2)
    #expect(client.messages("sample").count <= count + 4)
  }
}
