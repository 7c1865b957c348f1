import ParallaxCommandLine

enum FishCompletion {
  static var daemon: String { script(for: "parallaxd", rules: Command.daemon.flags.map(rule)) }

  static var control: String {
    var rules = Command.control.map { "-a \($0.name) -d \(quoted($0.summary))" }
    rules = (rules + [rule(.help), rule(.version)]).map { "-n __fish_use_subcommand " + $0 }
    for command in Command.control {
      let own = command.flags.map(rule) + (command.operand == nil ? [] : ["--force-files"])
      rules += own.map { "-n '__fish_seen_subcommand_from \(command.name)' " + $0 }
    }
    return script(for: "parallaxctl", rules: rules)
  }

  private static func script(for program: String, rules: [String]) -> String {
    "# fish completion for \(program)\n"
      + (["--no-files"] + rules).map { "complete -c \(program) \($0)\n" }.joined()
  }

  private static func rule(_ flag: Flag) -> String {
    let required = flag.needsValue ? " --require-parameter" : ""
    let offer =
      switch flag.offer {
      case .nothing: " --no-files"
      case .files: " --force-files"
      case .words(let words): " --no-files -a " + quoted(words.joined(separator: " "))
      }
    return "-l \(flag.name)\(required)\(offer) -d \(quoted(flag.summary))"
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.escaping(["'": #"\'"#, "\\": #"\\"#]) + "'"
  }
}
