import ParallaxMotion
import ParallaxText

/// Notices a trace whose numbers are in other units than seconds and rad/s. It converts nothing: it
/// refuses what no sensor could have given, and warns of what is only unlikely.
struct UnitCheck: Sendable {
  /// The unit of time is judged from so many steps between samples, or from all of a shorter trace.
  static let stepsToJudge = 20
  /// In the trace's unit. A sensor is read at least once a second, and hardly ever so seldom.
  private static let impossibleStep: Double = 2
  private static let unlikelyStep: Double = 0.4
  /// In rad/s: the most that a gyroscope can measure, which is 4000°/s. One wild value means nothing.
  private static let impossibleRate: Double = 70
  private static let impossibleRun = 20
  /// In rad/s, as the mean over `spell` seconds. Lively hands reach about 2.5.
  private static let unlikelyRate: Double = 4
  private static let spell: Double = 2

  private(set) var warnings: [String] = []
  private var steps: [Double] = []
  private var lastTime: Double?
  private var run = (count: 0, lastRate: 0.0)
  private var current = (start: -Double.infinity, sum: 0.0, count: 0.0)
  private var hasWarnedOfRate = false

  /// Until then, the samples may yet turn out to be hours apart.
  var hasJudgedTime: Bool { steps.count >= Self.stepsToJudge }

  /// The unit in which `time`, a count since 1970, would be a date of our day.
  static func unit(ofDate time: Double) -> String {
    abs(time) < 1e14 ? "milliseconds" : abs(time) < 1e17 ? "microseconds" : "nanoseconds"
  }

  mutating func add(_ sample: Sample) throws(InputError) {
    if !hasJudgedTime, let lastTime, sample.time > lastTime {
      steps.append(sample.time - lastTime)
      if hasJudgedTime { try judgeTime() }
    }
    lastTime = sample.time
    if let rate = sample.rate?.length { try judge(rate: rate, at: sample.time) }
  }

  /// Fewer than three steps may all be gaps.
  mutating func finish() throws(InputError) {
    if !hasJudgedTime && steps.count >= 3 { try judgeTime() }
  }

  private mutating func judgeTime() throws(InputError) {
    let step = steps.sorted()[(steps.count - 1) / 2]
    guard step >= Self.unlikelyStep else { return }
    let unit = step < 300 ? "milliseconds" : step < 300_000 ? "microseconds" : "nanoseconds"
    let problem =
      "t rises by \(step.text(decimals: 3)) a row, which looks like \(unit); it must be in seconds"
    guard step < Self.impossibleStep || !hasJudgedTime else { throw InputError(problem) }
    warnings.append(problem)
  }

  private mutating func judge(rate: Double, at time: Double) throws(InputError) {
    // A gyroscope that has frozen repeats its value, and `record` writes that down as it is.
    guard rate != run.lastRate else { return }
    run = (rate > Self.impossibleRate ? run.count + 1 : 0, rate)
    guard run.count < Self.impossibleRun else { throw InputError(Self.problem(rate: rate)) }

    if time - current.start >= Self.spell {
      let mean = current.sum / current.count
      if current.count >= 10, mean > Self.unlikelyRate, !hasWarnedOfRate {
        warnings.append(Self.problem(rate: mean))
        hasWarnedOfRate = true
      }
      current = (time, 0, 0)
    }
    current.sum += min(rate, Self.impossibleRate)
    current.count += 1
  }

  private static func problem(rate: Double) -> String {
    let unit = rate < 4000 ? "degrees a second (°/s)" : "a sensor's raw counts"
    return "gx, gy and gz stay at about \(min(rate, 1e9).text(decimals: 1)), which looks like "
      + "\(unit); they must be in rad/s"
  }
}
