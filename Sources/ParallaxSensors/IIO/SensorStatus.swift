import ParallaxMotion
import ParallaxText

/// How one chosen sensor is doing.
struct SensorStatus {
  enum Method: String { case closed, polled, buffered }

  let plan: SensorPlan.Sensor
  var method = Method.closed
  /// Readings a second, as measured.
  var rate: Double = 0
  /// The size of a recent reading, in rad/s or m/s².
  var magnitude: Double?
  var conversion: Conversion?
  var fault: SensorFault?
  var bufferProblem: BufferProblem?

  var json: JSON {
    plan.json.adding([
      "method": .string(method.rawValue), "rate": .number((rate * 10).rounded() / 10),
      "magnitude": magnitude.map { .number(($0 * 100).rounded() / 100) } ?? .null,
      "scale": JSON(conversion.map { $0.hasScale ? Self.text($0.scale) : "missing" }),
      "offset": JSON(conversion.map { Self.text($0.offset) }),
      "polled-because": JSON(bufferProblem?.description), "fault": JSON(fault?.description),
    ])
  }

  /// One number where the axes agree.
  private static func text(_ axes: Vector3) -> String {
    let values = axes.x == axes.y && axes.y == axes.z ? [axes.x] : [axes.x, axes.y, axes.z]
    return values.map { $0.text(decimals: 9) }.joined(separator: " ")
  }
}
