import ParallaxWallpaper
import Testing

struct JPEGEndTests {
  /// The start, a segment that holds a thumbnail's end, a scan with an escaped 0xFF and a restart
  /// marker, a fill byte, the end, and a trailer such as a phone adds.
  private let file: [UInt8] = [
    0xFF, 0xD8, 0xFF, 0xE1, 0, 6, 1, 0xFF, 0xD9, 2, 0xFF, 0xDA, 0, 2, 7, 0xFF, 0, 0xD9, 0xFF, 0xD0,
    8, 0xFF, 0xFF, 0xD9, 3, 4,
  ]

  @Test(arguments: [1, 2, 3, 7, 100])
  func theEndIsFoundExactlyWhenItHasCome(readSize: Int) {
    for length in 0...file.count {
      var end = JPEGEnd()
      for start in stride(from: 0, to: length, by: readSize) {
        end.scan(Array(file[start..<min(start + readSize, length)]))
      }
      #expect(end.isFound == (length >= file.count - 2), "\(length) bytes")
    }
  }
}
