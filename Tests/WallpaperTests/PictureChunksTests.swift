import ParallaxWallpaper
import Testing

struct PictureChunksTests {
  private func chunks(_ format: String, _ file: [UInt8]) -> PictureChunks {
    PictureChunks(format: format) { Array(file.dropFirst($0).prefix($1)) }
  }

  private func png(exif: [UInt8]) -> [UInt8] {
    let chunks: [(String, [UInt8])] = [("IDAT", Array("IEND".utf8)), ("eXIf", exif), ("IEND", [])]
    return chunks.reduce([UInt8](repeating: 0, count: 8)) { file, chunk in
      file + [0, 0, 0, UInt8(chunk.1.count)] + Array(chunk.0.utf8) + chunk.1 + [9, 9, 9, 9]
    }
  }

  private let bigEndian: [UInt8] = [
    77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6,
  ]

  @Test func aPNGIsCutOffUntilItsLastChunk() {
    let file = png(exif: bigEndian)
    for length in 8...file.count {
      #expect(chunks("png", Array(file.prefix(length))).isCutOff == (length < file.count - 4))
    }
    #expect(chunks("png", file).orientation == 6)
  }

  @Test func aWebPsOrientationIsFoundAfterAnOddChunk() {
    var file = Array("RIFF....WEBPVP8 ".utf8) + [3, 0, 0, 0, 1, 2, 3, 0]
    file += Array("EXIF".utf8) + [26, 0, 0, 0] + Array("Exif\0\0".utf8)
    file += [73, 73, 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, 8, 0]
    #expect(chunks("webp", file).orientation == 8 && !chunks("webp", file).isCutOff)
  }

  @Test func damagedEXIFGivesNoOrientation() {
    for place in [4, 7, 9, 10, 18] {
      var exif = bigEndian
      exif[place] = place == 9 ? 0 : 0xFF
      #expect(chunks("png", png(exif: exif)).orientation == nil)
    }
    #expect(chunks("png", png(exif: [77])).orientation == nil)
  }
}
