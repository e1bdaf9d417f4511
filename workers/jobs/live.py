"""The short jobs around each order: what a seat may do and risks, a page's new frames, and on SQLite slow commands.

Most take a few hundredths of a second. In the web process, whose threads share one interpreter, even that would slow
every order meanwhile. They have a queue and processes of their own, which last and so keep games in memory.
"""

from collections.abc import Collection
from typing import Any

import msgspec

from replay.log.store import Listing
from replay.projection.latest import borrowed
from replay.projection.stored_game import StoredGame
from replay.views.consequences import consequences_view
from replay.views.odds import odds_view
from replay.views.offer import offer_view
from workers.commands.append import now
from workers.jobs.queue import JobQueue, Room
from workers.jobs.work import Runner, Work

RUNNING = Room(most=2, most_each=1)
"""One client needs only one process, and cannot keep the other from anybody else."""
WAITED_FOR = Room(most=64, most_each=48)
"""Enough for a club whose pages share one address."""
NICENESS = 5
"""Their priority is below an order's, and above that of heavy work."""


def live_queue(runner: Runner) -> JobQueue:
    return JobQueue(runner, RUNNING, WAITED_FOR)


def list_orders(work: Work, head: Listing, seats: Collection[str] | None, seat: str | None) -> bytes:
    game = StoredGame(work.store, head, seats)
    with borrowed(game) as loan:
        return msgspec.json.encode({"head": loan.head, **offer_view(game, loan.match, seat)})


def work_out_odds(
    work: Work, head: Listing, seats: Collection[str] | None, at: int | None, order: str
) -> dict[str, Any]:
    return odds_view(StoredGame(work.store, head, seats).match(at), order)


def try_order(
    work: Work, head: Listing, seats: Collection[str] | None, author: str | None, order: str
) -> dict[str, Any]:
    game = StoredGame(work.store, head, seats)
    with borrowed(game) as loan:
        return consequences_view(game, loan.match, author, order, now())
