// The functions of parallax.h, which documents them. They only convert between C's types and Swift's.

@preconcurrency import Glibc
import ParallaxClient
import ParallaxLinux

private func connection(_ handle: UnsafeRawPointer?) -> AppConnection? {
  handle.map { Unmanaged<AppConnection>.fromOpaque($0).takeUnretainedValue() }
}

private func address(of literal: StaticString) -> UnsafePointer<CChar> {
  UnsafeRawPointer(literal.utf8Start).assumingMemoryBound(to: CChar.self)
}

@_cdecl("parallax_new")
public func parallaxNew(_ socket: UnsafePointer<CChar>?) -> UnsafeMutableRawPointer? {
  do {
    let connection = try AppConnection(socket: socket.map { String(cString: $0) })
    return Unmanaged.passRetained(connection).toOpaque()
  } catch {
    errno = error.code
    return nil
  }
}

@_cdecl("parallax_free")
public func parallaxFree(_ handle: UnsafeRawPointer?) {
  if let handle { Unmanaged<AppConnection>.fromOpaque(handle).release() }
}

@_cdecl("parallax_set")
public func parallaxSet(_ handle: UnsafeRawPointer?, _ settings: UnsafePointer<CChar>?) -> Int32 {
  connection(handle)?.set(settings.map { String(cString: $0) }) == true ? 0 : -EINVAL
}

@_cdecl("parallax_get_fd")
public func parallaxGetFD(_ handle: UnsafeRawPointer?) -> Int32 {
  connection(handle)?.descriptor.number ?? -EINVAL
}

@_cdecl("parallax_dispatch")
public func parallaxDispatch(_ handle: UnsafeRawPointer?) -> Int32 {
  connection(handle).map { $0.dispatch() ? 1 : 0 } ?? -EINVAL
}

@_cdecl("parallax_offset_at")
public func parallaxOffsetAt(
  _ handle: UnsafeRawPointer?, _ time: Double, _ x: UnsafeMutablePointer<Double>?,
  _ y: UnsafeMutablePointer<Double>?
) -> Bool {
  let offset = connection(handle)?.offset(at: time) ?? (x: 0, y: 0, isMoving: false)
  x?.pointee = offset.x
  y?.pointee = offset.y
  return offset.isMoving
}

@_cdecl("parallax_least_scale")
public func parallaxLeastScale(
  _ handle: UnsafeRawPointer?, _ depth: Double, _ width: Double, _ height: Double
) -> Double {
  connection(handle)?.leastScale(depth: depth, width: width, height: height) ?? 1
}

@_cdecl("parallax_pause")
public func parallaxPause(_ handle: UnsafeRawPointer?) {
  connection(handle)?.ask { $0.setPaused(true) }
}

@_cdecl("parallax_resume")
public func parallaxResume(_ handle: UnsafeRawPointer?) {
  connection(handle)?.ask { $0.setPaused(false) }
}

@_cdecl("parallax_recenter")
public func parallaxRecenter(_ handle: UnsafeRawPointer?) {
  connection(handle)?.ask { $0.recenter() }
}

@_cdecl("parallax_state")
public func parallaxState(_ handle: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  connection(handle)?.state.pointer ?? address(of: "disconnected")
}

@_cdecl("parallax_orientation")
public func parallaxOrientation(_ handle: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  connection(handle)?.orientation.pointer ?? address(of: "normal")
}

@_cdecl("parallax_error")
public func parallaxError(_ handle: UnsafeRawPointer?) -> UnsafePointer<CChar>? {
  connection(handle)?.error?.pointer
}
