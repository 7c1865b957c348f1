"""After an upgrade, the notes of a released daemon that was killed still put its sensor back."""

import json

from programs import wait_for
from support import SensorCase

DEVICE = "iio:device1"
# The attribute, its original value and the one left behind, in the order of the notes.
CHANGES = [
    ("in_anglvel_sampling_frequency", "10.000000", "100"),
    ("scan_elements/in_anglvel_x_en", "0", "1"),
    ("scan_elements/in_anglvel_y_en", "0", "1"),
    ("scan_elements/in_anglvel_z_en", "0", "1"),
    ("scan_elements/in_timestamp_en", "0", "1"),
    ("buffer/watermark", "1", "1"),
    ("buffer/length", "2", "256"),
    ("buffer/enable", "0", "1"),
]
ORIGINAL = {attribute: original for attribute, original, _ in CHANGES}


class UndoNotesTests(SensorCase):
    def leave_notes(self, name):
        self.programs.rig("plug")
        self.device = self.programs.tree / "sys/bus/iio/devices" / DEVICE
        lines = []
        for attribute, original, left in CHANGES:
            (self.device / attribute).write_text(left + "\n")
            note = {
                "device": DEVICE,
                "inode": str(self.device.stat().st_ino),
                "attribute": attribute,
                "original": original,
                "applied": left if attribute.endswith("frequency") else None,
            }
            lines.append(json.dumps(note, separators=(",", ":")) + "\n")
        self.write(name, "".join(lines))

    def attributes(self):
        return {attribute: (self.device / attribute).read_text().strip() for attribute in ORIGINAL}

    def test_clean_up_beside_the_socket(self):
        self.leave_notes(self.programs.socket.name + ".undo")
        option = f"--socket={self.programs.socket}"
        self.finish(self.programs.start("parallaxd", "--clean-up", option))
        self.assertEqual(self.attributes(), ORIGINAL)

    def test_clean_up_in_the_services_folder(self):
        self.leave_notes("undo")
        self.programs.environment["RUNTIME_DIRECTORY"] = str(self.programs.folder)
        self.finish(self.programs.start("parallaxd", "--clean-up"))
        self.assertEqual(self.attributes(), ORIGINAL)

    def test_the_next_daemon(self):
        self.leave_notes(self.programs.socket.name + ".undo")
        self.programs.daemon()
        wait_for("the original attributes", lambda: self.attributes() == ORIGINAL)
