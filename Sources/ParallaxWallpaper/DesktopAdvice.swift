/// What to use where parallax-wallpaper cannot show.
package enum DesktopAdvice {
  /// `desktop` is `XDG_CURRENT_DESKTOP`.
  package static func text(for desktop: String?) -> String {
    let advice = "'parallaxctl preview' shows the effect in a browser"
    guard let name = name(of: desktop) else {
      return "run it inside Sway, Hyprland, niri or labwc; elsewhere, \(advice)"
    }
    return "\(name) draws its own wallpaper, and this one needs Sway, Hyprland, niri or labwc; "
      + "on \(name), \(advice)"
  }

  /// The desktop's name, if `desktop` is one that draws its own wallpaper. Otherwise nil.
  package static func name(of desktop: String?) -> String? {
    let parts = (desktop ?? "").lowercased().split(separator: ":")
    // Phosh calls itself "Phosh:GNOME".
    return [("phosh", "Phosh"), ("gnome", "GNOME"), ("kde", "Plasma")]
      .first { word, _ in parts.contains { $0 == word } }?.1
  }
}
