"""Reads only the parts of a stored entry that a fold needs, straight into its fact. Rulings and hashes are skipped."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any, ClassVar, Literal

import msgspec

from domain.events import Fact
from domain.game import Game
from domain.seating.disputes.facts import Rewound
from domain.seating.registry import SEATING_FACTS
from replay.log.entry import Entry, from_line

_is_rewind = re.compile(rb'\{"position":\d+,"type":"%s",' % Rewound.name.encode()).match
"""``Entry.line`` has begun a line so in every release."""


class SlimEntry(msgspec.Struct, frozen=True, gc=False, kw_only=True, tag_field="type"):
    """An entry with no seal. Each type of fact has a subclass, which takes only that fact's latest version."""

    type: ClassVar[str]
    position: int
    fact: Fact[Any] = msgspec.field(name="data")
    order: str | None = None
    seal: None = None


@dataclass(frozen=True)
class SlimEntries:
    """Stored lines that are decoded one at a time. Holding all of their facts at once would take twice as long."""

    game: Game[Any]
    lines: Sequence[bytes]
    seats: Collection[str] | None
    """Whose secrets are kept. ``None`` keeps them all."""

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[SlimEntry | Entry]:
        """A line is read whole if it is sealed, a rewind, of another version, or malformed."""
        facts: list[Any] = [*SEATING_FACTS.values(), *self.game.facts.values()]
        decode = _decoder(*facts)
        for line in self.lines:
            try:
                yield decode(line)
            except msgspec.ValidationError:
                yield from_line(line) if self.seats is None else from_line(line).seen_by(self.seats)

    def rewinds(self) -> list[Entry]:
        """The rewinds, found without decoding the other lines."""
        return [from_line(line) for line in filter(_is_rewind, self.lines)]


@cache
def _decoder(*facts: Any) -> Callable[[bytes], SlimEntry]:
    slim_types = {cls.name: _slim_type(cls) for cls in facts if cls is not Rewound}
    return msgspec.json.Decoder(reduce(or_, slim_types.values())).decode


def _slim_type(cls: type[Fact[Any]]) -> Any:
    fields: Any = [("version", Literal[cls.version]), ("fact", cls, msgspec.field(name="data"))]
    return msgspec.defstruct(cls.name, fields, bases=(SlimEntry,), tag=cls.name, namespace={"type": cls.name})
