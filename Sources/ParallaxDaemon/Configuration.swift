import ParallaxProtocol
import ParallaxText

/// The daemon's settings, and where they were made.
struct Configuration {
  let settings: Settings
  /// What was wrong with the files when they were last read.
  var fault: InputError?
  private var origins: [String: String] = [:]

  init(files: ConfigFiles, flags: [Assignment]) {
    let (filed, fault) = files.readWhatIsRight()
    self.fault = fault
    settings = Settings().applying(filed.map(\.assignment) + flags)
    for (assignment, file) in filed { origins[assignment.setting.name] = file }
    for flag in flags { origins[flag.setting.name] = "the --\(flag.setting.name) flag" }
  }

  /// The file or flag that has the last word on a setting.
  func origin(of setting: String) -> String { origins[setting] ?? "the default" }
}
