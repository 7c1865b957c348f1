import ParallaxCommandLine
import ParallaxProtocol

/// An option or a setting, as a shell completes it.
struct Flag {
  enum Offer: Equatable {
    case nothing
    case files
    case words([String])
  }

  static let help = Flag(Command.Option("help", .none, "Show the help"))
  static let version = Flag(Command.Option("version", .none, "Show the version"))
  private static let filePlaceholders = ["FILE", "PATH", "TRACE"]

  let name: String
  let summary: String
  let value: Command.Option.Value
  /// What may follow the flag.
  let offer: Offer

  init(_ option: Command.Option, summary: String? = nil, choices: [String] = []) {
    name = option.name
    self.summary = summary ?? option.summary
    value = option.value
    if case .required(let placeholder) = value, Self.filePlaceholders.contains(placeholder) {
      offer = .files
    } else {
      offer = choices.isEmpty ? .nothing : .words(choices)
    }
  }

  var needsValue: Bool { if case .required = value { true } else { false } }
}

extension Command {
  var flags: [Flag] {
    options.map { Flag($0) }
      + settings.map { Flag($0.option, summary: $0.summary, choices: $0.choices) }
      + [.help, .version]
  }
}

extension String {
  /// The text with each of the table's characters replaced.
  func escaping(_ table: [Character: String]) -> String {
    map { table[$0] ?? String($0) }.joined()
  }
}
