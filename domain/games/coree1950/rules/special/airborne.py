"""9.2: the airborne regiment."""

from collections.abc import Iterator

from domain.errors import Refusal
from domain.games.coree1950.facts.movement import Dropped
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.administrative.air import air_shift
from domain.games.coree1950.rules.movement.paths import Paths, spread
from domain.games.coree1950.rules.occupation import occupy
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.terms import AIRBORNE, NO, SU
from domain.waiting import Choice

DROP_RANGE = 2


def _stands_by(s: Situation) -> bool:
    return s.seat == SU and s.state.groups.get(AIRBORNE) == "airborne"


def _near_friends(s: Situation, seat: str) -> Paths:
    return spread(s.stacks(seat), s.data.neighbours, reach=DROP_RANGE)


def _objections(s: Situation, zone: str) -> Objections:
    if zone in s.stacks(NO):
        yield Refusal("9.2", f"{s.place(zone)} holds the enemy.")
    if zone not in s.worked_out(_near_friends, SU):
        yield Refusal("9.2", f"{s.place(zone)} is more than {DROP_RANGE} zones from any SU combat unit.")
    if air_shift(s, SU, zone) < 1:
        yield Refusal("9.2", f"At {s.state.air}, SU has no air superiority over {s.place(zone)}.", "It needs +1.")


def drop(s: Situation, order: Order) -> None:
    (zone,) = order.zones
    if order.units != (AIRBORNE,) or not _stands_by(s):
        raise Refusal("9.2", f"Only {AIRBORNE} can be dropped, by SU, once it has arrived as a reinforcement.")
    if zone not in s.data.zones:
        raise Refusal("1.6", "The North Zone is closed to SU.")
    s.enforce(_objections(s, zone))
    grounds = Grounds(s, "airdrop")
    grounds.given("air", s.state.air, "5.3")
    if path := s.worked_out(_near_friends, SU).get(zone):
        grounds.given("zones from a friend", len(path) - 1, "9.2", s.units_in(path[0], SU), path)
        grounds.cite_path(path)
    s.record(Dropped(AIRBORNE, zone), grounds.ruling("9.2", "airdrop"))
    occupy(s, AIRBORNE, [zone])


def drop_choices(s: Situation) -> Iterator[Choice]:
    for zone in s.data.zones if _stands_by(s) else ():
        if allowed(_objections(s, zone)):
            yield Choice(f"drop {AIRBORNE} {zone}", f"Drop {AIRBORNE} on {s.place(zone)}", (AIRBORNE,), None, zone)
