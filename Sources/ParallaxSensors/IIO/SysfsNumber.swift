/// Reads numbers as the kernel prints them: a sign, digits, and perhaps a fraction.
package enum SysfsNumber {
  /// Allocates nothing, since it runs for every polled value.
  package static func parse<Bytes: Collection<UInt8>>(_ bytes: Bytes) -> Double? {
    var index = bytes.startIndex
    func take(_ low: Unicode.Scalar, _ high: Unicode.Scalar) -> Double? {
      guard index < bytes.endIndex, bytes[index] >= low.value, bytes[index] <= high.value else {
        return nil
      }
      defer { bytes.formIndex(after: &index) }
      return Double(UInt32(bytes[index]) - low.value)
    }

    while take("\0", " ") != nil {}
    let isNegative = take("-", "-") != nil
    guard var digits = take("0", "9") else { return nil }
    var divisor: Double = 1
    while let digit = take("0", "9") { digits = digits * 10 + digit }
    if take(".", ".") != nil {
      // Digits past a Double's precision change nothing, and hundreds of them would overflow.
      while let digit = take("0", "9") {
        if digits < 1e17 { (digits, divisor) = (digits * 10 + digit, divisor * 10) }
      }
    }
    while take("\0", " ") != nil {}
    let value = (isNegative ? -digits : digits) / divisor
    return index == bytes.endIndex && value.isFinite ? value : nil
  }
}
