import Foundation

/// A suite whose tests spend their time waiting for other programs.
///
/// Swift Testing has one thread for each core, and a test that blocks keeps its thread. It makes an
/// instance of the suite for each test case, so here each case gets a thread of its own instead.
package protocol RealTimeSuite: Actor {
  nonisolated var thread: TestThread { get }
}

extension RealTimeSuite {
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }
}

/// Runs an actor's jobs on new threads, one after another.
package final class TestThread: SerialExecutor {
  /// How many tests run at once. More would starve the daemons that they start.
  private static let places = DispatchSemaphore(
    value: (isSanitized ? 2 : 4) * min(ProcessInfo.processInfo.activeProcessorCount, 4))

  private let turn = DispatchSemaphore(value: 1)
  private let places: DispatchSemaphore?

  /// A long test that mostly sleeps `startsAtOnce`, or it might run on alone at the end.
  package init(startsAtOnce: Bool = false) { places = startsAtOnce ? nil : Self.places }

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    Thread.detachNewThread { [self] in
      turn.wait()
      places?.wait()
      job.runSynchronously(on: asUnownedSerialExecutor())
      places?.signal()
      turn.signal()
    }
  }

  package func asUnownedSerialExecutor() -> UnownedSerialExecutor {
    UnownedSerialExecutor(ordinary: self)
  }
}
