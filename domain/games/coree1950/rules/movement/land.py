"""7: movement by land, with the North Zone (9.3)."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from domain.errors import Refusal
from domain.games.coree1950.facts.movement import Moved
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.combat.fatigue import tire
from domain.games.coree1950.rules.movement import constraints
from domain.games.coree1950.rules.movement.headquarters import flush_along
from domain.games.coree1950.rules.movement.paths import Paths, spread
from domain.games.coree1950.rules.movement.stacking import excess, has_room, stacking_objections
from domain.games.coree1950.rules.movement.supply import is_isolated, judge_isolation
from domain.games.coree1950.rules.movement.zoc import OPEN, enemy_zoc, exposure
from domain.games.coree1950.rules.occupation import occupy
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.terms import NORTH_ZONE, PUSAN, SU, enemy_of
from domain.waiting import Choice

CROSS_COUNTRY = 2  # 7.4


def move(s: Situation, order: Order) -> None:
    (unit,), path = order.units, order.zones
    origin = s.locate(unit, "7")
    for here, there in pairwise((origin, *path)):
        if there not in s.neighbours(here, s.seat):
            rule = "7" if NORTH_ZONE not in (here, there) else "1.6" if s.seat == SU else "9.3"
            hint = f"From there {unit} can enter {s.places(s.neighbours(here, s.seat))}."
            raise Refusal(rule, f"{s.place(there)} is not next to {s.place(here)} for {s.seat}.", hint)
    s.enforce(_objections(s, unit, path))

    grounds, strain = Grounds(s), Grounds(s)
    grounds.cite_path((origin, *path))
    if len(path) > CROSS_COUNTRY:
        judge_isolation(s, unit, grounds)
        grounds.cite_path((origin, *path), "road")
    for zone in path[:-1]:
        if not has_room(s, zone, [unit]):
            grounds.given("crossed a full zone", True, "7.6", s.units_in(zone, s.seat), [zone])
            grounds.cite(f"zone {zone} terrain")
    rule, fatigues = _strain(s, unit, path[0], strain)
    s.record(Moved(unit, origin, path), grounds.ruling("7.3" if _is_tactical(s) else "7.4", "move"))
    occupy(s, unit, path)
    flush_along(s, unit, path)
    if fatigues:
        tire(s, [unit] * fatigues, strain.ruling(rule, "infiltration", unit=unit, fatigues=fatigues))


def _infiltrates(s: Situation, unit: str, first: str) -> bool:
    origin, zoc = s.state.at[unit], enemy_zoc(s, s.seat)
    return first in zoc and (origin in zoc or origin == NORTH_ZONE) and not s.unit(unit).is_hq


def _strain(s: Situation, unit: str, first: str, grounds: Grounds) -> tuple[str, int]:
    """The fatigue of an infiltration: one for each of its two zones in which no other division covers the unit."""
    origin, zoc = s.state.at[unit], enemy_zoc(s, s.seat)
    if not _infiltrates(s, unit, first):
        return "7.1", 0
    grounds.reading("self-cover")
    for zone in filter(zoc.__contains__, (origin, first)):
        grounds.given("neutralised", exposure(s, unit, zone) != OPEN, "7.1", zoc[zone], [zone])
    return "9.3" if origin == NORTH_ZONE else "7.1", sum(exposure(s, unit, zone) == OPEN for zone in (origin, first))


def _is_tactical(s: Situation) -> bool:
    return s.state.phase.name == "tactical"


def _objections(s: Situation, unit: str, path: Sequence[str]) -> Objections:
    yield from _mover_objections(s, unit)
    yield from _length_objections(s, unit, path)
    yield from _first_step_objections(s, unit, path[0])
    for zone in path:
        yield from _entry_objections(s, unit, zone)
    for zone in path[:-1]:
        yield from _passage_objections(s, unit, zone)
    yield from _arrival_objections(s, unit, path[-1])


def _mover_objections(s: Situation, unit: str) -> Objections:
    yield from constraints.immobile_objections(s, unit)
    if unit in s.state.phase.moved:
        yield Refusal("7", f"{unit} has already moved in this phase.", "Give its whole path in one order.")


def _length_objections(s: Situation, unit: str, path: Sequence[str]) -> Objections:
    if len(path) > 1 and _is_tactical(s):
        yield Refusal("7.3", f"A tactical move is one zone, and this is {len(path)}.")
    elif len(path) > 1 and unit in s.state.turn.landed:
        yield Refusal("9.5", f"{unit} landed this turn, so its operational move is one zone.")
    elif len(path) > CROSS_COUNTRY:
        hint = f"It may move {CROSS_COUNTRY} zones."
        if is_isolated(s, unit):
            yield Refusal("7.4", f"{unit} is isolated (7.2), so it cannot make a long move by road.", hint)
        for here, there in pairwise((s.state.at[unit], *path)):
            if there not in s.data.roads[here]:
                yield Refusal("7.4", f"No road runs from {s.place(here)} to {s.place(there)}.", f"{hint[:-1]} off it.")


def _first_step_objections(s: Situation, unit: str, zone: str) -> Objections:
    yield from constraints.engagement_objections(s, unit, zone)
    if s.state.at[unit] == NORTH_ZONE:
        if unit in s.state.turn.crossed_frontier:
            yield Refusal("9.3", f"{unit} entered the North Zone this turn, and cannot come back until the next.")
        if s.unit(unit).nation == "NK" and zone in enemy_zoc(s, s.seat):
            reason = f"{unit} cannot come from the North Zone into {s.place(zone)}, which is in an enemy ZoC."
            yield Refusal("9.3", reason, "Only Chinese units may.")


def _entry_objections(s: Situation, unit: str, zone: str) -> Objections:
    if enemies := s.units_in(zone, enemy_of(s.seat)):
        yield Refusal("7", f"{s.place(zone)} holds the enemy ({', '.join(enemies)}).", "Attack it, or go round.")
    if s.unit(unit).is_hq:
        if exposure(s, unit, zone) == OPEN:
            yield Refusal("7.5", f"{unit} may not enter the enemy ZoC in {s.place(zone)}.", "Send a division first.")
        if s.hqs_in(zone, enemy_of(s.seat)):
            yield Refusal(
                "7", f"{s.place(zone)} holds an enemy HQ.", "Only a combat unit drives it off.", reading="lone-hq"
            )
    if zone == NORTH_ZONE and (unit in s.state.turn.crossed_frontier or s.state.at[unit] == NORTH_ZONE):
        yield Refusal("9.3", f"{unit} left the North Zone this turn, and cannot go back until the next.")
    yield from constraints.chinese_objections(s, unit, zone)


def _passage_objections(s: Situation, unit: str, zone: str) -> Objections:
    if exerting := enemy_zoc(s, s.seat).get(zone):
        reason = f"{unit} must stop in {s.place(zone)}, in the ZoC of {', '.join(exerting)}."
        yield Refusal("7.1", reason, "End the path there.", reading="zoc-stop")
    if zone == NORTH_ZONE:
        yield Refusal("9.3", f"{unit} cannot enter the North Zone and leave it in one turn.")
    elif s.data.zones[zone].terrain > 1 and not has_room(s, zone, [unit]):
        yield Refusal("7.6", f"{s.place(zone)} is full.", "A full zone can be crossed only if its terrain value is 1.")


def _arrival_objections(s: Situation, unit: str, zone: str) -> Objections:
    yield from stacking_objections(s, zone, [unit])
    yield from constraints.garrison_objections(s, [unit], zone)


class _Where:
    """The zones that some objection applies to, as a container that ``spread`` can ask about."""

    def __init__(self, objections: "partial[Objections]") -> None:
        self._objections = objections

    def __contains__(self, zone: object) -> bool:
        return not allowed(self._objections(zone))


def destinations(s: Situation, unit: str) -> Paths:
    """A shortest legal path, start included, to each zone that the piece can reach."""
    if not allowed(_mover_objections(s, unit)):
        return {}
    origin = s.state.at[unit]

    def onward(zone: str, by_road: bool) -> Sequence[str]:
        zones = s.data.roads[zone] if by_road else s.neighbours(zone, s.seat)
        return [z for z in zones if allowed(_first_step_objections(s, unit, z))] if zone == origin else zones

    search = partial(
        spread,
        [origin],
        barred=_Where(partial(_entry_objections, s, unit)),
        halting=_Where(partial(_passage_objections, s, unit)),
    )
    short = _is_tactical(s) or unit in s.state.turn.landed
    paths = search(partial(onward, by_road=False), reach=1 if short else CROSS_COUNTRY)
    if not short and not is_isolated(s, unit):
        paths = search(partial(onward, by_road=True)) | paths
    return {
        zone: path for zone, path in paths.items() if zone != origin and allowed(_arrival_objections(s, unit, zone))
    }


def move_choices(s: Situation) -> Iterator[Choice]:
    for unit in sorted([*(unit for stack in s.stacks(s.seat).values() for unit in stack), *s.hqs(s.seat)]):
        for zone, path in destinations(s, unit).items():
            order, label = f"move {unit} {' '.join(path[1:])}", f"{unit} to {s.place(zone)}"
            tiring = _infiltrates(s, unit, path[1]) and _strain(s, unit, path[1], Grounds(s))[1] > 0
            yield Choice(order, label, (unit,), path[0], zone, risky=tiring)


def pusan_objections(s: Situation) -> Objections:
    """Pusan may be overstacked only while reinforcements arrive (6.1.1)."""
    if s.seat == SU and (mobile := [unit for unit in excess(s, s.units_in(PUSAN, SU)) if destinations(s, unit)]):
        hint = f"Move one of {', '.join(mobile)} out first."
        yield Refusal("7.6", "Pusan is still over its stacking limit.", hint, reading="pusan-overstack")
