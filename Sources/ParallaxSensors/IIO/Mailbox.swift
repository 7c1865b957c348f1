import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol

/// All that the daemon's thread and the sensor thread share. Neither blocks while it holds it.
struct Mailbox {
  /// Samples kept between two ticks: a second's worth of a fast gyroscope.
  static let capacity = 2048

  /// What the daemon wants.
  struct Orders: Equatable {
    var settings: SensorSettings
    /// Nil closes the sensors.
    var pace: Pace?
    /// Rises whenever the sensors are to be opened afresh, or surveyed while closed.
    var edition = 0
  }

  var orders: Orders

  /// What came of the orders of `conditionEdition`.
  var condition = SourceCondition.idle
  var conditionEdition = -1
  /// Of the device folder, when it was last surveyed.
  var fingerprint: UInt64 = 0
  /// When the call that the sensor thread is in will count as stalled.
  var stallDeadline: Double?

  var polled: [Sample] = []
  var acceleration: Vector3?
  var buffer: GyroscopeBuffer?

  var gyroscope: SensorStatus?
  var accelerometer: SensorStatus?
  var fault: SensorFault?

  init(settings: SensorSettings) {
    orders = Orders(settings: settings)
    polled.reserveCapacity(Self.capacity)
  }

  func isStalled(at now: Double) -> Bool { now > stallDeadline ?? .infinity }

  /// Starts the clock on work that can block, such as opening, closing or setting a rate.
  mutating func expectProgress() {
    stallDeadline = SystemClock.monotonic.now + 2 * SensorFault.stallTime
  }
}
