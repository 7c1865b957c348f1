import Glibc
import ParallaxMotion
import Testing

@Suite struct ComfortTests {
  private let corner = Scene(heading: { 90 * ramp($0, from: 10, over: 6) }, speed: 5)

  @Test(arguments: Feed.bothSensors + [.gyroscopeOnly], [(90.0, 6.0), (-90, 1.5), (180, 9)])
  func aTurnLeavesThePictureCentered(feed: Feed, turn: (degrees: Double, seconds: Double)) {
    let scene = Scene(heading: { turn.degrees * ramp($0, from: 10, over: turn.seconds) })
    let end = 10 + turn.seconds
    let calm = show(scene, 0...end + 5, comfort: true, through: feed)
    #expect(calm.count { abs($0.offset.x) > 19 } < 30)
    #expect(calm.filter { $0.time > end + 1.5 }.reach < 2)
    #expect(show(scene, end + 1.5...end + 2, comfort: false, through: feed).reach > 6)
  }

  @Test(arguments: Orientation.allCases, [0.0, 40, 90])
  func aCornerIsTakenOutInAnyPose(orientation: Orientation, lean: Double) {
    var scene = corner
    (scene.right, scene.lean) = (orientation.bottomEdgeAxis, lean)
    let frames = show(scene, 0...22, comfort: true)
    #expect(frames.filter { $0.time > 17.5 }.reach < 3)
    #expect(frames.largestStep < 0.8)
  }

  @Test func aTiltShowsInTheMiddleOfABend() {
    let road = bend(6, during: 5...60)
    func change(_ scene: Scene) -> (x: Double, y: Double) {
      let frames = show(scene, 19.9...20.5, comfort: true)
      #expect(frames.filter { $0.time < 20 }.reach < 1)
      return (frames.last?.offset.x ?? 0, frames.last?.offset.y ?? 0)
    }
    #expect(change(Scene(heading: road, pitch: { 15 * ramp($0, from: 20, over: 0.4) })).y > 13)
    for side in [1.0, -1] {
      let scene = Scene(heading: { road($0) + side * 15 * ramp($0, from: 20, over: 0.4) })
      #expect(side * change(scene).x > 7)
    }
  }

  @Test(arguments: Feed.allCases, MotionMode.allCases)
  func theWristsAreLeftAlone(feed: Feed, mode: MotionMode) {
    let scene = Scene(heading: { 18 * sin(2 * $0) }, pitch: { 15 * ramp($0, from: 5, over: 0.4) })
    let calm = show(scene, 0...20, comfort: true, through: feed) { $0.mode = mode }
    let plain = show(scene, 0...20, comfort: false, through: feed) { $0.mode = mode }
    #expect(calm.reach > 1)
    #expect(calm.map(\.offset) == plain.map(\.offset))
  }

  @Test(arguments: Feed.bothSensors + [.accelerometerOnly], [1.4, 1.8, 2.5])
  func walkingBobsFarLess(feed: Feed, pace: Double) {
    for (lean, mode) in [(10.0, MotionMode.tilt), (70, .tilt), (40, .rate)] {
      let scene = Scene(lean: lean).walking(pace: pace)
      let calm = show(scene, 8...14, comfort: true, through: feed) { $0.mode = mode }
      let plain = show(scene, 8...14, comfort: false, through: feed) { $0.mode = mode }
      #expect(calm.largestStep < 0.4 * plain.largestStep)
    }
  }

  @Test func aTiltShowsWhileWalking() {
    let scene = Scene(lean: 40, pitch: { 15 * ramp($0, from: 10, over: 0.4) }).walking()
    #expect(show(scene, 10...10.6, comfort: true).peakY > 8)
  }

  @Test func aJoltIsNotTakenForSteps() {
    let scene = Scene(pitch: { 3 * sin(5 * $0) }, bounce: { abs($0 - 5) < 0.1 ? 10 : 0 })
    let (calm, plain) = (show(scene, 0...9, comfort: true), show(scene, 0...9, comfort: false))
    #expect(calm.map(\.offset) == plain.map(\.offset))
  }

  @Test func aRateFadesOutInATurn() {
    let scene = Scene(heading: bend(40, during: 2...20))
    let frames = show(scene, 2.2...6, comfort: true) {
      ($0.mode, $0.smoothing) = (.rate, .some(.none))
    }
    #expect(frames.peakX > 3)
    #expect(frames.largestStep < 0.7)
    #expect(frames.filter { $0.time > 4 }.reach < 0.3)
  }

  @Test(arguments: [false, true], [12.0, 14.5])
  func switchingCausesNoJump(comfort: Bool, time: Double) {
    var bench = Bench(comfort: comfort)
    bench.play(corner, until: time)
    var settings = bench.tracker.settings
    settings.comfort.toggle()
    bench.tracker.apply(settings, at: bench.now)
    #expect(bench.play(corner, until: 20).largestStep < 1.2)
  }

  @Test func velocityIsThatOfThePicture() {
    let frames = show(corner.walking(), 8...20, comfort: true)
    let errors = zip(frames, frames.dropFirst()).map {
      abs(($1.offset.x - $0.offset.x) * 30 - $0.velocity.x)
    }
    let speeds = frames.map { abs($0.velocity.x) }
    #expect(errors.reduce(0, +) < 0.2 * speeds.reduce(0, +))
  }

  @Test func puttingItDownEndsAtExactlyZero() {
    var bench = Bench(comfort: true)
    bench.play(corner.walking(), until: 14)
    bench.play(Scene(isHeld: false), until: 45)
    #expect(bench.frames(40...).allCentered)
  }
}
