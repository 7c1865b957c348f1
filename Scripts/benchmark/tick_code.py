"""Which of the daemon's own code runs while it streams, as callgrind sees it.

Takes the folder of the programs, and prints the list for Scripts/order-functions.
"""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from .table import Table
from .testbed import Testbed

PAGE = 4096  # bytes
FRAMES = 120  # more than the 3 s between two looks at the sensors' settings
CALLGRIND = [
    "valgrind",
    "--quiet",
    "--tool=callgrind",
    "--demangle=no",
    "--separate-recs=1",
    "--dump-instr=yes",
    "--dump-line=no",
    "--compress-pos=no",
    "--compress-strings=no",
]


class Profile:
    def __init__(self, program: Path, lines: Iterable[str]) -> None:
        self.functions: set[str] = set()
        self.pages: set[int] = set()
        self.calls: dict[str, list[tuple[int, str]]] = defaultdict(list)  # by the caller
        fields: dict[str, str] = {}
        for line in lines:
            if not line.startswith("0x"):
                key, _, fields[key] = line.strip().partition("=")
                continue
            address = int(line.split()[0], 16)
            if fields.pop("calls", None):
                self.calls[fields["fn"]].append((address, fields["cfn"]))
            elif fields["ob"] == str(program):
                self.functions.add(fields["fn"])
                self.pages.add(address // PAGE)

    def in_order(self) -> list[str]:
        """Each function follows its first caller, so the processor reads mostly straight on."""
        seen: set[str] = set()

        def visit(function: str) -> Iterator[str]:
            if function not in seen:
                seen.add(function)
                yield function
                for _, callee in sorted(self.calls.get(function, [])):
                    yield from visit(callee)

        callees = {callee for calls in self.calls.values() for _, callee in calls}
        roots = sorted(self.calls.keys() - callees) + sorted(self.functions)
        return [name for root in roots for name in visit(root) if name in self.functions]


def profile(programs: Path, fixture: str) -> Profile:
    with Testbed(fixture) as bed:
        launcher = [*CALLGRIND, f"--callgrind-out-file={bed.folder}/profile"]
        daemon = bed.start_daemon(programs, *launcher)
        with bed.clients() as (client,):
            for command in ("zero", "dump"):  # the first frames are a warm-up
                for _ in range(FRAMES):
                    client.wait_for_motion()
                subprocess.run(
                    ["vgdb", f"--pid={daemon.pid}", command], check=True, capture_output=True
                )
        with (bed.folder / "profile.1").open() as lines:
            return Profile((programs / "parallaxd").resolve(), lines)


def measure(table: Table, programs: Path) -> None:
    pages = len(profile(programs, "hid-hub").pages)
    table.row("Moving: pages of our code that run", str(pages), "", "at most 45", 0 < pages <= 45)


def main(programs: str) -> None:
    # A buffered gyroscope, and then a polled one.
    profiles = [profile(Path(programs), fixture) for fixture in ("hid-hub", "bmi160")]
    print("\n".join(dict.fromkeys(name for each in profiles for name in each.in_order())))


if __name__ == "__main__":
    main(*sys.argv[1:])
