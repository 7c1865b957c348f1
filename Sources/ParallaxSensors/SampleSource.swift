import ParallaxLinux
import ParallaxMotion
import ParallaxProtocol
import ParallaxText

/// Where samples come from: libiio, a trace or a simulation. No call blocks.
package protocol SampleSource: AnyObject {
  var kind: MotionSource { get }

  /// Rings when `condition` changes, and when a source that polls has read for a tick.
  var doorbell: Doorbell? { get }

  /// What `status` says of the sensors.
  var report: JSON { get }

  /// What the estimator starts from.
  var memory: EstimatorMemory { get }

  func condition(at now: Double) -> SourceCondition

  /// Opens the source, or changes the pace of an open one.
  func run(at pace: Pace)

  /// Starts to close it.
  func stop()

  /// Whether it has closed, with every device as it was found.
  var isReleased: Bool { get }

  /// Chooses the sensors again, and opens them afresh if they were open.
  func reopen(with settings: SensorSettings)

  /// Has a closed source notice devices that have come or gone.
  func lookForChanges()

  /// Appends the samples since the last call, as far as they fit in the array's capacity.
  func collect(at now: Double, into samples: inout [Sample])
}

extension SampleSource {
  package var memory: EstimatorMemory { EstimatorMemory() }
}

extension SensorSettings {
  package var usesNoSensor: Bool { gyroscope == .unused && accelerometer == .unused }

  /// A recorded or simulated sample, without the sensors that are set to `none`.
  package func filter(_ sample: Sample) -> Sample {
    var sample = sample
    if case .unused = gyroscope { sample.rate = nil }
    if case .unused = accelerometer { sample.acceleration = nil }
    return sample
  }
}

package enum SourceCondition: Equatable, Sendable {
  /// Closed or opening, with no fault known.
  case idle
  /// `session` changes whenever the sensors were reopened, and `sensors` if they are other ones.
  case streaming(session: Int, sensors: Int, isPolled: Bool)
  /// There is no sensor, or it does not answer. A running source keeps trying.
  case missing
}
