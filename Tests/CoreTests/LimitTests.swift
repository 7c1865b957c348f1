import ParallaxText
import Testing

@testable import ParallaxCore

extension ClientLimits {
  /// Connects until it is refused, and returns how often it could.
  fileprivate mutating func fill(user: UInt32, descriptors: Int = 4096) -> Int {
    var count = 0
    while refusal(for: user, descriptorLimit: descriptors) == nil {
      add(user: user)
      count += 1
    }
    return count
  }
}

struct LimitTests {
  @Test func fourUidsLeaveRoomForRootAndForNewcomers() {
    var limits = ClientLimits()
    #expect((1...4).map { limits.fill(user: $0) } == [256, 256, 256, 256])
    #expect(limits.refusal(for: 1, descriptorLimit: 4096)?.cut(at: "256 clients per uid") != nil)
    #expect((5...20).allSatisfy { limits.fill(user: $0) == 4 })
    #expect(limits.refusal(for: 21, descriptorLimit: 4096)?.cut(at: "1024 clients") != nil)
    #expect(limits.fill(user: 0) == 16)
    limits.remove(user: 1)
    #expect(limits.fill(user: 1) == 0 && limits.fill(user: 21) == 1)
  }

  @Test(arguments: [48, 64, 256])
  func aLowDescriptorLimitLeavesRoomToo(descriptors: Int) {
    var limits = ClientLimits()
    let counts = (UInt32(1)...100).map { limits.fill(user: $0, descriptors: descriptors) }
    #expect(counts[1] > 0)
    #expect(limits.refusal(for: 101, descriptorLimit: descriptors)?.cut(at: "descriptors") != nil)
    let root = limits.fill(user: 0, descriptors: descriptors)
    #expect(root > 0 && counts.reduce(root, +) == descriptors - 32)
  }
}
