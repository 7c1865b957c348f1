// Writes the man pages, shell completions and example config into a folder, from the settings table
// and the command table. Scripts/install and Scripts/package run it; it is not installed itself.

import ParallaxCommandLine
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
  "parallaxd.bash": BashCompletion.script(for: .daemon),
  "parallaxctl.bash": BashCompletion.control,
  "parallaxd.zsh": ZshCompletion.script(for: .daemon),
  "parallaxctl.zsh": ZshCompletion.control,
  "parallaxd.fish": FishCompletion.script(for: .daemon),
  "parallaxctl.fish": FishCompletion.control,
  "parallax-wallpaper.1": ManualPage.wallpaper.text,
  "parallax-wallpaper.bash": BashCompletion.script(for: .wallpaper),
  "parallax-wallpaper.zsh": ZshCompletion.script(for: .wallpaper),
  "parallax-wallpaper.fish": FishCompletion.script(for: .wallpaper),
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
