"""The Variable Intervention Table and the other sums of the text."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, floor

from domain.games.ocs_korea.calendar import NOVEMBER, Day

NO_EFFECT, LIMITED, SURPRISE, MASSIVE = "No effect", "Limited", "Surprise", "Massive Surprise"
OR_SURPRISE, OR_MASSIVE = "Limited or Surprise", "Limited or Massive Surprise"
ROWS = {NO_EFFECT: "9 or less", LIMITED: "10", OR_SURPRISE: "11", OR_MASSIVE: "12+"}
FULL = {OR_SURPRISE: SURPRISE, OR_MASSIVE: MASSIVE}
"""The full intervention that a result offers."""
INFILTRATION = {SURPRISE: (1, 4), MASSIVE: (2, 8)}
"""Dice, and what is added to them."""
THROWS = Counter(first + second for first, second in product(range(1, 7), repeat=2))


def result_of(total: int) -> str:
    if total >= 12:
        return OR_MASSIVE
    return {11: OR_SURPRISE, 10: LIMITED}.get(total, NO_EFFECT)


def least_for(intervention: str | None, *, protected: bool) -> int:
    """The lowest total that allows what the Communist did."""
    if intervention:
        return 11 if intervention == SURPRISE else 12
    return 10 if protected else 0


def season(turn: Day) -> int:
    """What the date adds to the roll."""
    return int(turn >= NOVEMBER)


def chances(modifier: int) -> dict[str, int]:
    """For each result, how many of the 36 throws give it."""
    return {row: sum(ways for dice, ways in THROWS.items() if result_of(dice + modifier) == row) for row in ROWS}


def cancels(die: int, near: int) -> bool:
    return die <= near


def proportional(printed: int, left: int, steps: int, *, halves_up: bool) -> int:
    """The share of a unit's strength that its remaining steps keep, to the nearest whole number."""
    share, half = Fraction(printed * left, steps), Fraction(1, 2)
    return floor(share + half) if halves_up else ceil(share - half)
