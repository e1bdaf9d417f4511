"""6.1: reinforcement points, and what they buy."""

from collections.abc import Iterator
from functools import partial

from domain.errors import Refusal
from domain.games.coree1950.data import Data
from domain.games.coree1950.facts.forces import CalledUp, PointsGranted, PointSpent, Refitted
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.movement.supply import cut_zones, sources, within_range
from domain.games.coree1950.rules.reinforcement.arrivals import arrival_rule, arrive, can_return, port_objections, ports
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.steps import Due, Handler, Throw, pick_one
from domain.games.coree1950.terms import (
    AIRBORNE,
    ELIMINATED,
    FEC,
    NK_105,
    NO,
    POOL,
    PYONGYANG,
    SEOUL,
    SU,
    US_MARINES,
    WONSAN,
    month_of,
)
from domain.waiting import Choice, Draw, Roll

NATIONS = {NO: ("NK",), SU: ("SK", "US")}
POINTS: dict[str, dict[str, tuple[int, ...]]] = {
    "SK": {"October": (1,)},
    "US": {
        "July": (2,),
        "August": (3,),
        "September": (3,),
        "October": (1, 2),
        "November": (1, 2),
        "December": (1,),
        "January": (1,),
    },
    "NK": {"July": (0, 1), "August": (2,), "September": (2,), "October": (1,)},
}
BONUS_ZONES = {"SK": (SEOUL,), "US": (), "NK": (PYONGYANG, WONSAN)}
"""A nation gets one more point while SU controls any of these."""
REFIT_RANGE, REFIT_RANGE_BY_ROAD = 2, 4


def group_of(data: Data, unit: str) -> str:
    return "FEC" if unit in FEC else _payer(data, unit)


def _payer(data: Data, unit: str) -> str:
    nation = data.units[unit].nation
    return "US" if nation == "UN" else nation


def reinforcement_due(s: Situation) -> Due:
    """What must be settled before the seat is free to spend its points."""
    phase = s.state.phase
    for nation in NATIONS[s.seat]:
        if nation not in phase.points:
            if len(_table_points(s, nation)) == 1:
                return partial(_grant, s, nation, None)
            return Throw(Roll(s.seat, "6.1", f"{nation} reinforcement points"), partial(_grant, s, nation))
    if phase.drawing:
        draw = Draw(s.seat, "6.1", f"the {phase.drawing} group", tuple(s.group(phase.drawing)))
        return Throw(draw, lambda unit: s.record(CalledUp(unit)))
    if unit := phase.arriving:
        if unit == AIRBORNE:
            return partial(arrive, s, unit, POOL, "9.2", Grounds(s))
        choices = [Choice(f"place {unit} {z}", f"{unit} in {s.place(z)}", (unit,), None, z) for z in ports(s, unit)]
        return pick_one(s.seat, arrival_rule(s, unit), f"Where does {unit} arrive?", choices, place=_place)
    return None


def _table_points(s: Situation, nation: str) -> tuple[int, ...]:
    return POINTS[nation].get(month_of(s.state.turn.name), (0,))


def _grant(s: Situation, nation: str, die: int | None) -> None:
    base = _table_points(s, nation)[-1 if die and die > 3 else 0]
    grounds = Grounds(s)
    if held := [zone for zone in BONUS_ZONES[nation] if s.controls(SU, zone)]:
        grounds.shift("6.1", f"SU controls {s.data.zones[held[0]].name}", 1, areas=held)
    points = base + grounds.total
    ruling = grounds.ruling("6.1", "reinforcement points", nation=nation, die=die, base=base, points=points)
    s.record(PointsGranted(nation, points), ruling if points or die else None)


def _place(s: Situation, order: Order) -> None:
    (unit,), (zone,) = order.units, order.zones
    if unit != s.state.phase.arriving:
        raise Refusal("6.1", f"It is {s.state.phase.arriving} that has to be placed, not {unit}.")
    s.enforce(port_objections(s, unit, zone))
    arrive(s, unit, zone, arrival_rule(s, unit), Grounds(s))


def _open_group(s: Situation, nation: str) -> str:
    """FEC comes before the other US units (6.1.1), and July's points are for it alone."""
    return "FEC" if nation == "US" and (s.group("FEC") or month_of(s.state.turn.name) == "July") else nation


def _need_point(s: Situation, nation: str) -> None:
    if not s.state.phase.points.get(nation):
        raise Refusal("6.1", f"{s.seat} has no {nation} reinforcement point to spend.")


def _can_draw(s: Situation, nation: str) -> bool:
    group = s.group(_open_group(s, nation))
    return bool(s.state.phase.points[nation] and group) and all(ports(s, unit) for unit in group)


def draw_objections(s: Situation, nation: str) -> Objections:
    if nation not in s.state.phase.spent and _can_draw(s, nation):
        reason = f"{nation}'s first point must go on a draw while its group has units."
        yield Refusal("6.1", reason, f"Order 'call {nation}'.", reading="first-point")


def _call(s: Situation, order: Order) -> None:
    (nation,) = order.keywords
    _need_point(s, nation)
    group = _open_group(s, nation)
    if not _can_draw(s, nation):
        why = "its units have nowhere to arrive" if s.group(group) else "it is empty"
        raise Refusal("6.1", f"Nothing can be drawn from the {group} group: {why}.")
    s.record(PointSpent(nation, group))


def _choice_objections(s: Situation) -> Objections:
    if month_of(s.state.turn.name) != "August":
        yield Refusal("6.1", f"{US_MARINES} can be chosen only in August.", reading="table-notes")
    if s.group("FEC"):
        yield Refusal("6.1.1", "The FEC group must be emptied first.", "Order 'call US'.", reading="table-notes")


def _can_choose(s: Situation) -> bool:
    return s.state.groups.get(US_MARINES) == "US" and bool(ports(s, US_MARINES))


def _choose(s: Situation, order: Order) -> None:
    _need_point(s, "US")
    if order.units != (US_MARINES,) or not _can_choose(s):
        raise Refusal("6.1", f"Only {US_MARINES} can be chosen, while it is in the US group and Pusan is SU's.")
    s.enforce(_choice_objections(s))
    s.record(PointSpent("US"))
    s.record(CalledUp(US_MARINES), Grounds(s, "table-notes").ruling("6.1", "choice"))


def _path_to_depot(s: Situation, unit: str) -> tuple[str, ...] | None:
    near = within_range(s.data, s.state.at[unit], cut_zones(s, s.seat), REFIT_RANGE, REFIT_RANGE_BY_ROAD)
    return next((near[source] for source in sources(s, s.seat) if source in near), None)


def _refit_objections(s: Situation, unit: str) -> Objections:
    yield from draw_objections(s, _payer(s.data, unit))
    if unit == NK_105:
        yield Refusal("6.1.2", f"{NK_105} can never be brought back to full strength.")
    if unit in s.state.phase.arrived:
        yield Refusal("6.1", f"{unit} entered the game in this phase, so it cannot be reinforced until the next.")
    if unit in FEC and s.is_division(unit) and any(s.is_division(other) for other in s.group("FEC")):
        yield Refusal("6.1.1", "No FEC division is completed until all three have been drawn.")
    if _path_to_depot(s, unit) is None:
        hint = f"It must be within {REFIT_RANGE} zones of one, or {REFIT_RANGE_BY_ROAD} by road."
        yield Refusal("6.1", f"{unit} is too far from a supply source, or cut off.", hint, reading="refit-range")


def _refit(s: Situation, order: Order) -> None:
    (unit,) = order.units
    s.locate(unit, "6.1")
    _need_point(s, _payer(s.data, unit))
    if not s.state.face(unit):
        raise Refusal("6.1", f"{unit} is not reduced.")
    s.enforce(_refit_objections(s, unit))
    grounds = Grounds(s, "refit-range")
    if path := _path_to_depot(s, unit):
        grounds.given("zones from a supply source", len(path) - 1, "6.1", [unit], path)
        grounds.cite_route(path)
    s.record(PointSpent(_payer(s.data, unit)))
    s.record(Refitted(unit), grounds.ruling("6.1", "refit"))


def _rebuild_objections(s: Situation, unit: str) -> Objections:
    yield from draw_objections(s, _payer(s.data, unit))
    if not can_return(s, unit):
        yield Refusal(
            "9.1" if s.unit(unit).is_intrinsic else "6.1.2",
            f"{unit} never returns once eliminated.",
            reading="nk-105" if unit == NK_105 else None,
        )


def _rebuild(s: Situation, order: Order) -> None:
    (unit,) = order.units
    if unit not in s.pieces_at(ELIMINATED, s.seat):
        raise Refusal("6.1", f"{unit} is not among {s.seat}'s eliminated pieces.")
    _need_point(s, _payer(s.data, unit))
    s.enforce(_rebuild_objections(s, unit))
    open_ports = ports(s, unit)
    if order.zones and unit != AIRBORNE:
        s.enforce(port_objections(s, unit, order.zones[0]))
    elif order.zones:
        raise Refusal("9.2", f"{unit} stands by off the map until it is dropped.", f"Order 'rebuild {unit}'.")
    elif len(open_ports) != 1:
        raise Refusal(arrival_rule(s, unit), f"Say where {unit} arrives.", f"Open: {s.places(open_ports) or 'none'}.")
    s.record(PointSpent(_payer(s.data, unit)))
    arrive(s, unit, (order.zones or open_ports)[0], "6.1", Grounds(s))


def spending_choices(s: Situation) -> Iterator[Choice]:
    funded = [nation for nation in NATIONS[s.seat] if s.state.phase.points[nation]]
    for nation in funded:
        if _can_draw(s, nation):
            yield Choice(f"call {nation}", f"Draw from the {_open_group(s, nation)} group")
    if "US" in funded and _can_choose(s) and allowed(_choice_objections(s)):
        yield Choice(f"choose {US_MARINES}", f"Take {US_MARINES} instead of a draw", (US_MARINES,))
    for zone, units in s.stacks(s.seat).items():
        for unit in units:
            if s.state.face(unit) and _payer(s.data, unit) in funded and allowed(_refit_objections(s, unit)):
                yield Choice(f"refit {unit}", f"Bring {unit} to full strength", (unit,), zone)
    for unit in s.pieces_at(ELIMINATED, s.seat):
        if _payer(s.data, unit) in funded and allowed(_rebuild_objections(s, unit)):
            for zone in ports(s, unit):
                if zone == POOL:
                    yield Choice(f"rebuild {unit}", f"Rebuild {unit}", (unit,), ELIMINATED)
                else:
                    label = f"Rebuild {unit} in {s.place(zone)}"
                    yield Choice(f"rebuild {unit} {zone}", label, (unit,), ELIMINATED, zone)


SPENDING: dict[str, Handler] = {"call": _call, "choose": _choose, "refit": _refit, "rebuild": _rebuild}
