"""1: who controls a zone, and what follows from a combat unit's entering one."""

from collections.abc import Sequence

from domain.games.coree1950.facts.movement import Captured, NorthEntered, Sheltered
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.administrative.initiative import shift_initiative
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import CAPITALS, NO, NORTH_ZONE, enemy_of
from domain.rulings import Ruling


def occupy(s: Situation, piece: str, path: Sequence[str]) -> None:
    unit = s.unit(piece)
    if unit.is_hq:
        return
    taken = [zone for zone in dict.fromkeys(path) if s.controls(enemy_of(unit.seat), zone)]
    if taken:
        s.record(Captured(unit.seat, taken, piece), Ruling("1", "control"))
    for capital in CAPITALS:
        if capital in taken:
            reason = f"{unit.seat} took {s.data.zones[capital].name}"
            shift_initiative(s, 1 if unit.seat == NO else -1, reason, [piece], [capital])
    northern = [zone for zone in path if s.data.region(zone) == "north"]
    if northern and unit.nation in ("US", "UN") and not s.state.north_entered:
        grounds = Grounds(s)
        grounds.cite(f"zone {northern[0]} region")
        s.record(NorthEntered(piece, northern[0]), grounds.ruling("5.1.1", "north entered"))
    if path[-1] == NORTH_ZONE and s.is_fatigued(piece):
        s.record(Sheltered(piece), Ruling("9.3", "recovery"))
