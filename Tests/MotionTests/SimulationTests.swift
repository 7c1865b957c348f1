import ParallaxMotion
import ParallaxPlayback
import Testing

@Suite struct SimulationTests {
  func samples(_ text: String, count: Int) throws -> [Sample] {
    var tablet = SimulatedTablet(
      script: try MotionScript(parsing: text), bias: .zero, rateNoise: 0, accelerationNoise: 0)
    return (0..<count).map { _ in tablet.next() }
  }

  @Test(arguments: [
    ("tilt right 15 0.5s; wait 1s; repeat 5 { tilt up 10 0.3s; tilt down 10 0.3s }; shake 2s", 6.5),
    ("# A comment\r\nTILT Top 15° 500ms\r\n\r\nrepeat 2\n{repeat 3{wait 1}}sway 1s;", 7.5),
    ("wait 1s; repeat forever { wait 1s }", nil),
  ])
  func addsUpDurations(text: String, duration: Double?) throws {
    #expect(try MotionScript(parsing: text).duration == duration)
  }

  @Test func loopsPlayAsIfWrittenOut() throws {
    let (a, b) = ("tilt up 5 0.1s;", "tilt left 3 0.055s;")
    #expect(
      try samples("repeat 2 { \(a) repeat 2 { \(b) } }", count: 80)
        == samples(a + b + b + a + b + b, count: 80))
  }

  @Test func theSensorsAgree() throws {
    let script = "tilt up 50 0.333s; turn bottom-up 1s; sway 3s; turn flat 1s; tilt left 200 1s"
    var up = Vector3.upright
    for sample in try samples(script, count: 700) {
      up = up.rotated(by: try #require(sample.rate) * -0.01)
      #expect((try #require(sample.acceleration) - up).length < 1e-6)
    }
  }

  @Test(arguments: [
    ("turn left-up 1s", Vector3(-1, 0, 0)), ("turn bottom-up 1s", Vector3(0, -1, 0)),
    ("tilt down 90 0.5s; turn flat 0.5s", Vector3(0, 0, 1)), ("tilt up 90 1s", Vector3(0, 0, 1)),
  ])
  func liesStillInItsLastPose(script: String, up: Vector3) throws {
    let last = try #require(try samples(script, count: 200).last)
    #expect(try #require(last.rate).length < 1e-9 && last.time == 1.99)
    #expect((try #require(last.acceleration) - up * 9.81).length < 1e-9)
  }

  @Test func noiseFollowsTheSeed() {
    var tablets = [1, 1, 2].map { SimulatedTablet(script: .sway, seed: $0) }
    let samples = tablets.indices.map { tablets[$0].next() }
    #expect(samples[0] == samples[1] && samples[0] != samples[2])
  }

  @Test func theBareSimulationNeverRests() {
    var (tablet, bench) = (SimulatedTablet(script: .sway), Bench())
    for _ in 0..<6000 { bench.feed(tablet.next()) }
    #expect(bench.frames(50...).peakX > 2 && bench.frames(50...).peakY > 2)
    #expect(bench.frames.allSatisfy { !$0.isAtRest && $0.offset.orientation == .normal })
  }

  static let faults: [(String, String)] = [
    (" ;\n", "the script is empty; try 'tilt right 15 0.5s; wait 1s'"),
    (String(repeating: "wait 1s;", count: 9000), "the script is longer than 64 KiB"),
    (
      "wait 1s\nwaitt 1s",
      "line 2: script step 'waitt 1s': a step is tilt, turn, wait, shake, sway or repeat; "
        + "did you mean 'wait'?"
    ),
    ("tilt up 5", "script step 'tilt up 5': expected 'tilt EDGE DEGREES DURATION'"),
    ("tilt in 5 1s", "script step 'tilt in 5 1s': the edge must be left, right, up or down"),
    ("tilt up nan 1s", "script step 'tilt up nan 1s': the angle must be -360 to 360 degrees"),
    (
      "turn up 1s",
      "script step 'turn up 1s': the pose must be normal, left-up, right-up, bottom-up or flat"
    ),
    ("repeat forever { wait 0s }", "script step 'wait 0s': the duration must be 0.01s to 1000000s"),
    ("repeat forever {}", "script step 'repeat forever': there is no step between its braces"),
    ("repeat 0 { wait 1s }", "script step 'repeat 0': the count must be 1 to 1000000, or forever"),
    ("repeat 2 { wait 1s", "script step 'repeat 2': its '{' has no '}'"),
    ("repeat 2; wait 1s", "script step 'repeat 2': expected 'repeat COUNT { STEPS }'"),
    ("wait 1s }", "script step '}': this brace belongs to no repeat"),
    (
      String(repeating: "repeat 2 {", count: 5000),
      "script step 'repeat 2': repeats are nested more than 16 deep"
    ),
  ]

  @Test(arguments: faults)
  func faultsAreNamed(text: String, message: String) {
    do {
      _ = try MotionScript(parsing: text)
      Issue.record("the script was accepted")
    } catch {
      #expect(error.description == message)
    }
  }
}
