import ParallaxProtocol

/// Learns when an app draws, by fitting a line through the draws' times.
///
/// Draws come late by varying amounts, and some are left out. So each is numbered by the refresh
/// that it belongs to, and the line is moved back to the earliest of them.
struct DrawClock {
  /// Seconds. After a longer silence the line can no longer say which refresh a draw belongs to.
  private static let longestSilence: Double = 2
  /// The draws that a line needs before it counts, and about how many it remembers.
  private static let fewestDraws: Double = 6
  private static let memory: Double = 600
  /// Seconds by which `earliness` shrinks with each draw, so that one early draw is forgotten.
  private static let forgetting: Double = 5e-6
  /// A draw off the line adds 2 to the doubt and one on it takes 1 away. This much starts over.
  private static let mostDoubt = 8

  /// Running least squares of time over refresh number, with old draws fading.
  private struct Line {
    let guessedPeriod: Double
    var weight: Double = 1
    var meanTime: Double
    /// Relative to the newest draw's.
    var meanNumber: Double = 0
    var numberSquares: Double = 0
    var products: Double = 0
    /// Seconds, at most 0: how far before the line the earliest recent draw came.
    var earliness: Double = 0

    var period: Double { weight < 3 ? guessedPeriod : products / numberSquares }
    /// When the newest draw should have come.
    var newest: Double { meanTime - meanNumber * period }

    mutating func add(_ time: Double, refreshesLater count: Double) {
      let kept = 1 - 1 / DrawClock.memory
      let (number, lateness) = (count - meanNumber, time - meanTime)
      weight = weight * kept + 1
      let others = 1 - 1 / weight
      meanNumber = -number * others
      meanTime += lateness / weight
      numberSquares = numberSquares * kept + number * number * others
      products = products * kept + number * lateness * others
      earliness = min(earliness + DrawClock.forgetting, time - newest, 0)
    }
  }

  private var line: Line?
  private var lastDraw = -Double.infinity
  /// The last seconds between draws, for guessing a period. Newest first.
  private var intervals = SIMD4<Double>(repeating: .infinity)
  private var doubt = 0
  /// How many draws in a row have each left out a refresh, and how many have left out few.
  private var skips = 0
  private var run = 0

  /// The newest draw's start and the period. Nil unless the app is drawing steadily.
  var times: DrawTimes? {
    guard let line, line.weight > Self.fewestDraws - 0.5, run >= 3 else { return nil }
    return DrawTimes(start: line.newest + line.earliness, period: line.period)
  }

  mutating func noteDraw(at time: Double) {
    let interval = time - lastDraw
    lastDraw = time
    intervals = SIMD4(interval, intervals[0], intervals[1], intervals[2])
    guard let old = line else { return start(at: time, period: guessedPeriod) }
    guard interval < Self.longestSilence else { return start(at: time, period: old.period) }

    let refreshes = (time - old.newest) / old.period
    let count = refreshes.rounded()
    if count >= 1 && abs(refreshes - count) < 0.25 {
      line?.add(time, refreshesLater: count)
      doubt = max(doubt - 1, 0)
    } else {
      doubt += 2
    }
    // An app that keeps leaving out refreshes has a longer period. One that draws now and then has not.
    let isSteady = interval < 3.5 * old.period || interval < DrawTimes.periods.upperBound
    skips = isSteady && interval > 1.5 * old.period ? skips + 1 : 0
    run = isSteady ? run + 1 : 0
    if doubt >= Self.mostDoubt || skips >= 12 { start(at: time, period: guessedPeriod) }
  }

  /// The mean of the middle two of the last four intervals, if those two agree.
  private var guessedPeriod: Double? {
    let (a, b, c, d) = (intervals[0], intervals[1], intervals[2], intervals[3])
    let middle = (max(min(a, b), min(c, d)), min(max(a, b), max(c, d)))
    let period = (middle.0 + middle.1) / 2
    return abs(middle.0 - middle.1) < 0.25 * period && period < 0.06 ? period : nil
  }

  private mutating func start(at time: Double, period: Double?) {
    line = period.map { Line(guessedPeriod: $0, meanTime: time) }
    (doubt, skips, run) = (0, 0, 0)
  }
}
