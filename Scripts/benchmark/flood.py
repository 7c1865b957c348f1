"""Rows for what the daemon spends while one uid floods it with requests."""

import contextlib
import select
import socket
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .table import Table
from .testbed import Client, Testbed
from .usage import watch

CONNECTIONS = 255  # with the one that behaves, all that a uid may have
FLOODS = {
    "status": b"status\n",
    "set": b"set strength=1\nset strength=2\n",
    "sync": b"sync 1 0.016667\nsync 1.005 0.016667\n",
    "nonsense": b"nonsense\n",
}


def flood(clients: Sequence[Client], requests: bytes, stop: threading.Event) -> None:
    """Keeps every socket full of requests, and reads what comes so that the daemon never waits."""
    batch = requests * (2048 // len(requests))  # small enough to be sent whole or not at all
    sockets = {client.socket.fileno(): client.socket for client in clients}
    poll = select.poll()
    for number, connection in sockets.items():
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)
        connection.setblocking(False)
        poll.register(number, select.POLLIN | select.POLLOUT)
    while not stop.wait(0.01):
        for number, events in poll.poll(0):
            if events & select.POLLIN and not sockets[number].recv(1 << 16):
                raise ConnectionError("the daemon closed a flooding connection")
            if events & select.POLLOUT:
                with contextlib.suppress(BlockingIOError):
                    sockets[number].send(batch)


def measure(table: Table, programs: Path) -> None:
    frame_rates = []
    for name, requests in FLOODS.items():
        with Testbed() as bed, ThreadPoolExecutor() as pool:
            daemon, stop = bed.start_daemon(programs), threading.Event()
            with bed.clients(1 + CONNECTIONS) as (bystander, *flooders):
                bystander.wait_for_motion()
                flooding = pool.submit(flood, flooders, requests, stop)
                try:
                    (usage,) = watch(6, (daemon, [bystander]))
                finally:
                    stop.set()
                flooding.result()
        share = usage.cpu / 10
        table.row(
            f"Flood of {name}: CPU, % of a core", f"{share:.1f}", "", "at most 15", share <= 15
        )
        frame_rates.append(usage.frame_rate)
    rate = min(frame_rates)
    table.row(
        "Floods: another client's lowest frame rate, Hz", f"{rate:.1f}", "", "30", rate > 29.5
    )
