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

/// A value that threads share. Wraps a pthread mutex, which ThreadSanitizer can see.
package final class Locked<Value>: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private var value: Value

  package init(_ value: Value) {
    self.value = value
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  package func withLock<Result>(_ body: (inout Value) -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body(&value)
  }
}
