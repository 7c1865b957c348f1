"""The release that must keep working. Run as a program, this prints its commit if git has it."""

import subprocess
import sys
from pathlib import Path

COMMIT = "7cbad852d09840336d312b04535822b7f371d574"
CHECKOUT = Path(__file__).resolve().parents[2]


def git(*words):
    return subprocess.check_output(["git", "-C", CHECKOUT, *words])


def text(path):
    """A file as it was released."""
    return git("show", f"{COMMIT}:{path}").decode()


if __name__ == "__main__":
    try:
        git("cat-file", "-e", COMMIT)
    except subprocess.CalledProcessError:
        sys.exit(
            f"cannot read the release, commit {COMMIT}, from git's history; "
            "use a full clone, or run 'git fetch --unshallow' in a shallow one"
        )
    print(COMMIT)
