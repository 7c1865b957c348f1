import Foundation
import Testing

/// The times at which a client's frames are due.
struct FrameGrid {
  private let rate: Double
  /// In periods.
  private let phase: Double

  /// Takes its phase from the frames of a quiet spell.
  init(rate: Double, fitting times: [Double]) {
    let angles = times.map { 2 * Double.pi * $0 * rate }
    self.rate = rate
    phase = atan2(angles.map(sin).reduce(0, +), angles.map(cos).reduce(0, +)) / (2 * .pi)
  }

  /// Of the frames due during `span`, the share that came within a quarter of a period.
  func shareOnTime(_ times: [Double], during span: Range<Double>) -> Double {
    func slot(_ time: Double) -> Double { time * rate - phase }
    let filled = Set(times.map(slot).filter { abs($0 - $0.rounded()) < 0.25 }.map { $0.rounded() })
    let due = Array(
      stride(from: slot(span.lowerBound).rounded(.up), to: slot(span.upperBound), by: 1))
    return Double(due.filter(filled.contains).count) / Double(due.count)
  }
}

struct FrameGridTests {
  /// Frames 30 to 119 are judged, and `delay` moves a fifth of them.
  @Test(arguments: [(0.005, 1.0), (0.01, 0.8), (1.0 / 30, 0.8), (99, 0.8)])
  func lateAndMissingFramesCount(delay: Double, share: Double) {
    var times = (0..<130).map { 7.01 + Double($0) / 30 }
    for index in stride(from: 30, to: 130, by: 5) { times[index] += delay }
    let grid = FrameGrid(rate: 30, fitting: Array(times.prefix(20)))
    #expect(grid.shareOnTime(times, during: 8..<11) == share)
  }
}
