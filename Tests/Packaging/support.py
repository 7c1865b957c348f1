import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command, env=None, check=True, **options):
    """Gives both outputs as one text."""
    done = subprocess.run(
        command,
        env=os.environ | (env or {}),
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
        **options,
    )
    if check and done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}: {done.stdout}")
    return done.stdout


class FolderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class UnpackedTest(unittest.TestCase):
    """Has the files of the package in `tree`."""

    @classmethod
    def setUpClass(cls):
        cls.package = os.environ["PACKAGE"]
        cls.tree = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("dpkg-deb", "--extract", cls.package, cls.tree)
