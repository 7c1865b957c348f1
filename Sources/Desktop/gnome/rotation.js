import Gio from "gi://Gio";

import { ORIENTATIONS } from "./messages.js";

const UNKNOWN = -1;

/**
 * Chooses the daemon's `orientation`: gravity's, or the screen's while rotation is locked.
 *
 * The daemon names edges of the native panel, but GNOME's rotation leaves out how that is mounted.
 * So the mounting is measured, as the difference between the two, when the user sets the lock and
 * when the tablet first moves. It is stored, because the lock screen switches extensions off.
 */
export class Rotation {
  /** The screen's rotation, or null if there is no screen. */
  quarterTurns = null;
  #touchscreen = new Gio.Settings({ schema_id: "org.gnome.settings-daemon.peripherals.touchscreen" });
  #settings;
  #isLocked = this.#touchscreen.get_boolean("orientation-lock");
  #isActive = false;
  /** The newest frame's orientation, in quarter turns. */
  #sensed = UNKNOWN;

  constructor(settings, onChanged) {
    this.#settings = settings;
    this.#touchscreen.connectObject("changed::orientation-lock", () => {
      const wasLocked = this.#isLocked;
      this.#isLocked = this.#touchscreen.get_boolean("orientation-lock");
      if (this.#isLocked && !wasLocked) this.#measureMounting();
      onChanged();
    }, this);
  }

  get orientation() {
    const mounting = this.#settings.get_int("panel-mounting");
    if (!this.#isLocked || mounting === UNKNOWN || this.quarterTurns === null) return "auto";
    return ORIENTATIONS[(this.quarterTurns + mounting) % 4];
  }

  receive(message) {
    if (message.type === "state") this.#isActive = message.state === "active";
    if (message.type !== "offset") return;
    this.#sensed = ORIENTATIONS.indexOf(message.orientation);
    // Before the sensors have been read, a frame is at the centre and has the default orientation.
    const hasMoved = message.x !== 0 || message.y !== 0;
    if (hasMoved && this.#settings.get_int("panel-mounting") === UNKNOWN) this.#measureMounting();
  }

  disconnect() {
    this.#isActive = false;
  }

  destroy() {
    this.#touchscreen.disconnectObject(this);
  }

  #measureMounting() {
    // While paused, the daemon does not see the tablet turn.
    if (!this.#isActive || this.#sensed === UNKNOWN || this.quarterTurns === null) return;
    this.#settings.set_int("panel-mounting", (this.#sensed - this.quarterTurns + 4) % 4);
  }
}
