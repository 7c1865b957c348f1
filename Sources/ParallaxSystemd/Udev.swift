import CSystemd
import ParallaxLinux

/// What udev knows of devices. Wraps `sd_device`.
package enum Udev {
  package static var isRunning: Bool { Files.exists("/run/udev/control") }

  /// Nil also where there is no udev.
  package static func property(_ key: String, ofDeviceAt path: String) -> String? {
    var device: OpaquePointer?
    guard sd_device_new_from_syspath(&device, path) >= 0 else { return nil }
    defer { sd_device_unref(device) }
    var value: UnsafePointer<CChar>?
    guard sd_device_get_property_value(device, key, &value) >= 0 else { return nil }
    return value.map { String(cString: $0) }
  }
}

/// Calls back when udev has dealt with a device of a subsystem. Wraps `sd_device_monitor`.
package final class HotplugWatch {
  private var monitor: OpaquePointer?
  private let source: EventSource

  package init(subsystem: String, loop: EventLoop, onChange: @escaping () -> Void) throws(Errno) {
    source = EventSource { _ in onChange() }
    try libraryCall(sd_device_monitor_new(&monitor))
    try libraryCall(sd_device_monitor_filter_add_match_subsystem_devtype(monitor, subsystem, nil))
    try libraryCall(sd_device_monitor_attach_event(monitor, loop.pointer))
    try libraryCall(
      sd_device_monitor_start(
        monitor, { _, _, context in EventSource.fire(context, events: 0) }, source.context))
  }

  deinit { sd_device_monitor_unref(monitor) }
}
