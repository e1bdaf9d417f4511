"""Whether the dice look unfair: one unweighted test a game.

It looks at how high each thrower's dice fell, and at how far they fell the way that the thrower wanted. The level is
shared among those looks (Bonferroni), so looking in several places does not multiply false alarms.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Literal

LEVEL = 0.05
FEWEST_DICE = 20

Measure = Literal["height", "favour"]


@dataclass(frozen=True, slots=True)
class Die:
    thrower: str | None
    face: int
    sides: int = 6
    wanted: int = 0
    """1 for high, -1 for low, 0 for neither."""
    count: int = 1
    """How many like dice this stands for. ``face`` is then their sum."""

    @property
    def excess(self) -> float:
        """Pips above what fair dice give on average."""
        return self.face - self.count * (self.sides + 1) / 2


@dataclass(frozen=True, slots=True)
class Look:
    thrower: str | None
    measure: Measure
    dice: int
    z: float
    """Standard deviations above what fair dice give: higher, or more favourable."""


@dataclass(frozen=True, slots=True)
class Fairness:
    verdict: Literal["too-few", "ordinary", "unusual"]
    level: float
    dice: int
    """How many were tested. Those of a thrower with too few are not."""
    p: float | None
    """At most how often fair dice stray as far in some look."""
    looks: Sequence[Look]
    """The furthest from fair first."""


def fairness(dice: Sequence[Die]) -> Fairness:
    looks = []
    for thrower in dict.fromkeys(die.thrower for die in dice):
        own = [die for die in dice if die.thrower == thrower and die.sides > 1]
        looks.append(_look(thrower, "height", ((die, 1) for die in own)))
        looks.append(_look(thrower, "favour", ((die, die.wanted) for die in own if die.wanted)))
    taken = sorted(filter(None, looks), key=lambda look: -abs(look.z))
    if not taken:
        return Fairness("too-few", LEVEL, 0, None, [])
    p = min(1.0, len(taken) * 2 * NormalDist().cdf(-abs(taken[0].z)))
    tested = sum(look.dice for look in taken if look.measure == "height")
    return Fairness("unusual" if p < LEVEL else "ordinary", LEVEL, tested, p, taken)


def _look(thrower: str | None, measure: Measure, signed: Iterable[tuple[Die, int]]) -> Look | None:
    dice = list(signed)
    count = sum(die.count for die, _ in dice)
    if count < FEWEST_DICE:
        return None
    # Each die counts in its own standard deviations, or one of a hundred sides would drown all those of six.
    excess = sum(sign * die.excess / sqrt((die.sides**2 - 1) / 12) for die, sign in dice)
    return Look(thrower, measure, count, excess / sqrt(count))
