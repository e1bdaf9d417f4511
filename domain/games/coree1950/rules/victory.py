"""3: victory points and the end of the game."""

from domain.games.coree1950.facts.turn import GameEnded, Scored, TurnBegan, TurnEnded
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import (
    BORDER_TOWNS,
    NO,
    OBJECTIVES,
    PYONGYANG,
    SEATS,
    SEOUL,
    SU,
    TAEGU,
    TURNS,
    WONSAN,
)
from domain.rulings import Ruling

WINNING_MARGIN = 3
GROUND: dict[str, dict[str, tuple[int, tuple[str, ...], int]]] = {
    NO: {"Seoul": (1, (SEOUL,), 1), "Taegu": (2, (TAEGU,), 1)},
    SU: {"Pyongyang and Wonsan": (1, (PYONGYANG, WONSAN), 2), "two border towns": (1, BORDER_TOWNS, 2)},
}
"""For each award: its points, its zones, and how many of them are needed."""


def occupies(s: Situation, seat: str, zone: str) -> bool:
    return zone in s.stacks(seat) if s.readings["occupation"] == "unit" else s.controls(seat, zone)


def adjust(s: Situation) -> None:
    """The Victory Point Adjustment Round, and then the next turn or the end."""
    turn = s.state.turn.name
    for seat in SEATS:
        _score(s, seat)
    s.record(TurnEnded(turn))
    for seat in SEATS:
        if all(occupies(s, seat, zone) for zone in OBJECTIVES[seat]):
            grounds = Grounds(s, "occupation")
            if seat == NO and all(occupies(s, SU, zone) for zone in OBJECTIVES[SU]):
                grounds.reading("double-victory")
            grounds.given("objectives held", len(OBJECTIVES[seat]), "3", areas=OBJECTIVES[seat])
            s.record(GameEnded(seat, "strategic"), grounds.ruling("3", "victory"))
            return
    if turn != TURNS[-1]:
        s.record(TurnBegan(TURNS[TURNS.index(turn) + 1]))
        return
    lead = s.state.vp[NO] - s.state.vp[SU]
    winner = None if abs(lead) < WINNING_MARGIN else NO if lead > 0 else SU
    values = {"winner": winner, **{f"vp {seat}": s.state.vp[seat] for seat in SEATS}}
    s.record(GameEnded(winner, "operational" if winner else "tie"), Ruling("3", "victory", values))


def _score(s: Situation, seat: str) -> None:
    grounds = Grounds(s)
    awards = []
    for award, (points, zones, needed) in GROUND[seat].items():
        held = [zone for zone in zones if occupies(s, seat, zone)]
        if len(held) >= needed and (grounds.reading("city-points") == "each-turn" or award not in s.state.awarded):
            grounds.reading("occupation")
            grounds.shift("3", award, points, areas=held)
            awards.append(award)
    for_ground = grounds.total
    if seat == NO:
        for piece in s.state.fallen:
            grounds.shift("3", f"{piece} eliminated", _bounty(s, piece), [piece])
        for zone in s.state.failed_landings:
            grounds.shift("3", "failed landing", 1, areas=[zone])
    else:
        for corps in s.state.new_cadres:
            grounds.shift("3", f"{corps} reduced to a cadre", 1, [corps])
    if grounds.total > for_ground:
        grounds.reading("loss-points")
    if points := grounds.total:
        ruling = grounds.ruling("3", "score", seat=seat, points=points, total=s.state.vp[seat] + points)
        s.record(Scored(seat, points, awards), ruling)


def _bounty(s: Situation, piece: str) -> int:
    unit = s.unit(piece)
    if (unit.nation, unit.size) == ("US", "division"):
        return 2
    return int((unit.nation, unit.size) == ("UN", "brigade") or (unit.seat == SU and unit.is_hq))
