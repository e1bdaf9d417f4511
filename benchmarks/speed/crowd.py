"""An order's p99 with 500 pages open, while one client uploads and exports without pause."""

import json
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from importlib.resources import files
from itertools import count, cycle, islice
from multiprocessing import Process, Value
from multiprocessing.pool import ThreadPool
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.speed.club import Player
from benchmarks.speed.figures import Figure, seconds
from benchmarks.speed.servers import on_redis, on_sqlite
from replay.log.store import Store

PAGES, GAMES, PLAYED = 500, 250, 5
"""Each game has both seats' pages open, and a few of the games are being played."""
CHECK_EVERY = 1.4
"""Seconds, as in ``static/core/live.js``."""
CHECKERS = 50
"""Threads that share the pages, so that one slow answer does not spare the server the other pages' checks."""
ORDERS, ORDER_EVERY = 500, 0.04


def crowd(folder: Path) -> Iterator[Figure]:
    for name, server in (("SQLite", on_sqlite), ("Redis", on_redis)):
        with server(folder) as (store, port):
            yield from _measure(name, store, port)


def _measure(name: str, store: Store, port: int) -> Iterator[Figure]:
    players = [Player.seated(store, f"g{number}", 0) for number in range(GAMES)][:PLAYED]
    _times(players, port, 50)
    idle = _times(players, port, ORDERS)
    with _beside(_keep_pages_open, port) as checks, _beside(_upload_and_export, port) as jobs:
        time.sleep(2 * CHECK_EVERY)
        began, checked, before = time.monotonic(), checks.value, jobs.value
        busy = _times(players, port, ORDERS)
        pace, done = (checks.value - checked) / (time.monotonic() - began), jobs.value - before
    for cut, target in ((50, None), (99, 3)):
        crowded, alone = (1000 * quantiles(times, n=100)[cut - 1] for times in (busy, idle))
        yield Figure(f"{name}, {PAGES} pages and heavy work: an order's p{cut}", crowded, "ms", alone, "idle", target)
    yield Figure("The pages' checks meanwhile", pace, "/s", PAGES / CHECK_EVERY, "as they fall due", at_least=0.95)
    yield Figure("Uploads and exports finished meanwhile", done, "", at_least=1)


def _times(players: list[Player], port: int, orders: int) -> list[float]:
    times = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for player in islice(cycle(players), orders):
            times.append(seconds(partial(player.send, connection)))
            time.sleep(ORDER_EVERY)
    return times


@contextmanager
def _beside(client: Callable[[int, Any], None], port: int) -> Iterator[Any]:
    """Run a client in a process of its own, and give the count of its requests."""
    requests = Value("i", 0, lock=False)
    process = Process(target=client, args=(port, requests))
    process.start()
    try:
        yield requests
        if not process.is_alive():
            raise RuntimeError(f"{client.__name__} failed, so the server was not under load.")
    finally:
        process.terminate()


def _keep_pages_open(port: int, requests: Any) -> None:
    """Each page checks in its turn, and fetches what the viewer would if there is news."""
    pages = [(f"g{number}", seat) for number in range(GAMES) for seat in ("NO", "SU")]
    seen, start = dict[tuple[str, str], int](), time.monotonic()

    def check_from(first: int) -> None:
        for turn in count(first, CHECKERS):
            page = pages[turn % PAGES]
            time.sleep(max(0, start + turn * CHECK_EVERY / PAGES - time.monotonic()))
            position = json.loads(_get(port, *page, "news"))["position"]
            if seen.setdefault(page, position) < position:
                _get(port, *page, f"replay?after={seen[page]}&comments=0")
                _get(port, *page, "orders")
                seen[page] = position
            requests.value += 1

    next(ThreadPool(CHECKERS).imap_unordered(check_from, range(CHECKERS)))  # A checker ends only by failing.


def _get(port: int, game: str, seat: str, path: str) -> bytes:
    """A bare request, since ``http.client`` would take more of the two cores than the server does."""
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(f"GET /api/v1/games/{game}/{path} HTTP/1.0\r\nAuthorization: Bearer {seat}\r\n\r\n".encode())
        head, _, body = b"".join(iter(partial(connection.recv, 2**16), b"")).partition(b"\r\n\r\n")
    if b" 200 " not in head[:16]:
        raise RuntimeError(f"{path} got {head[:40]!r}")
    return body


def _upload_and_export(port: int, requests: Any) -> None:
    record = files("examples").joinpath("bot-game.txt").read_bytes()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:

        def ask(path: str, body: bytes | None = None) -> bytes:
            connection.request("POST" if body else "GET", f"/api/v1/{path}", body)
            response = connection.getresponse()
            if response.status >= 300:
                raise RuntimeError(f"{path} got {response.status}")
            requests.value += 1
            return response.read()

        while True:
            ask(f"games/{json.loads(ask('imports', record))['id']}/export?format=pdf")
