import ParallaxProtocol
import Testing

@testable import ParallaxClient

@Suite struct SettingTests {
  private func wishes(_ settings: [MotionSetting]) throws -> Wishes {
    var wishes = Wishes()
    for setting in settings { wishes.set(try setting.assignment()) }
    return wishes
  }

  @Test func theLibraryNamesEveryReasonAndSourceThatTheDaemonHas() {
    let reasons: [ParallaxClient.PauseReason] = [
      .reduceMotion, .powerSaver, .noSensor, .sleep, .client,
    ]
    #expect(reasons.map(\.rawValue) == ParallaxProtocol.PauseReason.allCases.map(\.rawValue))
    let sources: [ParallaxClient.MotionSource] = [.iio, .simulation, .replay]
    #expect(sources.map(\.rawValue) == ParallaxProtocol.MotionSource.allCases.map(\.rawValue))
  }

  @Test func everyPerClientSettingCanBeAskedFor() throws {
    let all: [MotionSetting] = [
      .range(-0.5...40), .strength(2.5), .mode(.rate), .smoothing(.none),
      .smoothingTime(seconds: 0.1), .recenterTime(seconds: 9), .invert(.none),
      .orientation(.leftUp), .scale(2), .reduceMotion(true),
    ]
    #expect(Set(all.map(\.name)) == Set(Setting.all.filter(\.isPerClient).map(\.name)))
    var wishes = try wishes(all)
    #expect(
      wishes.takeUnsent().split(separator: "\n").map { $0.dropFirst(4) } == [
        "range=-0.5:40", "strength=2.5", "mode=rate", "smoothing=none", "smoothing-time=0.1",
        "recenter=9", "invert=none", "orientation=left-up", "scale=2", "reduce-motion=on",
      ])
  }

  @Test(arguments: [
    MotionSetting.strength(.nan), .strength(.infinity), .strength(101), .range(1...5),
    .range(-1e300...0), .scale(0),
  ])
  func aBadValueNamesItsSetting(setting: MotionSetting) {
    #expect(setting.problem?.hasPrefix(setting.name + " cannot be") == true)
  }

  @Test func wishesDoNotPileUpAndAreRestated() throws {
    var wishes = try wishes((0...100).map { .strength(Double($0)) } + [.orientation(nil)])
    wishes.recenter()
    wishes.setPaused(false)
    wishes.setPaused(true)
    #expect(wishes.takeUnsent() == "set strength=100\nset orientation=auto\nrecenter\npause\n")
    #expect(wishes.takeUnsent() == "")
    wishes.restate()
    #expect(wishes.takeUnsent() == "set strength=100\nset orientation=auto\npause\n")
  }

  @Test(arguments: [(0.0, 0.1), (2, 0.5), (3600, 5)])
  func retriesSlowDown(away: Double, delay: Double) {
    #expect(Link.retryDelay(afterSecondsAway: away) == delay)
  }
}
