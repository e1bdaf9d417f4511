"""The games that are measured: one whole game of Corée 1950, and a log ten times as long."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from replay.log.archive import Archive
from replay.log.codec import edition_of
from replay.log.entry import Entry
from replay.log.store import Append, Store
from replay.projection.fold import WholeLog, match_at
from workers.commands.listing import listing_of
from workers.commands.seats.tokens import TOKEN, filed, hash_of
from workers.engine.log_writer import LogWriter
from workers.importers.record import transcribe


@cache
def whole_game() -> Sequence[Entry]:
    """The bundled game between two bots, with its dice declared. No bot keeps its seat, or it would play on."""
    record = files("examples").joinpath("bot-game.txt").read_bytes()
    archive = transcribe(record.replace(b"\nBots:", b"\n# Bots:")).archive
    assert archive
    return archive.entries


def orders(log: Sequence[Entry]) -> Iterator[tuple[str, str, int]]:
    """Each order and throw that a player gave, with its seat and the position before it."""
    seats = edition_of(log[0]).game.about.seats
    for entry in log:
        if entry.order and not entry.forced:
            seat = entry.author if entry.author in seats else entry.data["seat"] or seats[0]
            yield seat, entry.order, entry.position - 1


@cache
def ten_games() -> Sequence[Entry]:
    """No game is so long, so the players rewind to the set-up nine times, and play it all again."""
    log = whole_game()
    log_writer = LogWriter(match_at(WholeLog(log), len(log)), log[-1].hash, earlier=lambda: log)
    first, second = log_writer.match.seats
    played = list(orders(log))
    for proposal in range(1, 10):
        log_writer.order(first, f"propose rewind {played[0][2]}")
        log_writer.order(second, f"agree {proposal}")
        for seat, order, _ in played:
            log_writer.order(seat, order)
    return [*log, *log_writer.entries]


def archive_of(log: Sequence[Entry]) -> Archive:
    return Archive.of(list(log))


def put(store: Store, game_id: str, log: Sequence[Entry]) -> None:
    """Store a log as a live game, in which each seat's token is its own name."""
    match = match_at(WholeLog(log), len(log))
    listing = listing_of(game_id, match, log, public=True, listed=True)
    tokens = filed(TOKEN, {seat: hash_of(seat) for seat in match.seats})
    store.append(game_id, Append(expected=0, entries=log, listing=listing, private=tokens))
