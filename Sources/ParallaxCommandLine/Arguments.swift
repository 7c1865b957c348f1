import ParallaxProtocol
import ParallaxText

/// A command line, checked against its `Command`.
package struct Arguments: Sendable {
  package private(set) var assignments: [Assignment] = []
  package private(set) var operand: String?
  /// Help or version text to print instead of running the command.
  package private(set) var information: String?
  private var options: [(name: String, value: String?)] = []

  package init(_ words: [String], for command: Command) throws(InputError) {
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--help" || word == "-h" {
        information = command.help
        return
      } else if word == "--version" {
        information = Help.version
        return
      } else if word.hasPrefix("-") {
        try take(flag: word, rest: &rest, command: command)
      } else if command.operand != nil && operand == nil {
        operand = word
      } else {
        throw InputError("\(word.quoted) is not expected here; see '\(command.invocation) --help'")
      }
    }
    if let wanted = command.operand, wanted.isRequired, operand == nil {
      throw InputError("\(wanted.placeholder) is missing; the usage is: \(command.synopsis)")
    }
  }

  package func has(_ option: String) -> Bool { options.contains { $0.name == option } }

  /// The value given last for an option.
  package subscript(option: String) -> String? { options.last { $0.name == option }?.value }

  private mutating func take(flag word: String, rest: inout ArraySlice<String>, command: Command)
    throws(InputError)
  {
    let attached = word.cut(at: "=")
    let flag = attached?.before ?? word
    let setting = command.settings.first { "--" + $0.name == flag }
    guard let option = setting?.option ?? command.options.first(where: { "--" + $0.name == flag })
    else { throw Self.unknown(flag, command: command) }

    var value = attached?.after
    if value == nil, option.value != .none, let next = rest.first, !next.hasPrefix("--"),
      next != "-h"
    {
      value = rest.popFirst()
    }
    if option.value == .none, value != nil { throw InputError("\(flag) takes no value") }
    if case .required(let placeholder) = option.value, value?.isEmpty ?? true {
      throw InputError("\(flag) needs a value; use \(setting?.allowed ?? "\(flag) \(placeholder)")")
    }
    if let setting {
      assignments.append(try Assignment(setting, value ?? "on"))
    } else {
      options.append((option.name, value))
    }
  }

  private static func unknown(_ flag: String, command: Command) -> InputError {
    if !command.settings.isEmpty, Setting.all.contains(where: { "--" + $0.name == flag }) {
      return InputError("\(flag) holds for all clients; give it to parallaxd")
    }
    let names = command.options.map(\.name) + command.settings.map(\.name) + ["help", "version"]
    let suggestion = flag.suggestion(from: names.map { "--" + $0 })
    let advice = suggestion.isEmpty ? "; see '\(command.invocation) --help'" : suggestion
    return InputError("there is no flag \(flag.quoted)\(advice)")
  }
}
