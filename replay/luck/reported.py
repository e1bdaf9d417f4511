"""Finds the rolls that were made elsewhere, and what became of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from domain.view.captions import Dice
from replay.log.entry import Entry
from replay.projection.fold import live_line
from replay.projection.untrusted import blaming

UNNAMED = "An unnamed player"
MOST_PIPS = 1_000
"""The highest total of any dice that are weighed."""


@dataclass(slots=True)
class Reported:
    position: int
    dice: Dice
    fate: Literal["stands", "undone", "dropped"]

    @property
    def player(self) -> str:
        return self.dice.player or UNNAMED

    @property
    def total(self) -> int:
        return sum(self.dice.faces) or self.dice.total

    @property
    def weighable(self) -> bool:
        """Whether the dice are known, and could have given this result."""
        count, sides, faces = self.dice.count, self.dice.sides, self.dice.faces
        possible = len(faces) in (0, count) and all(1 <= face <= sides for face in faces)
        return possible and sides > 1 and 0 < count <= self.total <= count * sides <= MOST_PIPS


def reported_rolls(log: Sequence[Entry]) -> list[Reported]:
    """Every such roll, in order. An undo takes back the latest like it, unless the undo was itself dropped."""
    live, _ = live_line(log)
    rolls = []
    standing = defaultdict[Dice, list[Reported]](list)
    for entry in log:
        if entry.position not in live:
            rolls += [Reported(entry.position, dice, "dropped") for dice in _dice(entry, "rolls")]
            continue
        for dice in _dice(entry, "undone_rolls"):
            if standing[dice]:
                standing[dice].pop().fate = "undone"
        for dice in _dice(entry, "rolls"):
            rolls.append(Reported(entry.position, dice, "stands"))
            standing[dice].append(rolls[-1])
    return rolls


def _dice(entry: Entry, field: str) -> list[Dice]:
    if field not in entry.data:
        return []
    with blaming(entry.position, "its rolls cannot be read"):
        return [replace(one, faces=tuple(one.faces)) for one in msgspec.convert(entry.data[field], list[Dice])]
