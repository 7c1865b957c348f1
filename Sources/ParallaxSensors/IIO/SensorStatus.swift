import ParallaxText

/// How one chosen sensor is doing.
struct SensorStatus {
  enum Method: String { case closed, polled, buffered }

  let plan: SensorPlan.Sensor
  var method = Method.closed
  /// Readings a second, as measured.
  var rate: Double = 0
  var fault: SensorFault?
  var bufferProblem: BufferProblem?

  var json: JSON {
    plan.json.adding([
      "method": .string(method.rawValue), "rate": .number((rate * 10).rounded() / 10),
      "polled-because": JSON(bufferProblem?.description), "fault": JSON(fault?.description),
    ])
  }
}
