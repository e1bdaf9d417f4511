"""7.6: a zone that is over its limit when a phase ends sheds the surplus."""

from collections.abc import Collection
from functools import partial

from domain.errors import Refusal
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.combat.losses import eliminate
from domain.games.coree1950.rules.combat.retreat import best_of, open_zones, retreat_choice, withdraw
from domain.games.coree1950.rules.movement.paths import Paths, spread
from domain.games.coree1950.rules.movement.stacking import excess, has_room
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Due, pick_one
from domain.games.coree1950.terms import NORTH_ZONE, enemy_of
from domain.waiting import Choice


def surplus_due(s: Situation, spared: Collection[str] = ()) -> Due:
    for seat in (s.seat, enemy_of(s.seat)):
        for zone, units in s.stacks(seat).items():
            if zone != NORTH_ZONE and zone not in spared and (over := excess(s, units)):
                return _shed(s, seat, zone, [unit for unit in over if unit in s.state.phase.retreated] or over)
    return None


def _shed(s: Situation, seat: str, zone: str, surplus: list[str]) -> Due:
    ways_out = {unit: _ways_out(s, unit) for unit in surplus}
    choices = [retreat_choice(s, unit, to) for unit, paths in ways_out.items() for to in paths]
    if choices:
        question = f"{s.place(zone)} is over its stacking limit. Which unit leaves, and for where?"
        return pick_one(seat, "7.6", question, choices, retreat=partial(_leave, ways_out))
    choices = [Choice(f"disband {unit}", f"Lose {unit}", (unit,), zone, risky=True) for unit in surplus]
    question = f"{s.place(zone)} is over its stacking limit, with no way out. Which unit is lost?"
    return pick_one(seat, "7.6", question, choices, disband=partial(_disband, surplus))


def _ways_out(s: Situation, unit: str) -> Paths:
    """The best of the nearest zones with room, passing through full ones as often as it takes."""
    origin = s.state.at[unit]
    roomy = {zone for zone in s.data.neighbours if zone != origin and has_room(s, zone, [unit])}
    paths = spread([origin], partial(open_zones, s, unit), halting=roomy)
    nearest = min((len(path) for zone, path in paths.items() if zone in roomy), default=0)
    zones = [zone for zone, path in paths.items() if zone in roomy and len(path) == nearest]
    return {zone: paths[zone] for zone in best_of(s, unit, zones)}


def _leave(ways_out: dict[str, Paths], s: Situation, order: Order) -> None:
    (unit,), (to,) = order.units, order.zones
    if to not in ways_out.get(unit, ()):
        hint = "; ".join(f"{other} to {s.places(paths)}" for other, paths in ways_out.items() if paths)
        raise Refusal("7.6", f"{unit} to {s.place(to)} does not settle the surplus.", f"Open: {hint}.")
    withdraw(s, unit, ways_out[unit][to][1:], "7.6", Grounds(s, "surplus"))


def _disband(surplus: list[str], s: Situation, order: Order) -> None:
    if order.units[0] not in surplus:
        raise Refusal("7.6", f"{order.units[0]} is not in surplus.", f"Choose {' or '.join(surplus)}.")
    eliminate(s, order.units[0], "7.6", "it was in surplus, with no way out")
