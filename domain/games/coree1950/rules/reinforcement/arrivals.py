"""6.1.1 and 6.1.2: where and how a reinforcement enters the game."""

from domain.errors import Refusal
from domain.games.coree1950.facts.forces import Arrived, Renamed
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.administrative.initiative import shift_initiative
from domain.games.coree1950.rules.movement.stacking import stacking_objections
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.terms import (
    AIRBORNE,
    ELIMINATED,
    NO,
    NORTH_ZONE,
    POOL,
    PUSAN,
    PYONGYANG,
    SECOND_NAMES,
    SEOUL,
    WONSAN,
)

PORTS = {"SK": (PUSAN, SEOUL), "US": (PUSAN,), "UN": (PUSAN,), "NK": (PYONGYANG, WONSAN, NORTH_ZONE)}


def arrival_rule(s: Situation, unit: str) -> str:
    return "6.1.2" if s.unit(unit).seat == NO else "6.1.1"


def ports(s: Situation, unit: str) -> list[str]:
    """Where the unit could arrive now. The airborne regiment waits in the pool instead (9.2)."""
    if unit == AIRBORNE:
        return [POOL]
    return [zone for zone in PORTS.get(s.unit(unit).nation, ()) if allowed(port_objections(s, unit, zone))]


def port_objections(s: Situation, unit: str, zone: str) -> Objections:
    nation, seat = s.unit(unit).nation, s.unit(unit).seat
    if zone not in PORTS[nation]:
        yield Refusal(arrival_rule(s, unit), f"{nation} units arrive only in {s.places(PORTS[nation])}.")
    if zone != NORTH_ZONE and not s.controls(seat, zone):
        yield Refusal(arrival_rule(s, unit), f"{seat} does not control {s.place(zone)}.")
    if zone != PUSAN:
        yield from stacking_objections(s, zone, [unit])


def can_return(s: Situation, unit: str) -> bool:
    """Intrinsic units (9.1) and NO's armour (6.1.2, 10.3.2) are lost for good."""
    counter = s.unit(unit)
    return not counter.is_intrinsic and not (counter.seat == NO and counter.type in ("armour", "mechanised"))


def arrive(s: Situation, unit: str, zone: str, rule: str, grounds: Grounds) -> None:
    counter, returning = s.unit(unit), s.state.at[unit] == ELIMINATED
    if returning and unit in SECOND_NAMES and SECOND_NAMES[unit] not in s.state.at:
        s.record(Renamed(unit, SECOND_NAMES[unit]), Grounds(s).ruling("2.2", "renaming"))
        unit = SECOND_NAMES[unit]
    if s.state.face(unit) and s.state.phase.name != "deployment":
        grounds.cite(f"incomplete {unit}")
    reduced = not counter.is_hq and (returning or bool(s.state.face(unit)))
    fatigued = not counter.is_hq and counter.nation in ("US", "UN") and zone != POOL
    s.record(Arrived(unit, zone, reduced, fatigued), grounds.ruling(rule, "arrival"))
    if counter.nation == "CH" and counter.is_hq:
        shift_initiative(s, 1, f"{unit} entered the game", [unit])
