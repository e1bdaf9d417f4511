"""7.1: zones of control."""

from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import NORTH_ZONE, enemy_of

OUTSIDE, NEUTRALISED, OPEN = range(3)
"""How a zone lies under the enemy's ZoC, from best to worst (8.3)."""


def _exerted(s: Situation, seat: str) -> dict[str, list[str]]:
    exerted: dict[str, list[str]] = {}
    for zone, units in s.stacks(seat).items():
        divisions = [unit for unit in units if s.is_division(unit)]
        if divisions and zone != NORTH_ZONE:
            for covered in (zone, *s.data.neighbours[zone]):
                exerted.setdefault(covered, []).extend(divisions)
    return exerted


def enemy_zoc(s: Situation, seat: str) -> dict[str, list[str]]:
    """The zones under the enemy's ZoC, each with the divisions that exert it."""
    return s.worked_out(_exerted, enemy_of(seat))


def exposure(s: Situation, unit: str, zone: str) -> int:
    """A division neutralises the enemy's ZoC for the others in its zone, never for itself."""
    seat = s.unit(unit).seat
    if zone not in enemy_zoc(s, seat):
        return OUTSIDE
    covered = any(other != unit and s.is_division(other) for other in s.units_in(zone, seat))
    return NEUTRALISED if covered else OPEN
