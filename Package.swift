// swift-tools-version:6.0
import PackageDescription

let package = Package(
  name: "parallaxd",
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
  ],
  swiftLanguageModes: [.v6]
)
