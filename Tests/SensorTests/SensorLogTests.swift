import ParallaxLinux
import ParallaxProtocol
import Testing

@testable import ParallaxSensors

struct SensorLogTests {
  private func gyroscope(_ number: Int = 0, _ method: SensorStatus.Method = .polled) throws
    -> SensorStatus
  {
    let plan = SensorPlan(devices: [device(number, .gyroscope)], settings: SensorSettings())
    return SensorStatus(plan: try #require(plan.gyroscope), method: method)
  }

  @Test(arguments: [SensorFault.absent, .unplugged, .unreadable(.busy)])
  func aFaultIsLoggedOnceForEachOutage(fault: SensorFault) throws {
    var log = SensorLog()
    for _ in 1...2 {
      #expect((1...60).flatMap { _ in log.note(fault) } == [.warning(fault.description)])
      #expect(try log.note(working: gyroscope()).count == 1, "so is the recovery")
    }
  }

  @Test func faultsThatAlternateAreLoggedOnceEach() {
    var log = SensorLog()
    let faults: [SensorFault] = [.unreadable(.busy), .absent, .unreadable(.busy), .absent]
    #expect(faults.map { log.note($0).count } == [1, 1, 0, 0])
  }

  @Test func anUnpluggedSensorIsNotAlsoLoggedAsAbsent() {
    var log = SensorLog()
    #expect([SensorFault.unplugged, .absent].map { log.note($0).count } == [1, 0])
  }

  @Test func aStallIsLeftToTheDaemonsThreadButItsEndIsLogged() throws {
    var log = SensorLog()
    _ = log.note(working: try gyroscope())
    #expect(log.note(.stalled).isEmpty)
    #expect(try log.note(working: gyroscope()).count == 1)
  }

  @Test func aWorkingSensorIsLoggedWhenItChangesAndNotForEachClient() throws {
    var log = SensorLog()
    let statuses = try [
      gyroscope(), gyroscope(), gyroscope(0, .buffered), gyroscope(1, .buffered),
      gyroscope(1, .buffered),
    ]
    #expect(statuses.map { log.note(working: $0).count } == [1, 0, 1, 1, 0])
  }

  @Test func aLineSaysWhyASensorIsPolledOrLeftOut() throws {
    var log = SensorLog()
    var status = try gyroscope()
    let (name, source) = ("gyroscope \(status.plan.device.title)", status.plan.mounting.source)
    status.bufferProblem = .taken
    #expect(
      log.note(working: status)
        == [.info("\(name): polled (\(BufferProblem.taken)); matrix from \(source)")])
    let fault = SensorFault.unreadable(.busy)
    status.fault = fault
    #expect(log.note(working: status) == [.warning("carrying on without the \(name): \(fault)")])
    #expect(log.note(working: status).isEmpty)
  }

  @Test func aPlansWarningIsLoggedWhenItAppears() {
    var settings = SensorSettings()
    let good = SensorPlan(devices: [device(0, .gyroscope)], settings: settings)
    settings.gyroscope = .named("typo")
    let bad = SensorPlan(devices: [device(0, .gyroscope)], settings: settings)
    var log = SensorLog()
    #expect([bad, bad, good, bad].map { log.note($0).count } == [1, 0, 0, 1])
  }
}
