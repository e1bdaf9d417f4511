"""Where a stack may stand, and moving it there (5.0)."""

from collections import Counter
from collections.abc import Sequence

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.rules.knowledge import known_terrain, terrain
from domain.games.red_beach_one.rules.procedure import Play, bar, mark
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import ALONE, ARTILLERY, SEA, TANK
from domain.rulings import Ruling
from domain.tableside import facts


def overstacking(state: State, units: Sequence[str], where: str) -> str:
    """Why the units cannot join those in a hex, or nothing if they can."""
    kinds = Counter(state.units[name].kind for name in sorted({*state.stack(where), *units}))
    if doubled := [kind for kind, count in kinds.items() if count > 1]:
        return f"Hex {where} would hold two {doubled[0]} units."
    return f"Hex {where} would hold both a tank and artillery." if kinds[TANK] and kinds[ARTILLERY] else ""


def check_adjacent(play: Play, rule: str, origin: str, where: str) -> None:
    if where not in hexes.neighbours(origin):
        bar(play, rule, f"Hex {where} is not next to {origin}.", f"Those are {', '.join(hexes.neighbours(origin))}.")


def check_room(play: Play, units: Sequence[str], where: str, likely: Sequence[str] = ("clear", "cover")) -> str:
    """Bar a hex that the units cannot be in. The answer is its terrain."""
    if reason := overstacking(play.state, units, where):
        bar(play, "5.0", reason, "A hex holds one infantry unit, one HQ, and one tank or artillery unit.")
    ground = terrain(play, where, likely)
    if ground == SEA:
        bar(play, "map", f"Hex {where} is sea.", "Choose a land hex.")
    if where in play.state.forts(destroyed=False):
        bar(play, "8.3", f"Hex {where} has an active fort.", "Attack it from the next hex.", reading="active-forts")
    return ground


def open_to(play: Play, units: Sequence[str], among: Sequence[str]) -> list[str]:
    """The hexes that nothing known so far closes to the units."""
    if overstacking(play.state, units, "nowhere"):  # Only after a waiver of 5.0.
        return []
    forts = play.state.forts(destroyed=False)
    land = (where for where in among if where not in forts and known_terrain(play, where) != SEA)
    taken = {token.at for token in play.state.pieces.values()}
    return [where for where in land if where not in taken or not overstacking(play.state, units, where)]


def shift(play: Play, units: Sequence[str], to: str, rule: str, kind: str) -> None:
    """Move units that stand together. ``kind`` names the ruling, and so the words and the arrow."""
    origin = play.state.at(units[0])
    ruling: Ruling = play.ruling(rule, kind, pieces=list(units), origin=origin, to=to)
    play.emit(facts.Moved(list(units), [origin, to]), ruling)
    mark(play, units, ALONE, on=False)
