import Foundation
import ParallaxLinux
import TestSupport
import Testing

actor DescriptorSetTests: RealTimeSuite {
  let thread = TestThread()

  /// Stopping the process, or freezing it for sleep, interrupts the wait as this signal does.
  @Test func anInterruptedWaitLastsUntilItsDeadline() throws {
    let (set, doorbell, waiter) = (try DescriptorSet(), try Doorbell(), pthread_self())
    try set.add(doorbell.descriptor)
    signal(SIGURG) { _ in }
    var signals = sigset_t()
    sigaddset(&signals, SIGURG)
    pthread_sigmask(SIG_UNBLOCK, &signals, nil)
    let deadline = SystemClock.monotonic.now + 0.3
    try startThread {
      while SystemClock.monotonic.now < deadline {
        pthread_kill(waiter, SIGURG)
        sleep(seconds: 0.02)
      }
      sleep(seconds: 0.02)
      doorbell.ring()
    }
    _ = set.wait(until: deadline)
    #expect(SystemClock.monotonic.now >= deadline)
    #expect(set.wait(until: .infinity))
    doorbell.clear()
    #expect(!set.wait(until: deadline))
  }
}
