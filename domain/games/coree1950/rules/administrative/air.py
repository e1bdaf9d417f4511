"""5.3: air superiority."""

from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import NO, SU

HIGHEST_ROLLS = {"N2": 4, "N1": 6, "S1": 8, "S2": 11}
SHIFTS = {
    "N2": {("north", NO): 2, ("south", NO): 1},
    "N1": {("north", NO): 1},
    "S1": {("south", SU): 1},
    "S2": {("north", SU): 1, ("south", SU): 2},
    "S3": {("north", SU): 2, ("south", SU): 3, ("south", NO): -1},
}


def air_level(total: int) -> str:
    return next((level for level, highest in HIGHEST_ROLLS.items() if total <= highest), "S3")


def air_shift(s: Situation, seat: str, zone: str) -> int:
    """The columns that ``seat`` gains against a zone; the defender's zone gives the region (1.1)."""
    return SHIFTS[s.state.air].get((s.data.zones[zone].region, seat), 0)
