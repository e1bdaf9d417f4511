"""8.1 and 8.2: from two stacks to a column of the combat table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.combat.shifts import add_shifts
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import Combat

BASE_COLUMNS = {
    Fraction(3): 10,
    Fraction(2): 8,
    Fraction(3, 2): 6,
    Fraction(1): 4,
    Fraction(2, 3): 2,
    Fraction(1, 2): 0,
}
OVERRUN = 6
LAST_COLUMN = 13
EMPTY_BEACH = 2  # 9.5
RESULTS = {"CA": "counter-attack", "EC": "failure", "EN": "engagement", "RE": "retreat", "DE": "rout"}


def base_column(attack: int, defence: int) -> int | None:
    """The ratio, rounded in the defender's favour. ``None`` below the lowest."""
    return next((column for ratio, column in BASE_COLUMNS.items() if attack >= ratio * defence), None)


def defence_strength(s: Situation, defenders: list[str], landing: bool) -> int:
    return sum(map(s.strength, defenders)) or (EMPTY_BEACH if landing else 0)


@dataclass(frozen=True)
class Assessment:
    """A combat short of its die. An overrun has no base and no column."""

    attack: int
    defence: int
    base: int | None
    column: int | None
    grounds: Grounds

    @property
    def values(self) -> dict[str, Any]:
        return {"attack": self.attack, "defence": self.defence, "base": self.base, "column": self.column}

    def result(self, s: Situation, die: int | None) -> str:
        return "DE" if self.column is None or die is None else s.data.crt[die - 1][self.column]


def is_overrun(s: Situation, combat: Combat) -> bool:
    attack, defence = sum(map(s.strength, combat.attackers)), sum(map(s.strength, combat.defenders))
    return combat.kind != "landing" and attack >= OVERRUN * defence


def assess(s: Situation, combat: Combat) -> Assessment:
    grounds = Grounds(s)
    attack = sum(map(s.strength, combat.attackers))
    defence = defence_strength(s, combat.defenders, combat.kind == "landing")
    grounds.given("attack", attack, "8.1", combat.attackers, [combat.origin])
    grounds.given("defence", defence, "8.1", combat.defenders, [combat.target])
    for unit in (*combat.attackers, *combat.defenders):
        grounds.cite_figure(unit, "strength")
    if any(unit in s.state.phase.retreated for unit in s.state.at if s.state.at[unit] == combat.target):
        grounds.reading("retreated-defenders")
    if is_overrun(s, combat):
        return Assessment(attack, defence, None, None, grounds)
    # An attack below the lowest ratio gets here only if the players agreed to overlook 8.1.
    base = base_column(attack, defence) or 0
    if base == 0:
        grounds.reading("lowest-ratio")
    add_shifts(s, combat, grounds)
    return Assessment(attack, defence, base, min(max(base + grounds.total, 0), LAST_COLUMN), grounds)
