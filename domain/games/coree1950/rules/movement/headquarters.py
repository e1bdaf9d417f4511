"""7.5: an HQ gets out of the enemy's way."""

from collections.abc import Sequence
from functools import partial

from domain.errors import Refusal
from domain.games.coree1950.facts.movement import Displaced, Flushed
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.movement.constraints import closed_to_chinese
from domain.games.coree1950.rules.movement.paths import Paths, spread
from domain.games.coree1950.rules.movement.zoc import OPEN, enemy_zoc, exposure
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Due, pick_one
from domain.games.coree1950.terms import NORTH_ZONE, SEATS, enemy_of
from domain.waiting import Choice


def is_unsafe(s: Situation, hq: str, zone: str) -> bool:
    return exposure(s, hq, zone) == OPEN or zone in s.stacks(enemy_of(s.unit(hq).seat))


def flush_along(s: Situation, unit: str, path: Sequence[str]) -> None:
    """An HQ leaves as soon as it is threatened, so a unit that only passes by drives it off too."""
    if s.unit(unit).is_hq:
        return
    enemy = enemy_of(s.unit(unit).seat)
    swept = set(path)
    if s.is_division(unit):
        swept.update(beside for zone in path if zone != NORTH_ZONE for beside in s.data.neighbours[zone])
    for hq, zone in list(s.hqs(enemy).items()):
        guarded = any(s.is_division(other) for other in s.units_in(zone, enemy))
        if zone in swept and not guarded and not is_unsafe(s, hq, zone):
            s.record(Flushed(hq, unit))


def displacement_due(s: Situation) -> Due:
    for seat in SEATS:
        held = s.stacks(enemy_of(seat)).keys()
        for hq, zone in s.hqs(seat).items():
            # This is asked after every fact, and most HQs are far enough back to need no ZoC worked out.
            at_the_front = zone in held or not held.isdisjoint(s.data.neighbours[zone])
            if (hq in s.state.flushed or (at_the_front and is_unsafe(s, hq, zone))) and (refuges := _refuges(s, hq)):
                choices = [Choice(f"displace {hq} {to}", f"{hq} to {s.place(to)}", (hq,), zone, to) for to in refuges]
                question = f"{hq} must leave {s.place(zone)}. Where does it go?"
                return pick_one(seat, "7.5", question, choices, displace=partial(_displace, hq, refuges))
    return None


def _refuges(s: Situation, hq: str) -> Paths:
    seat, origin = s.unit(hq).seat, s.state.at[hq]
    taken = {origin, *s.hqs(enemy_of(seat)).values(), *closed_to_chinese(s, hq)}
    paths = spread([origin], partial(s.neighbours, seat=seat), halting=[NORTH_ZONE])
    safe = {zone: path for zone, path in paths.items() if zone not in taken and not is_unsafe(s, hq, zone)}
    nearest = min(map(len, safe.values()), default=0)
    return {zone: path for zone, path in safe.items() if len(path) == nearest}


def _displace(hq: str, refuges: Paths, s: Situation, order: Order) -> None:
    if order.units != (hq,) or order.zones[0] not in refuges:
        raise Refusal("7.5", f"{hq} must go to the nearest safe zone.", f"That is one of: {s.places(refuges)}.")
    path, seat = refuges[order.zones[0]], s.unit(hq).seat
    grounds = Grounds(s, "hq-refuge")
    if intruders := s.units_in(path[0], enemy_of(seat)):
        grounds.reading("lone-hq")
    grounds.given("threatened", True, "7.5", [hq, *(intruders or enemy_zoc(s, seat).get(path[0], ()))], path[:1])
    grounds.cite_path(path)
    s.record(Displaced(hq, path[0], path[1:]), grounds.ruling("7.5", "displacement"))
