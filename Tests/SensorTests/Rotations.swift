import ParallaxMotion
import ParallaxSensors

extension Matrix3 {
  /// The 24 ways in which a chip can sit square to the panel.
  static let mountings: [Matrix3] = {
    let axes = [identity.x, identity.y, identity.z].flatMap { [$0, -$0] }
    return axes.flatMap { x in axes.compactMap { y in Matrix3(completing: x, y) } }
  }()

  /// Those, and the 24 of a left-handed chip.
  static let mountingsAndMirrors = mountings + mountings.map { Matrix3($0.x, $0.y, -$0.z) }

  /// As hwdb would write it: for a tablet that reads y = -g upright, with either third row.
  func inProxyConvention(mirrored: Bool) -> Matrix3 { Matrix3(-x, -y, mirrored ? -z : z) }
}

func device(
  _ number: Int, _ kinds: SensorKind..., name: String = "chip", parent: String? = nil,
  _ change: (inout DeviceFacts) -> Void = { _ in }
) -> DeviceFacts {
  var facts = DeviceFacts(id: "iio:device\(number)")
  facts.name = name
  facts.parent = parent ?? "/bus/chip\(number)"
  facts.pollable = kinds
  change(&facts)
  return facts
}
