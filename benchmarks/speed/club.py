"""A club's server: HTTP, Redis with an fsync for each write, and two RQ workers, all on loopback."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, takewhile
from pathlib import Path
from statistics import quantiles
from typing import Any

from rq import Queue
from rq.serializers import JSONSerializer

from benchmarks.speed.figures import Figure, medians, seconds
from benchmarks.speed.games import orders, put, whole_game
from benchmarks.speed.servers import on_redis, unpacked
from replay.log.redis.store import RedisStore
from replay.log.store import Store
from replay.projection.stored_game import stored_archive
from replay.projection.untrusted import check

GAMES, CLIENTS, DURATION = 200, 16, 20
RELEASED = "74402f7"
"""The commit of 0.2.0."""
SCRIPT = list(orders(whole_game()))


@dataclass
class Player:
    """Plays the bundled game's orders from some point in it, so that no time goes on choosing them."""

    game_id: str
    given: int

    @classmethod
    def seated(cls, store: Store, game_id: str, given: int) -> "Player":
        put(store, game_id, whole_game()[: SCRIPT[given][2]])
        return cls(game_id, given)

    def send(self, connection: HTTPConnection) -> None:
        seat, order, expected = SCRIPT[self.given]
        body = json.dumps({"order": order, "expected": expected})
        headers = {"Authorization": f"Bearer {seat}", "Idempotency-Key": f"order-{expected}"}
        connection.request("POST", f"/api/v1/games/{self.game_id}/commands", body.encode(), headers)
        response = connection.getresponse()
        answer = response.read()
        if response.status != 200:
            raise RuntimeError(f"{self.game_id}: '{order}' got {response.status}: {answer!r}")
        self.given += 1


def one_order(folder: Path) -> Iterator[Figure]:
    """The empty job goes to the same workers, and is timed from its enqueueing until its result is read."""
    with on_redis(folder) as (store, port), closing(HTTPConnection("127.0.0.1", port)) as connection:
        player = Player.seated(store, "alone", 0)
        queue = Queue("orders", connection=store.connection, serializer=JSONSerializer)

        def nothing() -> None:
            assert queue.enqueue("os.getpid").latest_result(timeout=1)

        def rest() -> None:
            """A worker tidies up after it has answered, and that is no part of the next figure."""
            time.sleep(0.01)

        order, _, job, _ = medians([lambda: player.send(connection), rest, nothing, rest], rounds=400)
    yield Figure("An order through HTTP and RQ, median", order, "ms", job, "an RQ job that does nothing", at_most=1.8)


@dataclass(frozen=True)
class Load:
    """What came of playing many games at once on one server."""

    times: list[float]
    lost: int
    bytes_per_event: float

    @property
    def rate(self) -> float:
        return len(self.times) / DURATION

    def milliseconds(self, percentile: int) -> float:
        return 1000 * quantiles(self.times, n=100)[percentile - 1]


def load(folder: Path) -> Iterator[Figure]:
    """The baseline is the server and workers of an earlier commit, with the same games, clients and packages."""
    then, now = _loaded(folder / "then", unpacked(RELEASED, folder)), _loaded(folder / "now")
    work, against = f"{GAMES} games, {CLIENTS} clients, 2 workers", f"commit {RELEASED}"
    yield Figure(f"{work}: orders", now.rate, "/s", then.rate, against, at_least=2)
    for cut in (50, 99):
        yield Figure(f"{work}: p{cut}", now.milliseconds(cut), "ms", then.milliseconds(cut), against)
    yield Figure("Games with an order lost (any error stops the run)", now.lost, "", at_most=0)
    yield Figure("Redis memory for a whole game", now.bytes_per_event * len(whole_game()) / 2**20, "MB")


def _loaded(folder: Path, source: Path | None = None) -> Load:
    """The games stand at points spread over the first half of a game. Each client takes its share of them in turn."""
    with on_redis(folder, source) as (store, port):
        empty = _memory(store)
        players = [Player.seated(store, f"g{n}", n * len(SCRIPT) // (2 * GAMES)) for n in range(GAMES)]
        per_event = (_memory(store) - empty) / sum(SCRIPT[player.given][2] for player in players)
        end = time.monotonic() + DURATION

        def client(number: int) -> list[float]:
            times: list[float] = []
            with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
                for player in takewhile(lambda _: time.monotonic() < end, cycle(players[number::CLIENTS])):
                    times.append(seconds(partial(player.send, connection)))
            return times

        with ThreadPoolExecutor(CLIENTS) as pool:
            times = [one for each in pool.map(client, range(CLIENTS)) for one in each]
        return Load(times, sum(not _is_whole(store, player) for player in players), per_event)


def _memory(store: RedisStore) -> int:
    info: Any = store.connection.info("memory")
    return int(info["used_memory"])


def _is_whole(store: RedisStore, player: Player) -> bool:
    log = stored_archive(store, player.game_id).entries
    check(log)
    return [order for _, order, _ in orders(log)] == [order for _, order, _ in SCRIPT[: player.given]]
