"""What a server uses, and what its clients get, over a window of time."""

import itertools
import json
import select
import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from .testbed import Client, Process

SLICE = 0.6  # seconds: whole ticks, accelerometer readings and reviews of the buffer


class Frame(NamedTuple):
    time: float  # its `t`
    arrival: float


class Usage(NamedTuple):
    """Of one server, over a window."""

    wake_ups: float  # a second
    cpu: float  # ms a second
    median_cpu: float  # of the slices, so without the stalls that a busy host charges to a guest
    memory: int  # KB of RssAnon, at the end
    frame_rate: float  # of the client that got the fewest
    frames: list[Frame]  # of the first client


def watch(seconds: float, *servers: tuple[Process, Sequence[Client]]) -> list[Usage]:
    """Measures the servers over the same window, while all their clients read."""
    sockets = {c.socket.fileno(): c.socket for _, clients in servers for c in clients}
    arrivals: dict[int, list[tuple[float, bytes]]] = {number: [] for number in sockets}
    poll = select.poll()
    for number in sockets:
        poll.register(number, select.POLLIN)

    def read(until: float) -> None:
        while (left := until - time.monotonic()) > 0:
            for number, _ in poll.poll(1000 * left):
                received = sockets[number].recv(65536)
                arrivals[number].append((time.monotonic(), received))

    read(time.monotonic() + 1)
    before = [(process.wake_ups(), process.cpu_seconds()) for process, _ in servers]
    start = time.monotonic()
    slices = max(1, round(seconds / SLICE))
    cpu_times = [[cpu] for _, cpu in before]
    for index in range(slices):
        read(start + seconds * (index + 1) / slices)
        for (process, _), times in zip(servers, cpu_times, strict=True):
            times.append(process.cpu_seconds())
    after = [(process.wake_ups(), process.cpu_seconds()) for process, _ in servers]

    def frames(client: Client) -> list[Frame]:
        chunks = (chunk for chunk in arrivals[client.socket.fileno()] if chunk[0] > start)
        lines = ((when, json.loads(line)) for when, data in chunks for line in data.splitlines())
        return [Frame(line["t"], when) for when, line in lines if line["type"] == "offset"]

    def median_step(times: list[float]) -> float:
        return statistics.median(new - old for old, new in itertools.pairwise(times))

    return [
        Usage(
            wake_ups=(new[0] - old[0]) / seconds,
            cpu=1000 * (new[1] - old[1]) / seconds,
            median_cpu=1000 * median_step(times) * slices / seconds,
            memory=process.status("RssAnon"),
            frame_rate=min((len(frames(client)) / seconds for client in clients), default=0),
            frames=frames(clients[0]) if clients else [],
        )
        for (process, clients), old, new, times in zip(
            servers, before, after, cpu_times, strict=True
        )
    ]


def combine(runs: Sequence[Usage]) -> Usage:
    """Of runs that are equally long."""
    return Usage(
        wake_ups=statistics.mean(run.wake_ups for run in runs),
        cpu=statistics.mean(run.cpu for run in runs),
        median_cpu=statistics.mean(run.median_cpu for run in runs),
        memory=max(run.memory for run in runs),
        frame_rate=min(run.frame_rate for run in runs),
        frames=[frame for run in runs for frame in run.frames],
    )
