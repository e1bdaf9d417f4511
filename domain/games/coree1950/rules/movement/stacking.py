"""7.6: how many units a zone holds."""

from collections.abc import Iterable, Sequence

from domain.errors import Refusal
from domain.games.coree1950.situation import Objections, Situation
from domain.games.coree1950.terms import AIRBORNE, NORTH_ZONE

MOST_UNITS, MOST_DIVISIONS = 4, 2


def counts(s: Situation, piece: str) -> bool:
    return piece != AIRBORNE and s.unit(piece).type not in ("hq", "intrinsic")


def excess(s: Situation, pieces: Iterable[str]) -> list[str]:
    """The units of a stack whose leaving would bring it nearer the limit; none if it is within it."""
    counted = [piece for piece in pieces if counts(s, piece)]
    divisions = [unit for unit in counted if s.is_division(unit)]
    if len(divisions) > MOST_DIVISIONS:
        return divisions
    return counted if len(counted) > MOST_UNITS else []


def has_room(s: Situation, zone: str, arriving: Sequence[str]) -> bool:
    present = s.units_in(zone, s.unit(arriving[0]).seat)
    if len(present) + len(arriving) <= MOST_DIVISIONS or zone == NORTH_ZONE:
        return True
    if not any(counts(s, piece) for piece in arriving):
        return True
    return not excess(s, [*(unit for unit in present if unit not in arriving), *arriving])


def stacking_objections(s: Situation, zone: str, arriving: Sequence[str]) -> Objections:
    if not has_room(s, zone, arriving):
        yield Refusal(
            "7.6",
            f"{s.place(zone)} has no room for {', '.join(arriving)}.",
            f"A zone holds {MOST_UNITS} combat units, of which {MOST_DIVISIONS} may be divisions or corps.",
        )
