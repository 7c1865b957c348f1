// swift-tools-version:6.0
import PackageDescription

let previewPage = [
  "index.html", "page.css", "scenes.css", "drawing.js", "card.js", "landscape.js", "cubemap.js",
  "cube.js", "panel.js", "stream.js",
]

let package = Package(
  name: "parallaxd",
  products: [.library(name: "ParallaxClient", targets: ["ParallaxClient"])],
  targets: [
    .target(name: "ParallaxMotion"),
    .target(name: "ParallaxPlayback", dependencies: ["ParallaxMotion", "ParallaxText"]),
    .testTarget(
      name: "MotionTests", dependencies: ["ParallaxMotion", "ParallaxPlayback", "ParallaxText"]),
    .target(name: "ParallaxText"),
    .target(name: "ParallaxProtocol", dependencies: ["ParallaxMotion", "ParallaxText"]),
    .target(name: "CLinux"),
    .target(name: "ParallaxLinux", dependencies: ["CLinux", "ParallaxText"]),
    .executableTarget(name: "parallax-docs", dependencies: ["ParallaxLinux", "ParallaxProtocol"]),
    .systemLibrary(
      name: "CSystemd", pkgConfig: "libsystemd", providers: [.apt(["libsystemd-dev"])]),
    .target(name: "ParallaxSystemd", dependencies: ["CSystemd", "ParallaxLinux"]),
    .systemLibrary(name: "CIIO", pkgConfig: "libiio", providers: [.apt(["libiio-dev"])]),
    .target(
      name: "ParallaxSensors",
      dependencies: ["CIIO", "ParallaxPlayback", "ParallaxProtocol", "ParallaxSystemd"]),
    .target(name: "ParallaxDaemon", dependencies: ["ParallaxSensors"]),
    .target(name: "ParallaxClient", dependencies: ["ParallaxLinux", "ParallaxProtocol"]),
    .testTarget(name: "ClientTests", dependencies: ["ParallaxClient", "TestSupport"]),
    .executableTarget(name: "parallaxd", dependencies: ["ParallaxDaemon"]),
    .executableTarget(
      name: "parallaxctl", dependencies: ["ParallaxDaemon"],
      resources: previewPage.map { .embedInCode("Preview/Page/" + $0) }),
    .target(
      name: "TestSupport", dependencies: ["ParallaxLinux", "ParallaxPlayback"],
      path: "Tests/TestSupport"),
    .testTarget(name: "ProtocolTests", dependencies: ["ParallaxProtocol", "TestSupport"]),
    .testTarget(name: "SensorTests", dependencies: ["ParallaxSensors", "TestSupport"]),
    .testTarget(name: "DaemonTests", dependencies: ["ParallaxDaemon", "TestSupport"]),
  ],
  swiftLanguageModes: [.v6]
)

// Only Scripts/fuzz sets this, so no other build and no dependent package sees the harness.
if Context.environment["PARALLAX_FUZZ"] != nil {
  package.products.append(.library(name: "Fuzz", type: .static, targets: ["Fuzz"]))
  package.targets.append(
    .target(
      name: "Fuzz", dependencies: ["ParallaxDaemon"], path: "Tests/Fuzz", exclude: ["seeds.txt"]))
}
