@preconcurrency import Glibc

/// Runs `body` on a new thread that nobody joins. Wraps `pthread_create`.
package func startThread(_ body: @escaping @Sendable () -> Void) throws(Errno) {
  let job = Unmanaged.passRetained(Job(body))
  var thread = pthread_t()
  let result = pthread_create(
    &thread, nil,
    { pointer in
      if let pointer { Unmanaged<Job>.fromOpaque(pointer).takeRetainedValue().body() }
      return nil
    }, job.toOpaque())
  guard result == 0 else {
    job.release()
    throw Errno(result)
  }
  pthread_detach(thread)
}

private final class Job {
  let body: () -> Void

  init(_ body: @escaping () -> Void) { self.body = body }
}
