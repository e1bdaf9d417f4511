"""8.3: the winners may enter the zone that was abandoned."""

from collections.abc import Sequence
from itertools import combinations

from domain.errors import Refusal
from domain.games.coree1950.facts.combat import Advanced
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.movement import constraints
from domain.games.coree1950.rules.movement.stacking import MOST_UNITS, stacking_objections
from domain.games.coree1950.rules.occupation import occupy
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.steps import Due, pick_one
from domain.games.coree1950.terms import enemy_of
from domain.rulings import Ruling
from domain.waiting import Choice

LARGEST_ADVANCE = MOST_UNITS + 1  # The airborne regiment takes no room (7.6).


def _winners(s: Situation) -> tuple[str, str, str, list[str]]:
    """Their seat, their zone, the zone that they won, and those of them that were engaged and can move."""
    combat = s.combat
    seat, origin, zone, engaged = combat.seat, combat.origin, combat.target, combat.attackers
    if combat.result == "CA":
        seat, origin, zone, engaged = enemy_of(seat), zone, origin, combat.defenders
    return (
        seat,
        origin,
        zone,
        [unit for unit in engaged if s.state.at[unit] == origin and not s.unit(unit).is_intrinsic],
    )


def advance_due(s: Situation) -> Due:
    combat = s.combat
    if combat.advanced is not None or combat.result not in ("CA", "RE", "DE"):
        return None
    seat, origin, zone, winners = _winners(s)
    # Those that held their ground may since have failed a quality test, which empties the zone too.
    if s.units_in(zone, enemy_of(seat)):
        return None
    parties = (party for size in range(LARGEST_ADVANCE, 0, -1) for party in combinations(winners, size))
    choices = [
        Choice(f"advance {' '.join(party)}", f"Advance {', '.join(party)}", party, origin, zone)
        for party in parties
        if allowed(_objections(s, party, zone))
    ]
    choices.append(Choice("advance none", "Stay in place"))
    return pick_one(seat, "8.3", f"Which units advance into {s.place(zone)}?", choices, advance=_advance)


def _objections(s: Situation, units: Sequence[str], zone: str) -> Objections:
    yield from stacking_objections(s, zone, units)
    yield from constraints.garrison_objections(s, units, zone)
    for unit in units:
        yield from constraints.chinese_objections(s, unit, zone)
        yield from constraints.engagement_objections(s, unit, zone)


def _advance(s: Situation, order: Order) -> None:
    _, origin, zone, winners = _winners(s)
    for unit in order.units:
        if s.unit(unit).is_hq:
            raise Refusal("7.5", f"{unit} is an HQ, and HQs do not advance after combat.")
        if unit not in winners:
            hint = f"Those that may: {', '.join(winners) or 'none'}."
            raise Refusal("8.3", f"{unit} cannot advance: only the mobile units that won this combat do.", hint)
    if order.units:
        s.enforce(_objections(s, order.units, zone))
    s.record(Advanced(list(order.units), origin, zone), Ruling("8.3", "advance") if order.units else None)
    for unit in order.units:
        occupy(s, unit, [zone])
