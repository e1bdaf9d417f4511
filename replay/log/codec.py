"""Converts between the domain's facts and rulings, and the plain values that an entry holds."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from typing import Any

import msgspec

from domain.errors import UnusableInput
from domain.events import Fact, FactTypes
from domain.games import game_named
from domain.match import Edition
from domain.rulings import Ruling
from domain.seating.registry import SEATING_FACTS
from domain.seating.state import Created
from replay.log.entry import Entry


def plain(value: object) -> Any:
    """Dataclasses and tuples as the dicts and lists that JSON would give back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def fact_fields(fact: Fact[Any]) -> Any:
    """A fact as it is stored."""
    return _without_defaults(fact) if fact.omits_defaults else plain(fact)


def _without_defaults(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [_without_defaults(item) for item in value]
    if not is_dataclass(value):
        return {str(key): _without_defaults(item) for key, item in value.items()}
    cls: Any = type(value)
    stored = {}
    for name, default in _defaults(cls):
        item = getattr(value, name)
        if type(item) not in (str, int, bool):  # Most are, and a call for each would double the cost.
            item = _without_defaults(item)
        if item != default:
            stored[name] = item
    return stored


@cache
def _defaults(cls: Any) -> list[tuple[str, Any]]:
    """Each field of a dataclass, with its default as that would be stored, or ``MISSING``."""
    given = {one.name: one.default if one.default_factory is MISSING else one.default_factory() for one in fields(cls)}
    return [(name, one if one is MISSING else _without_defaults(one)) for name, one in given.items()]


def ruling_fields(ruling: Ruling | None) -> dict[str, Any] | None:
    """A ruling as it is stored, without the parts that are empty."""
    if ruling is None:
        return None
    stored = _trimmed(plain(ruling))
    for name in stored.keys() & {"inputs", "modifiers"}:
        stored[name] = [_trimmed(part, keep="value") for part in stored[name]]
    return stored


def _trimmed(values: Mapping[str, Any], keep: str = "") -> dict[str, Any]:
    return {name: value for name, value in values.items() if name == keep or value not in ([], {})}


def ruling_of(entry: Entry) -> Ruling | None:
    return None if entry.ruling is None else msgspec.convert(entry.ruling, Ruling)


def edition_of(first: Entry) -> Edition:
    """The game and setup that a log's first entry pins."""
    created = FactReader(SEATING_FACTS).fact(first) if first.type == Created.name else None
    if not isinstance(created, Created):
        raise UnusableInput(f"A log begins with a '{Created.name}' event, but this one begins with '{first.type}'.")
    return Edition(game_named(created.game), created.setup)


@dataclass(frozen=True)
class FactReader:
    """Reads entries as facts, upgrading old versions on the way. The stored bytes are left alone."""

    types: FactTypes

    @classmethod
    def of(cls, edition: Edition) -> "FactReader":
        return cls({**SEATING_FACTS, **edition.game.facts})

    def fact(self, entry: Entry) -> Fact[Any]:
        return self._read(entry.position, entry.type, entry.version, entry.data)

    def secret(self, entry: Entry) -> Fact[Any] | None:
        if entry.secret is None:
            return None
        return self._read(entry.position, entry.secret["type"], entry.secret["version"], entry.secret["data"])

    def _read(self, position: int, name: str, version: int, data: Mapping[str, Any]) -> Fact[Any]:
        cls = self.types.get(name)
        if cls is None:
            raise UnusableInput(f"Position {position}: this release knows no event '{name}'. Try a newer staffride.")
        if version > cls.version:
            raise UnusableInput(
                f"Position {position}: the event '{name}' has version {version}, and this release reads up to "
                f"version {cls.version}. Try a newer staffride."
            )
        try:
            for older in range(version, cls.version):
                data = cls.upgrade(older, data)
            return msgspec.convert(data, cls)
        except (ValueError, msgspec.ValidationError) as fault:
            raise UnusableInput(f"Position {position}: the event '{name}' is malformed: {fault}.") from None
