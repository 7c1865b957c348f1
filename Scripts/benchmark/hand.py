"""A made-up hand's motion, whose true tilt is known."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

STEP = 0.01  # seconds between samples
REST = 1.0  # seconds before it starts to move
RECENTER = 4.0  # seconds; the daemon's default
# Hz and degrees: slow sweeps, corrections, and a little tremor.
PITCH = ((0.23, 5.0), (0.61, 3.0), (1.37, 0.8), (3.1, 0.1), (8.3, 0.02))
YAW = ((0.19, 6.0), (0.53, 3.5), (1.13, 1.0), (2.7, 0.12), (9.1, 0.02))


class Picture(NamedTuple):
    time: float  # when it shows, in the trace's seconds
    x: float  # degrees
    y: float


def angle(waves: Sequence[tuple[float, float]], time: float) -> float:
    moving = max(time - REST, 0)
    return math.radians(sum(size * (1 - math.cos(math.tau * hz * moving)) for hz, size in waves))


class Hand:
    def __init__(self, trace: Path, seconds: int) -> None:
        """Writes the trace."""
        self.tilts: list[complex] = []  # x + iy in degrees, at each sample
        tilt, rows = 0j, ["t,gx,gy,gz,ax,ay,az"]
        for number in range(round(seconds / STEP)):
            time = number * STEP
            pitch = angle(PITCH, time)
            gx, turning = ((angle(w, time) - angle(w, time - STEP)) / STEP for w in (PITCH, YAW))
            gy, gz = turning * math.cos(pitch), -turning * math.sin(pitch)
            values = (time, gx, gy, gz, 0, 9.81 * math.cos(pitch), -9.81 * math.sin(pitch))
            rows.append(",".join(f"{value:.5f}" for value in values))
            tilt = tilt * math.exp(-STEP / RECENTER) + complex(gy, gx) * math.degrees(STEP)
            self.tilts.append(tilt)
        trace.write_text("\n".join(rows) + "\n")

    def true_tilt(self, time: float) -> complex:
        number, share = divmod(time / STEP, 1)
        return self.tilts[int(number)] * (1 - share) + self.tilts[int(number) + 1] * share

    def lag(self, pictures: Sequence[Picture]) -> float:
        """The delay of the true tilt that fits the pictures best, in ms."""

        def misfit(delay: float) -> float:
            return sum(
                abs(complex(x, y) - self.true_tilt(time - delay / 1000)) ** 2
                for time, x, y in pictures
            )

        return min((halves / 2 for halves in range(-60, 400)), key=misfit)
