import ParallaxLinux

/// Logs how the sensors are doing, once for each change and not for each retry or subscriber.
struct SensorLog {
  private var warnings: [String] = []
  private var faults: [SensorFault] = []
  private var described: [SensorKind: SensorStatus] = [:]

  mutating func note(_ plan: SensorPlan) {
    for warning in plan.warnings where !warnings.contains(warning) { Log.warning(warning) }
    warnings = plan.warnings
  }

  mutating func note(_ new: SensorFault) {
    described = [:]
    // A stall is logged by the daemon's thread, which sees it long before the read returns.
    guard new != .stalled, !faults.contains(new) else { return }
    // That there is none is no news once it has gone.
    faults += new == .unplugged ? [new, .absent] : [new]
    Log.warning(new.description)
  }

  mutating func note(working status: SensorStatus?) {
    if !faults.isEmpty { faults = [] }
    guard let status else { return }
    let (plan, old) = (status.plan, described[status.plan.kind])
    guard old?.method != status.method || old?.fault != status.fault || old?.plan != plan else {
      return
    }
    described[plan.kind] = status
    let sensor = "\(plan.kind) \(plan.device.title)"
    if let fault = status.fault {
      return Log.warning("carrying on without the \(sensor): \(fault)")
    }
    let why = status.bufferProblem.map { " (\($0))" } ?? ""
    Log.info("\(sensor): \(status.method)\(why); matrix from \(plan.mounting.source)")
  }
}
