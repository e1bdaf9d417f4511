"""What an audit finds, and its form as JSON."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from domain.assumptions import ShowsStated
from domain.events import Fact
from domain.match import Match
from replay.audit.assumed import Assumed
from replay.audit.findings import Review
from replay.log.codec import plain
from replay.log.entry import Entry
from replay.views.captions import caption_of, ruling_seen
from replay.views.failure import Failure


@dataclass(frozen=True, slots=True)
class Difference:
    """Something that the log and the rules give differently."""

    position: int
    what: str
    recorded: Any
    judged: Any


@dataclass(frozen=True, slots=True)
class Pinned:
    """A value that the game was played with, and the bundled set does not have."""

    what: str
    bundled: Any
    pinned: Any
    source: str


@dataclass(frozen=True, slots=True)
class BusinessItem:
    """One event of a dispute or an undo. ``kind`` is ``dispute``, ``verdict`` or ``undo``."""

    position: int
    kind: str
    text: str
    dropped: bool


@dataclass(frozen=True, slots=True)
class Dropped:
    """An order or a throw that a rewind or an undo has taken back."""

    position: int
    author: str
    order: str


@dataclass
class Audit:
    heading: str = ""
    steps: int = 0
    """How many orders and throws were judged."""
    rulings: list[dict[str, Any]] = field(default_factory=list)
    business: list[BusinessItem] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    unchecked: list[int] = field(default_factory=list)
    """The positions that could not be judged without a withheld secret."""
    pinned: list[Pinned] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)
    """The meaning of each reading that a ruling used, by ``id = choice``."""
    review: Review | None = None
    """For a game that was imported from logs, those and its findings."""
    assumed: Assumed = field(default_factory=Assumed)
    """For a typed position, what its results rest on."""
    error: Failure | None = None

    @property
    def ok(self) -> bool:
        return self.error is None and not self.differences


def ruling_view(entry: Entry, fact: Fact[Any], match: Match) -> dict[str, Any]:
    """One item of ``rulings``, for an entry with a ruling (its own, or its open seal's) and the match after it."""
    ruling = ruling_seen(entry)
    if ruling is None:
        raise ValueError(f"position {entry.position} has no ruling")
    summary = match.summary()
    lookups = match.presenter.lookups(ruling) if isinstance(match.presenter, ShowsStated) else None
    return {
        "position": entry.position,
        "rule": ruling.rule,
        "kind": ruling.kind,
        "text": caption_of(entry, match, fact).text,
        "values": dict(ruling.values or entry.data),
        "modifiers": [{"rule": one.rule, "reason": one.reason, "by": one.by} for one in ruling.modifiers],
        "turn": summary.turn,
        "turn_label": summary.turn_label,
        "phase": summary.phase,
        "inputs": plain(ruling.inputs),
        "readings": dict(ruling.readings),
        "sources": dict(ruling.sources),
        "reconstructed": [what for what, source in ruling.sources.items() if source == "reconstructed"],
        **({"lookups": {**plain(lookups), "text": lookups.text}} if lookups else {}),
    }


def audit_view(audit: Audit) -> dict[str, Any]:
    differences = plain(audit.differences)
    by_position = defaultdict(list)
    for difference in differences:
        by_position[difference["position"]].append(difference)
    error = audit.error
    return {
        "ok": audit.ok,
        "error": error and {"line": error.line, "rule": error.rule, "message": error.message},
        "rulings": [{**ruling, "differences": by_position[ruling["position"]]} for ruling in audit.rulings],
        "differences": differences,
        "business": plain(audit.business),
        "dropped": plain(audit.dropped),
        "unchecked": audit.unchecked,
        "pinned": plain(audit.pinned),
        "remarks": audit.remarks,
        "assumptions": plain(audit.assumed.items),
        **(plain(audit.review) if audit.review else {}),
    }
