"""A cell of either combat table: steps, then D, R and a star in any order, or a dash for no effect."""

import re
from dataclasses import dataclass

NO_EFFECT = "-"
_CELL = re.compile(r"([0-9]?)([DR*]{0,3})")


@dataclass(frozen=True, slots=True)
class Hit:
    steps: int = 0
    disrupts: bool = False
    retreats: bool = False
    star: bool = False

    @classmethod
    def read(cls, cell: str) -> "Hit":
        found = _CELL.fullmatch(cell)
        steps, signs = found.groups() if found else ("", "")
        return cls(int(steps or 0), "D" in signs, "R" in signs, "*" in signs)

    @property
    def meaning(self) -> str:
        steps = f"{self.steps} step{'s' * (self.steps > 1)}"
        parts = {steps: self.steps, "a disruption": self.disrupts, "a retreat": self.retreats, "a star": self.star}
        return " and ".join(words for words, holds in parts.items() if holds) or "no effect"


def _cells(*signs: str) -> tuple[str, ...]:
    steps = ("", "1", "2", "3", "4", "5", "6")
    return tuple(f"{step}{sign}{star}" or NO_EFFECT for star in ("", "*") for step in steps for sign in signs)


COMBAT_RESULTS = _cells("", "D", "R", "DR")
COASTAL_RESULTS = _cells("")
