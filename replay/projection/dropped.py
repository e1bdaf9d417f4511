"""Which events a rewind or an undo has taken back."""

from collections.abc import Sequence

from domain.seating.disputes.facts import Allowed, CorrectionOrdered, Rewound
from domain.seating.registry import SEATING_FACTS, THROWS
from replay.log.entry import Entry
from replay.log.slim_entry import SlimEntries
from replay.projection.fold import live_line

_NEVER_DROPPED = SEATING_FACTS.keys() - {*THROWS, Rewound.name, CorrectionOrdered.name, Allowed.name}
"""A rewind undoes what happened in the game. Who joined, and what the players said and agreed, stays."""


def dropped(log: SlimEntries | Sequence[Entry]) -> set[int]:
    """The positions that are taken back as of the end of ``log``, which must start at position 1."""
    live, _ = live_line(log)
    return {entry.position for entry in log if entry.position not in live and entry.type not in _NEVER_DROPPED}


def dropped_ranges(log: SlimEntries | Sequence[Entry]) -> list[tuple[int, int]]:
    """The same positions as ascending ranges, each from its first position to its last."""
    positions = dropped(log)
    firsts = sorted(at for at in positions if at - 1 not in positions)
    lasts = sorted(at for at in positions if at + 1 not in positions)
    return list(zip(firsts, lasts, strict=True))
