"""The games that are measured: one whole game of Corée 1950, and games of any length at an open table."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import Path
from random import Random

from domain.games.open_table import ABOUT
from domain.seating.state import Created, Joined
from domain.table.kit import Counter, Kit
from domain.view.surfaces import Spot, Surface
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.log.codec import edition_of
from replay.log.entry import Entry
from replay.log.store import Append, Store
from replay.projection.fold import WholeLog, match_at
from workers.commands.listing import listing_of
from workers.commands.seats.tokens import TOKEN, filed, hash_of
from workers.engine.log_writer import LogWriter
from workers.importers.record import transcribe

SIDES = ("Red", "Blue")
SHORT, LONG = 3_000, 30_000
"""The events of two games at the table."""


@cache
def whole_game() -> Sequence[Entry]:
    """The bundled game between two bots, with its dice declared. No bot keeps its seat, or it would play on."""
    record = files("examples").joinpath("bot-game.txt").read_bytes()
    archive = transcribe(record.replace(b"\nBots:", b"\n# Bots:")).archive
    assert archive
    return archive.entries


def orders(log: Sequence[Entry]) -> Iterator[tuple[str, str, int]]:
    """Each order and throw that a player gave, with its seat and the position before it."""
    seats = edition_of(log[0]).seats
    for entry in log:
        if entry.order and not entry.forced:
            seat = entry.author if entry.author in seats else entry.data["seat"] or seats[0]
            yield seat, entry.order, entry.position - 1


@cache
def table_game(events: int, pieces: int = 200) -> Sequence[Entry]:
    """A game at an open table, with no rewind. A longer one begins with the whole of a shorter."""
    counters = [Counter(f"U{n}", spot=Spot("Map", 50 + 60 * (n % 60), 50 + 60 * (n // 60))) for n in range(pieces)]
    kit = Kit("Any game", SIDES, [Surface("Map", 4000, 4000)], counters)
    log_writer = LogWriter.create(Created(ABOUT.id, "1", ABOUT.rules_version, kit.as_data(), dice="declared"))
    for side in SIDES:
        log_writer.note(Joined(side, side, side), side)
    script = _table_orders(pieces)
    while log_writer.match.position < events or log_writer.match.awaited() == "dice":
        log_writer.order(*next(script))
    return log_writer.entries


def _table_orders(pieces: int) -> Iterator[tuple[str, str]]:
    """In a turn, each side makes five attacks: it moves ten pieces, rolls, and says what came of it."""
    random = Random(1)
    for turn in count(1):
        yield SIDES[0], f"turn {turn}"
        for side in SIDES:
            for attack in range(1, 6):
                for piece in random.sample(range(pieces), 10):
                    yield side, f"move U{piece} to {random.randrange(3900)},{random.randrange(3900)}"
                yield side, f"roll 1d6 for attack {attack}"
                yield side, f"roll {random.randint(1, 6)}"
                yield side, f"say That was attack {attack} of turn {turn}."
            yield side, f"set {side} VP to {turn}"
            yield side, "your turn"


def archive_file(folder: Path, log: Sequence[Entry]) -> str:
    """Write a log as an archive, and give its path."""
    path = folder / f"{len(log)}.jsonl"
    path.write_bytes(write_archive(Archive.of(log)))
    return str(path)


def put(store: Store, game_id: str, log: Sequence[Entry]) -> None:
    """Store a log as a live game, in which each seat's token is its own name."""
    match = match_at(WholeLog(log), len(log))
    listing = listing_of(game_id, match, log, public=True, listed=True)
    tokens = filed(TOKEN, {seat: hash_of(seat) for seat in match.seats})
    store.append(game_id, Append(expected=0, entries=log, listing=listing, private=tokens))
