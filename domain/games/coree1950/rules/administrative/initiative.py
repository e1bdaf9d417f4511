"""5.1.2: the operational initiative."""

from collections.abc import Iterable
from dataclasses import dataclass

from domain.games.coree1950.facts.turn import InitiativeSet, InitiativeShifted
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import NO, SU


@dataclass(frozen=True, slots=True)
class Initiative:
    seat: str
    shift: int
    attacks: int
    op: int
    routs: bool
    """The other side may not hold after an RE."""


TABLE = {
    4: Initiative(NO, shift=1, attacks=3, op=1, routs=True),
    3: Initiative(NO, shift=0, attacks=1, op=1, routs=False),
    2: Initiative(SU, shift=1, attacks=1, op=0, routs=False),
    1: Initiative(SU, shift=1, attacks=2, op=1, routs=True),
}


def enjoyed_by(s: Situation, seat: str) -> Initiative:
    """What the initiative gives this seat: nothing, if the other holds it."""
    row = TABLE[s.state.initiative]
    return row if row.seat == seat else Initiative(seat, shift=0, attacks=0, op=0, routs=False)


def shift_initiative(s: Situation, by: int, reason: str, pieces: Iterable[str], areas: Iterable[str] = ()) -> None:
    grounds = Grounds(s)
    grounds.shift("5.1.2", reason, by, pieces, areas)
    at_once = grounds.reading("initiative-timing") == "at-once"
    s.record(InitiativeShifted(by, reason), grounds.ruling("5.1.2", "initiative change"))
    if at_once:
        set_initiative(s)


def set_initiative(s: Situation) -> None:
    was, change = s.state.initiative, sum(s.state.initiative_shifts)
    now = min(max(was + change, min(TABLE)), max(TABLE))
    ruling = Grounds(s, "initiative-timing").ruling("5.1.2", "initiative", was=was, change=change, initiative=now)
    s.record(InitiativeSet(now), ruling)
