"""A daemon that gives a known offset, and a way to wait until that has reached the screen."""

import os
import time
from pathlib import Path

from desktop_daemon import Daemon

PROGRAMS = Path(os.environ["PARALLAX_BIN"])


def tip(session, right, bottom):
    """Starts a daemon whose tablet steadily tips those edges of its panel away.

    The offset toward each edge is the given number, since rate mode gives 5 × strength × rad/s.
    Device axes are right-handed, so +y takes the right edge away, and +x the bottom one.
    """
    trace = session.folder / "turn.csv"
    rows = (f"{step / 50},{bottom / 20},{right / 20},0\n" for step in range(50 * 120))
    trace.write_text("t,gx,gy,gz\n" + "".join(rows))
    return Daemon(session, PROGRAMS, "--replay", trace, "--mode", "rate", "--strength", "4")


class Eventually:
    """To mix into a TestCase."""

    def is_hopeless(self):
        """Whether waiting is of no use, as when the program has crashed."""
        return False

    def evidence(self):
        """Text to add to a failure, such as the end of a log."""
        return ""

    def eventually(self, check, seconds=10):
        """Waits until the check passes twice running, so that passing through is not enough."""
        deadline = time.monotonic() + seconds
        has_passed = False
        while True:
            try:
                result = check()
                if has_passed:
                    return result
                has_passed = True
            except AssertionError as failure:
                has_passed = False
                if time.monotonic() > deadline or self.is_hopeless():
                    failure.add_note(self.evidence())
                    raise
            time.sleep(0.15)

    def assert_clients(self, daemon, connected, streaming, seconds=10):
        self.eventually(lambda: self.assertEqual(daemon.clients(), (connected, streaming)), seconds)
