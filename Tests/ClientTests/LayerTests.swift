import ParallaxClient
import Testing

@Suite struct LayerTests {
  @Test(arguments: [(0.0, 1.0), (0.5, 1.25), (1, 1.5), (-2, 2)])
  func aLayerTakesItsShareOfTheMoveAndTheScale(depth: Double, scale: Double) {
    var offset = Offset(x: 4, y: -2)
    offset.scale = 1.5
    let layer = offset.layer(depth: depth, covering: (width: 1280, height: 800))
    #expect([layer.x, layer.y, layer.scale] == [4 * depth, -2 * depth, scale])
    #expect(offset.layer(depth: depth) == layer)
    #expect(offset.layer(depth: depth, covering: (width: 0, height: 0)) == layer)
  }

  @Test(arguments: [-1.5, 0.3, 1], [-90.0, -30, 0, 10])
  func noEdgeShowsAndTheSizeHoldsStill(depth: Double, position: Double) {
    var offset = Offset(x: position, y: position)
    offset.range = -90...10
    let layer = offset.layer(depth: depth, covering: (width: 300, height: 100))
    #expect((layer.scale - 1) * 100 / 2 >= abs(layer.y) - 1e-9)
    #expect(abs(layer.scale - (1 + 1.8 * abs(depth))) < 1e-9)
  }
}
