"""Parallax.Bin's axes stay with the screen."""

import time

from gtk_case import GtkCase

LOCK = ("org.gnome.settings-daemon.peripherals.touchscreen", "orientation-lock")
ONE_CARD = "a = card(strength=1); show(a)"
TURN = 2.7  # seconds for a whole turn at `tumble(0, 24)`


class Rotation(GtkCase):
    def lock(self, is_locked):
        self.desktop.run(["gsettings", "set", *LOCK, str(is_locked).lower()])

    def assert_follows_gravity(self):
        """The top and bottom edges are up in turn, so y changes its sign."""
        seen = set()

        def check():
            seen.add(self.ask("move(a)[1]"))
            self.assertLessEqual({-12, 12}, seen)

        self.eventually(check, 30)

    def assert_keeps_its_axes(self):
        def check():
            seen, end = set(), time.monotonic() + TURN
            while time.monotonic() < end:
                seen.add(self.ask("move(a)[1]"))
                time.sleep(0.05)
            self.assertIn(seen, ({-12}, {12}))

        self.assert_answer("abs(move(a)[1])", 12)
        try:
            check()
        except AssertionError:  # It may have been on its way to the other side.
            check()

    def test_the_axes_turn_with_the_output_and_not_with_gravity(self):
        self.tumble(12, -6)
        self.start_app("a = card(); show(a)", XDG_CURRENT_DESKTOP="Phosh:GNOME")
        self.assert_answer("move(a)", [12, -6])
        # Sway counts clockwise, so at 90 the panel's right edge is the top.
        for transform, move in (("90", [-6, -12]), ("180", [-12, 6]), ("270", [6, 12])):
            self.tell(f"output * transform {transform}", undo="output * transform normal")
            self.assert_answer("move(a)", move)

    def test_on_gnome_the_axes_follow_gravity_unless_rotation_is_locked(self):
        self.tumble(0, 24)
        self.lock(True)
        self.start_app(ONE_CARD, XDG_CURRENT_DESKTOP="ubuntu:GNOME")
        self.assert_keeps_its_axes()
        self.lock(False)
        self.assert_follows_gravity()
        self.lock(True)
        self.assert_keeps_its_axes()

    def test_on_gnome_without_the_schema_the_axes_follow_gravity(self):
        self.tumble(0, 24)
        self.lock(True)
        schemas = self.folder / "share/glib-2.0/schemas"
        schemas.mkdir(parents=True)
        self.start_app(ONE_CARD, XDG_CURRENT_DESKTOP="GNOME", XDG_DATA_DIRS=str(schemas.parents[1]))
        self.assert_follows_gravity()
