"""5: the Administrative Round."""

from functools import partial

from domain.games.coree1950.facts.forces import GroupsFilled
from domain.games.coree1950.facts.turn import (
    AirContested,
    AirSet,
    ChinaDeliberated,
    EventCame,
    PhaseBegan,
    SeasonSet,
    SupportGranted,
)
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.administrative.air import air_level
from domain.games.coree1950.rules.administrative.initiative import enjoyed_by, set_initiative
from domain.games.coree1950.rules.reinforcement.points import group_of
from domain.games.coree1950.rules.victory import occupies
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Due, Throw
from domain.games.coree1950.terms import NO, OBJECTIVES, SEATS, SU, month_of, turns_since
from domain.rulings import Ruling
from domain.waiting import Roll

CHINA_NEEDS = 7
US_AIR = {"July": 1, "August": 2}
LATER_US_AIR = 3
SUPPORT = {"July": {NO: 1, SU: 0}, "August": {NO: 0, SU: 1}}
LATER_SUPPORT = {NO: 0, SU: 2}


def administration_due(s: Situation) -> Due:
    state, turn = s.state, s.state.turn
    if turns_since("S1", turn.name) >= 0 and (late := s.group("September")):
        filled = GroupsFilled({unit: group_of(s.data, unit) for unit in late})
        grounds = Grounds(s, "table-notes")
        grounds.cite(*(f"unit {unit} flags" for unit in late))
        return partial(s.record, filled, grounds.ruling("6.1", "groups"))
    if state.north_entered and state.china == "quiet" and not turn.china_rolled:
        return Throw(Roll(NO, "5.1.1", "Chinese intervention"), partial(_deliberate, s))
    if state.initiative_shifts:
        return partial(set_initiative, s)
    if turn.event is None:
        return Throw(Roll(None, "5.2", "the turn's event", dice=2), partial(_event, s))
    if not state.winter and turn.name == "N1" and not turn.winter_rolled:
        return Throw(Roll(None, "5.2.1", "winter"), partial(_winter, s))
    if not state.winter and turns_since("N1", turn.name) > 0:
        return partial(s.record, SeasonSet(winter=True), Ruling("5.2.1", "winter"))
    if turn.air_roll is None:
        return Throw(Roll(None, "5.3", "air superiority", dice=2), partial(_contest_air, s))
    return Throw(Roll(None, "5.3", "the MiGs"), partial(_settle_air, s, turn.air_roll))


def _deliberate(s: Situation, die: int) -> None:
    grounds = Grounds(s, "occupation")
    for zone in OBJECTIVES[SU]:
        grounds.shift("5.1.1", f"SU holds {s.data.zones[zone].name}", int(occupies(s, SU, zone)), areas=[zone])
    total = die + grounds.total
    ready = total >= CHINA_NEEDS
    s.record(ChinaDeliberated(ready), grounds.ruling("5.1.1", "intervention", die=die, total=total, ready=ready))


def _event(s: Situation, roll: int) -> None:
    grounds = Grounds(s)
    grounds.cite(f"event {roll}")
    s.record(EventCame(roll), grounds.ruling("5.2", "event", dice=roll, event=s.data.events[roll].name))


def _winter(s: Situation, die: int) -> None:
    s.record(SeasonSet(die <= 3), Ruling("5.2.1", "winter", {"die": die, "winter": die <= 3}))


def _contest_air(s: Situation, roll: int) -> None:
    if s.state.china == "entered":
        s.record(AirContested(roll))
    else:
        _settle_air(s, roll)


def _settle_air(s: Situation, roll: int, mig_die: int | None = None) -> None:
    grounds = Grounds(s)
    if s.state.china != "quiet":
        grounds.reading("intervention-start")
    if mig_die is None:
        grounds.shift("5.3", "US air power", US_AIR.get(month_of(s.state.turn.name), LATER_US_AIR))
    else:
        grounds.given("MiG die", mig_die, "5.3")
        grounds.shift("5.3", "US air power against MiGs", 1 if mig_die <= 2 else 2)
    total = roll + grounds.total
    s.record(AirSet(air_level(total)), grounds.ruling("5.3", "air", dice=roll, total=total, level=air_level(total)))
    for seat in SEATS:
        _grant_support(s, seat)
    s.record(PhaseBegan("reinforcement", NO))


def _grant_support(s: Situation, seat: str) -> None:
    grounds = Grounds(s)
    base = SUPPORT.get(month_of(s.state.turn.name), LATER_SUPPORT)[seat]
    grounds.shift("5.1.2", "initiative", enjoyed_by(s, seat).op)
    if seat == SU and s.state.initiative == 2:
        grounds.reading("initiative-op")
    event = s.data.events.get(s.state.turn.event or 0)
    if event and event.seat == seat:
        grounds.shift("5.2", "event", event.op)
        grounds.cite(f"event {s.state.turn.event}")
    op = max(0, base + grounds.total)
    s.record(SupportGranted(seat, op), grounds.ruling("5.4", "support", seat=seat, base=base, op=op))
