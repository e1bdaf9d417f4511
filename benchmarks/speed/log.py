"""Rebuilding a game from SQLite and appending to it, beside the ``eventsourcing`` library and SQLite alone."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from benchmarks.speed.figures import Figure, medians
from benchmarks.speed.games import put, whole_game
from benchmarks.speed.rival import RivalGame, application
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append, Receipt
from replay.projection.fold import match_at
from replay.projection.stored_game import StoredGame


class _WithoutSnapshots(StoredGame):
    def resume(self, upto: int) -> None:
        return None


def rebuild(folder: Path) -> Iterator[Figure]:
    log, store, rival = whole_game(), SqliteStore(folder / "ours.db"), application(folder / "theirs.db")
    put(store, "game", log)
    game = RivalGame(log[0].fields())
    for entry in log[1:]:
        game.add(entry)
    rival.save(game)
    head = store.head("game")
    assert head
    stored = _WithoutSnapshots(store, head)
    rebuilt: RivalGame = rival.repository.get(game.id)
    assert match_at(stored, len(log)).summary() == rebuilt.match.summary()

    ours, theirs = medians([lambda: match_at(stored, len(log)), lambda: rival.repository.get(game.id)], rounds=25)
    yield Figure(f"Rebuilds of {len(log):,} events", 1000 / ours, "/s", 1000 / theirs, "eventsourcing", at_least=12)


def appends(folder: Path) -> Iterator[Figure]:
    """One event a commit. Staffride also checks the position and the idempotency key, and rewrites the game's row."""
    log, store, rival = whole_game(), SqliteStore(folder / "ours.db"), application(folder / "theirs.db")
    put(store, "game", log[:1])
    listing, game = store.head("game"), RivalGame(log[0].fields())
    assert listing
    rival.save(game)
    ours, theirs, lines = iter(log[1:]), iter(log[1:]), iter([entry.line() for entry in log[1:]])

    def append() -> None:
        entry = next(ours)
        receipt = Receipt(f"key-{entry.position}", entry.hash, entry.position - 1, entry.position)
        row = replace(listing, position=entry.position)  # SQLite would not write one that had not changed.
        store.append("game", Append(expected=receipt.after, entries=[entry], listing=row, receipts=[receipt]))

    def save() -> None:
        game.add(next(theirs))
        rival.save(game)

    with (
        closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as bare,
        (folder / "file").open("wb") as file,
    ):
        bare.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (line BLOB)")

        def sync() -> None:
            os.write(file.fileno(), bytes(512))
            os.fsync(file.fileno())

        works = [append, save, lambda: bare.execute("INSERT INTO lines VALUES (?)", (next(lines),)), sync]
        *rates, syncs = (1000 / time for time in medians(works, rounds=len(log) - 2))
    yield Figure("An fsync on this disk", 1000 / syncs, "ms")
    yield Figure("Durable appends", rates[0], "/s", rates[1], "eventsourcing", at_least=1)
    yield Figure("Durable appends", rates[0], "/s", rates[2], "a bare SQLite commit", at_least=0.55)
