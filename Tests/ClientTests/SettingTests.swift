import ParallaxProtocol
import Testing

@testable import ParallaxClient

@Suite struct SettingTests {
  private func requests(_ settings: [MotionSetting]) throws -> PendingRequests {
    var requests = PendingRequests()
    for setting in settings { requests.set(try setting.assignment()) }
    return requests
  }

  @Test func theLibraryNamesEveryReasonAndSourceThatTheDaemonHas() {
    let reasons: [ParallaxClient.PauseReason] = [
      .reduceMotion, .powerSaver, .noSensor, .sleep, .locked, .client,
    ]
    #expect(reasons.map(\.rawValue) == ParallaxProtocol.PauseReason.allCases.map(\.rawValue))
    let sources: [ParallaxClient.MotionSource] = [.iio, .simulation, .replay]
    #expect(sources.map(\.rawValue) == ParallaxProtocol.MotionSource.allCases.map(\.rawValue))
  }

  @Test func everyPerClientSettingCanBeAskedFor() throws {
    let all: [MotionSetting] = [
      .range(-0.5...40), .strength(2.5), .mode(.rate), .smoothing(.none),
      .smoothingTime(seconds: 0.1), .recenterTime(seconds: 9), .invert(.none),
      .orientation(.leftUp), .scale(2), .reduceMotion(true), .comfort(true), .rate(60), .step(0.5),
    ]
    #expect(Set(all.map(\.name)) == Set(Setting.all.filter(\.isPerClient).map(\.name)))
    var requests = try requests(all)
    #expect(
      requests.takeUnsent().split(separator: "\n").map { $0.dropFirst(4) } == [
        "range=-0.5:40", "strength=2.5", "mode=rate", "smoothing=none", "smoothing-time=0.1",
        "recenter=9", "invert=none", "orientation=left-up", "scale=2", "reduce-motion=on",
        "comfort=on", "rate=60", "step=0.5",
      ])
  }

  @Test(arguments: [
    MotionSetting.strength(.nan), .strength(.infinity), .strength(101), .range(1...5),
    .range(-1e300...0), .scale(0),
  ])
  func aBadValueNamesItsSetting(setting: MotionSetting) {
    #expect(setting.problem?.hasPrefix(setting.name + " cannot be") == true)
  }

  @Test func requestsDoNotPileUpAndAreRestated() throws {
    var requests = try requests((0...100).map { .strength(Double($0)) } + [.orientation(nil)])
    requests.recenter()
    requests.setPaused(false)
    requests.setPaused(true)
    #expect(requests.takeUnsent() == "set strength=100\nset orientation=auto\nrecenter\npause\n")
    #expect(requests.takeUnsent() == "")
    requests.restate()
    #expect(requests.takeUnsent() == "set strength=100\nset orientation=auto\npause\n")
  }

  @Test(arguments: [(0.0, 0.1), (2, 0.5), (3600, 5)])
  func retriesSlowDown(away: Double, delay: Double) {
    #expect(MotionConnection.retryDelay(afterSecondsAway: away) == delay)
  }
}
