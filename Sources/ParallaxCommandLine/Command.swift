import ParallaxProtocol

/// What a program or subcommand takes. Parsing, help, man pages and completions all read it.
package struct Command: Sendable {
  /// A flag that is not a setting.
  package struct Option: Sendable {
    package enum Value: Equatable, Sendable {
      case none
      case required(placeholder: String)
      /// The next word, unless that starts with `--`.
      case optional(placeholder: String)
    }

    package let name: String
    package let value: Value
    package let summary: String

    package init(_ name: String, _ value: Value = .none, _ summary: String) {
      self.name = name
      self.value = value
      self.summary = summary
    }

    /// As in `--socket PATH`.
    package var synopsis: String {
      switch value {
      case .none: "--\(name)"
      case .required(let placeholder): "--\(name) \(placeholder)"
      case .optional(let placeholder): "--\(name) [\(placeholder)]"
      }
    }
  }

  /// A file named without a flag.
  package struct Operand: Sendable {
    package let placeholder: String
    package let isRequired: Bool
  }

  /// As it is typed, such as `parallaxctl watch`.
  package let invocation: String
  /// Without a full stop.
  package let summary: String
  package var operand: Operand?
  package var options: [Option] = []
  package var settings: [Setting] = []
  package var examples: [String] = []

  /// The last word of `invocation`.
  package var name: String { invocation.split(separator: " ").last.map(String.init) ?? invocation }

  package var synopsis: String {
    var parts = [invocation]
    if let operand {
      parts.append(operand.isRequired ? operand.placeholder : "[\(operand.placeholder)]")
    }
    if !settings.isEmpty { parts.append("[SETTINGS]") }
    return (parts + options.map { "[\($0.synopsis)]" }).joined(separator: " ")
  }
}

extension Setting {
  /// The setting as a flag.
  package var option: Command.Option {
    let help = "\(summary) (default: \(defaultText))"
    return isToggle
      ? .init(name, .optional(placeholder: choices.joined(separator: "|")), help)
      : .init(name, .required(placeholder: placeholder), help)
  }
}
