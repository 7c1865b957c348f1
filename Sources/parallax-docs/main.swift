// Writes the man pages, shell completions and example config into a folder, from the settings table
// and the command table. Scripts/install runs it; it is not installed itself.

import ParallaxLinux
import ParallaxProtocol

guard CommandLine.arguments.count == 2 else {
  Log.error("the usage is: parallax-docs FOLDER")
  ThisProcess.exit(status: 2)
}

let documents: KeyValuePairs = [
  "parallaxd.8": ManualPage.daemon.text,
  "parallaxctl.1": ManualPage.control.text,
  "parallaxd.conf.5": ManualPage.config.text,
  "parallaxd.conf": ExampleConfig.text,
  "parallaxd.bash": BashCompletion.daemon,
  "parallaxctl.bash": BashCompletion.control,
  "parallaxd.zsh": ZshCompletion.daemon,
  "parallaxctl.zsh": ZshCompletion.control,
  "parallaxd.fish": FishCompletion.daemon,
  "parallaxctl.fish": FishCompletion.control,
]

for (name, text) in documents {
  let path = CommandLine.arguments[1] + "/" + name
  do {
    try Files.replace(path, with: text)
  } catch {
    Log.error("cannot write \(path): \(error)")
    ThisProcess.exit(status: 1)
  }
}
