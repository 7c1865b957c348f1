import Foundation
import ParallaxLinux

/// Thrown when a helper cannot do its job, such as when a wait runs out.
package struct TestFailure: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// Seconds to wait for anything that is expected. Long, since test machines are busy.
package let patience: Double = 30

package var now: Double { SystemClock.monotonic.now }

package func waitUntil(_ what: String, _ condition: () throws -> Bool) throws {
  let deadline = now + patience
  while try !condition() {
    guard now < deadline else { throw TestFailure("gave up waiting until \(what)") }
    sleep(seconds: 0.01)
  }
}
