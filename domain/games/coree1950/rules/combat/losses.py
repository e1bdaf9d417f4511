"""8.4: losses."""

from domain.games.coree1950.facts.forces import Eliminated, Reduced
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import CADRE
from domain.rulings import Ruling


def survives_a_loss(s: Situation, unit: str) -> bool:
    return s.state.face(unit) + 1 < len(s.unit(unit).faces)


def take_loss(s: Situation, unit: str, cause: str) -> None:
    if not survives_a_loss(s, unit):
        eliminate(s, unit, "8.4", cause)
        return
    losses = s.state.face(unit) + 1
    grounds = Grounds(s, "cadres") if losses == CADRE else Grounds(s)
    grounds.given("cause", cause, "8.4", [unit])
    s.record(Reduced(unit, s.state.at[unit], losses), grounds.ruling("2.1" if losses == CADRE else "8.4", "loss"))


def eliminate(s: Situation, piece: str, rule: str, cause: str) -> None:
    zone, seat = s.state.at[piece], s.unit(piece).seat
    s.record(Eliminated(piece, zone, cause), Ruling(rule, "elimination"))
    if not s.unit(piece).is_hq and not s.units_in(zone, seat):
        for hq in s.hqs_in(zone, seat):
            s.record(Eliminated(hq, zone, "its units were all lost"), Ruling("8.4.1", "elimination"))
