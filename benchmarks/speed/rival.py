"""The same game kept with the ``eventsourcing`` library, set up as its manual says.

Each event holds the same values as staffride's entry, and applies the same fact to the same state. Its SQLite file is
in WAL mode with ``synchronous = FULL``, like staffride's. It has no cache and no snapshots, and it hashes nothing.
"""

from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from domain.match import Match
from replay.log.codec import FactReader, edition_of
from replay.log.entry import Entry


class RivalGame(Aggregate):
    @event("Begun")
    def __init__(self, first: dict[str, Any]) -> None:
        self.match = Match.before_play(edition_of(Entry(**first)))
        self.types = FactReader.of(self.match.edition).types

    @event("Happened")
    def happen(self, kind: str, data: dict[str, Any], envelope: dict[str, Any]) -> None:
        self.match.apply(self.types[kind](**data))

    def add(self, entry: Entry) -> None:
        envelope = {name: value for name, value in entry.fields().items() if name not in ("type", "data", "hash")}
        self.happen(entry.type, entry.data, envelope)


def application(file: Path) -> Application[UUID]:
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)})
