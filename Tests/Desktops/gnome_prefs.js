// Opens the extension's preferences as the Extensions app does, and prints what the window says,
// as a line of JSON, ten times a second. Arguments: the extension's folder, and any values for its rows.

import Adw from "gi://Adw?version=1";
import Gio from "gi://Gio";
import GLib from "gi://GLib";

function* findRows(widget) {
  if (widget instanceof Adw.ActionRow) yield widget;
  for (let child = widget.get_first_child(); child; child = child.get_next_sibling()) yield* findRows(child);
}

async function open(path, values) {
  // This puts the Shell's own libraries on the search path.
  imports.package.init({ name: "gnome-shell", prefix: "/usr", libdir: "/usr/lib" });
  Gio.Resource.load("/usr/share/gnome-shell/org.gnome.Shell.Extensions.src.gresource")._register();
  Adw.init();
  const dir = Gio.File.new_for_path(path);
  const metadata = JSON.parse(new TextDecoder().decode(dir.get_child("metadata.json").load_contents(null)[1]));
  const { default: Preferences } = await import(dir.get_child("prefs.js").get_uri());
  const window = new Adw.PreferencesWindow();
  new Preferences({ ...metadata, dir, path }).fillPreferencesWindow(window);
  const rows = [...findRows(window)];
  for (const row of rows) Object.assign(row, values[row.title]);
  setInterval(() => print(JSON.stringify(rows.map(({ title, subtitle }) => `${title}: ${subtitle}`))), 100);
}

open(ARGV[0], JSON.parse(ARGV[1] ?? "{}")).catch(logError);
new GLib.MainLoop(null, false).runAsync();
