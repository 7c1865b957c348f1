import ParallaxWallpaper
import Testing

struct TimingTests {
  @Test func aCallbackThatDoesNotComeMeansHiddenUntilItDoes() {
    var visibility = Visibility()
    visibility.noteRequest(at: 10)
    visibility.noteRequest(at: 10.3)
    #expect(visibility.deadline(keepsSensorOn: true) == 10.5)
    visibility.advance(to: 10.4)
    #expect(!visibility.isHidden)
    visibility.advance(to: 10.5)
    #expect(visibility.isHidden && visibility.deadline(keepsSensorOn: true) == nil)
    visibility.noteFrame(at: 99)
    #expect(!visibility.isHidden && !visibility.awaitsFrame)
  }

  @Test func aStillWallpaperChecksSeldomAndOnlyWhileItKeepsTheSensorOn() throws {
    var visibility = Visibility()
    visibility.noteFrame(at: 0)
    let check = try #require(visibility.deadline(keepsSensorOn: true))
    #expect(check >= 20 && visibility.deadline(keepsSensorOn: false) == nil)
    #expect(!visibility.needsCheck(at: check - 1, keepsSensorOn: true))
    #expect(visibility.needsCheck(at: check, keepsSensorOn: true))
    #expect(!visibility.needsCheck(at: check, keepsSensorOn: false))
    #expect(!visibility.needsCheck(withStepAt: 0.2) && visibility.needsCheck(withStepAt: 0.3))
    visibility.doubt()
    #expect(visibility.needsCheck(at: 1, keepsSensorOn: true))
  }

  @Test func aPictureShowsOnTheRefreshThatEarlierOnesDid() {
    var clock = PresentationClock()
    #expect(clock.showingTime(ofCommitAt: 5, refreshRate: 50) == 5.02)
    let measures = [clock.startMeasuring(at: 5.001), clock.startMeasuring(at: 5.021)]
    #expect(measures == [true, false])
    clock.notePresented(at: 5.04, period: 0.02)
    for lateness in [0.0005, 0.004] {
      #expect(abs(clock.showingTime(ofCommitAt: 5.2 + lateness, refreshRate: 50) - 5.24) < 1e-9)
    }
    // A picture that was held up teaches nothing.
    _ = clock.startMeasuring(at: 9)
    clock.notePresented(at: 9.5, period: 0.02)
    #expect(abs(clock.showingTime(ofCommitAt: 10, refreshRate: 50) - 10.039) < 1e-9)
  }
}
