"""A whole game as one value: its id, its entries and its commentary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from replay.log.entry import Entry

WITHDRAWAL = "withdrawal"


class Comment(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One stored entry of a game's commentary. It is outside the hash chain, so writing one makes no order stale."""

    comment: int
    """Its number in the commentary, from 1."""
    at: int
    """The position that it speaks of."""
    kind: str
    """One of ``replay.commentary.kinds.KINDS``, which gives the shape of its data."""
    author: str
    time: str | None
    data: dict[str, Any]
    private: bool = False
    """Only its author may see it: a seat's until the game ends, and an annotator's for good."""
    replaces: int | None = None
    """For an edit or a withdrawal, the number of the entry that first made the remark. Both are equally private."""
    blank: bool = False
    """Its author took it back, and ``data`` has been emptied."""
    unproved: bool | None = None
    """It came in a file, where anyone could have written it. ``None`` is for ``StoredGame`` to work out."""


@dataclass(frozen=True)
class Archive:
    id: str
    entries: Sequence[Entry]
    commentary: Sequence[Comment] = ()
    view: str = ""
    """For a file that holds more than a spectator may see, the sentence that says so."""
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """The pictures that its events use, by name, each read when it is asked for. An archive's file has none."""
    title: str = field(default="", compare=False)
    """If its owner has renamed it, the title to show in place of its log's. An archive's file has none."""

    @classmethod
    def of(cls, entries: Sequence[Entry], commentary: Sequence[Comment] = ()) -> "Archive":
        """An archive of a game that no server made. Its id comes from its last hash, so one game always gets one id."""
        return cls(entries[-1].hash[:16], entries, commentary)
