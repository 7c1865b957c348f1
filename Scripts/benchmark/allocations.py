"""Reads what count_allocations.c counts in another program."""

import struct
from pathlib import Path
from typing import NamedTuple


class Allocations(NamedTuple):
    own: int
    in_libraries: int  # libiio and libsystemd


class AllocationCounter:
    """Start the program with `environment`."""

    def __init__(self, compiled: Path, file: Path, is_main_thread_only: bool = False) -> None:
        self.file = file
        self.environment = {
            "LD_PRELOAD": str(compiled / "count_allocations.so"),
            "ALLOCATION_COUNTS": str(file),
        }
        if is_main_thread_only:
            self.environment["ALLOCATION_MAIN_THREAD_ONLY"] = "1"

    def read(self) -> Allocations:
        counts = Allocations(*struct.unpack("2Q", self.file.read_bytes()))
        if not counts.own:
            raise RuntimeError("the allocation counter has not even seen the program start")
        return counts
