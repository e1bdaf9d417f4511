"""8.2 and 8.3: the loser holds at the price of a loss, or withdraws."""

from collections.abc import Sequence
from functools import partial

from domain.errors import Refusal
from domain.games.coree1950.facts.combat import Held
from domain.games.coree1950.facts.movement import Retreated
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.administrative.initiative import enjoyed_by
from domain.games.coree1950.rules.combat.losses import eliminate, survives_a_loss, take_loss
from domain.games.coree1950.rules.movement.constraints import chinese_objections, closed_to_chinese
from domain.games.coree1950.rules.movement.zoc import NEUTRALISED, OPEN, OUTSIDE, exposure
from domain.games.coree1950.rules.occupation import occupy
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.steps import Ask, Due
from domain.games.coree1950.terms import NORTH_ZONE, SU, enemy_of
from domain.waiting import Choice, Decision

EXPOSURES = {OUTSIDE: "outside enemy ZoC", NEUTRALISED: "in a neutralised ZoC", OPEN: "in an enemy ZoC"}


def open_zones(s: Situation, piece: str, zone: str) -> list[str]:
    seat = s.unit(piece).seat
    closed = {*s.stacks(enemy_of(seat)), *closed_to_chinese(s, piece)}
    if s.unit(piece).is_hq:
        closed.update(zone for zone in s.hqs(enemy_of(seat)).values() if zone not in s.stacks(seat))
    return [beside for beside in s.neighbours(zone, seat) if beside not in closed]


def best_of(s: Situation, piece: str, zones: Sequence[str]) -> list[str]:
    """Those least under the enemy's ZoC, and of them the best ground. The North Zone is never worse than another."""
    safest = min((exposure(s, piece, zone) for zone in zones), default=OUTSIDE)
    safe = [zone for zone in zones if exposure(s, piece, zone) == safest]
    highest = max((s.data.zones[zone].terrain for zone in safe if zone != NORTH_ZONE), default=0)
    return [zone for zone in safe if zone == NORTH_ZONE or s.data.zones[zone].terrain == highest]


def retreat_choice(s: Situation, piece: str, zone: str) -> Choice:
    label = f"{piece} retreats to {s.place(zone)}"
    return Choice(f"retreat {piece} {zone}", label, (piece,), s.state.at[piece], zone, risky=True)


def withdraw(s: Situation, piece: str, path: Sequence[str], rule: str, grounds: Grounds) -> None:
    origin, zone = s.state.at[piece], path[-1]
    grounds.given("retreat", EXPOSURES[exposure(s, piece, zone)], "8.3", [piece], [zone])
    grounds.cite_path([origin, *path])
    if s.is_division(piece) and exposure(s, piece, zone) == OPEN:
        grounds.reading("self-cover")
    if zone == NORTH_ZONE:
        grounds.reading("north-zone")
    else:
        grounds.cite(f"zone {zone} terrain")
    s.record(Retreated(piece, origin, list(path)), grounds.ruling(rule, "retreat"))
    occupy(s, piece, path)


def _loser(s: Situation) -> tuple[str, str, str | None]:
    """The seat, zone and principal unit that the result falls on."""
    combat = s.combat
    if combat.result == "CA":
        return combat.seat, combat.origin, combat.lead
    return enemy_of(combat.seat), combat.target, combat.defender_lead


def retreat_due(s: Situation) -> Due:
    combat = s.combat
    seat, zone, lead = _loser(s)
    mobile = (unit for unit in s.units_in(zone, seat) if not s.unit(unit).is_intrinsic)
    units = sorted(mobile, key=lambda unit: not s.is_division(unit))
    if combat.result not in ("CA", "RE", "DE") or combat.held or not (units or combat.withdrawn):
        return None
    options = {piece: _destinations(s, piece) for piece in [*units, *s.hqs_in(zone, seat)]}
    if not options:
        return None
    may_hold = allowed(_hold_objections(s))
    # An HQ is trapped only with its units: once they have gone, it can follow them.
    if not may_hold and (trapped := [piece for piece in units or options if not options[piece]]):
        return partial(eliminate, s, trapped[0], "8.3", "it had nowhere to retreat")

    choices = [retreat_choice(s, piece, to) for piece, zones in options.items() for to in zones]
    no_choice = not choices if may_hold else all(len(zones) <= 1 for zones in options.values())
    if may_hold:
        choices.insert(0, Choice("hold", f"Hold {s.place(zone)}; {lead} takes a loss", (lead or "",), zone, risky=True))
    question = f"{'Hold at the price of a loss, or retreat' if may_hold else 'Retreat'} from {s.place(zone)}."
    # A record that says nothing of an HQ means that it went with its units.
    joined = {s.state.at[unit] for unit in combat.withdrawn}
    following = None if units else next((choice.order for choice in choices if choice.target in joined), None)
    decision = Decision(seat, "8.2", question, forced=choices[0].order if no_choice else None, default=following)
    return Ask(decision, lambda: choices, {"hold": _hold, "retreat": _retreat})


def _destinations(s: Situation, piece: str) -> list[str]:
    return best_of(s, piece, open_zones(s, piece, s.state.at[piece]))


def _in_perimeter(s: Situation) -> bool:
    seat, zone, _ = _loser(s)
    return seat == SU and s.combat.result == "RE" and zone in s.data.perimeter


def _hold_objections(s: Situation) -> Objections:
    combat = s.combat
    seat, zone, lead = _loser(s)
    if combat.result == "DE":
        yield Refusal("8.2", "After a DE the defenders take a loss and must retreat as well.")
    if combat.withdrawn:
        yield Refusal("8.2", "The retreat has begun, and every unit in the zone must follow.")
    if combat.result == "RE":
        if combat.kind == "landing":
            yield Refusal("9.5", "Against a landing, an RE forces the defenders to retreat.")
        if s.state.turn.name == "T0" and seat == SU:
            yield Refusal("10.1.3", "In turn T0 an RE forces SU to retreat.")
        if enjoyed_by(s, combat.seat).routs and not _in_perimeter(s):
            yield Refusal("5.1.2", f"At initiative {s.state.initiative} an RE forces {seat} to retreat.")
    if lead is None or s.state.at[lead] != zone:
        yield Refusal(
            "8.2",
            "No principal unit is left to take the loss, so the rest must retreat.",
            reading="intrinsic-role" if lead and s.unit(lead).is_intrinsic else None,
        )
    elif not survives_a_loss(s, lead) and not (_in_perimeter(s) and s.readings["last-step"] == "perimeter-stands"):
        yield Refusal("8.2", f"The loss would eliminate {lead}, so it must retreat.", reading="last-step")


def _hold(s: Situation, order: Order) -> None:
    s.enforce(_hold_objections(s))
    seat, zone, lead = _loser(s)
    grounds = Grounds(s)
    grounds.given("initiative", s.state.initiative, "5.1.2")
    if _in_perimeter(s):
        grounds.reading("perimeter")
        grounds.cite("perimeter")
        grounds.given("in the Pusan perimeter", True, "9.6", areas=[zone])
    pays = lead is not None and s.combat.result != "DE" and survives_a_loss(s, lead)
    if lead and s.state.face(lead):
        grounds.reading("last-step")
    s.record(Held(seat, zone), grounds.ruling("8.2", "hold"))
    if lead and pays:
        take_loss(s, lead, "holding its ground")


def _retreat(s: Situation, order: Order) -> None:
    (piece,), (to,) = order.units, order.zones
    seat, zone, _ = _loser(s)
    if piece not in s.pieces_at(zone, seat):
        hint = f"Those are {', '.join(s.pieces_at(zone, seat))}."
        raise Refusal("8.3", f"{piece} is not one of the pieces that must leave {s.place(zone)}.", hint)
    hint = f"It may retreat to: {s.places(_destinations(s, piece)) or 'nowhere'}."
    if s.unit(piece).is_intrinsic:
        raise Refusal("9.1", f"{piece} is an intrinsic unit, and never moves.")
    if to == NORTH_ZONE and seat == SU:
        raise Refusal("1.6", "The North Zone is closed to SU.", hint)
    s.enforce(chinese_objections(s, piece, to))
    if to not in open_zones(s, piece, zone):
        raise Refusal("8.3", f"{piece} cannot reach {s.place(to)}: a retreat is one zone, free of the enemy.", hint)
    s.enforce(_priority_objections(s, piece, to, hint))
    grounds = Grounds(s)
    if not s.combat.withdrawn and (compelled := next(_hold_objections(s), None)):
        grounds.given("must retreat", compelled.reason, compelled.rule, [piece])
        if compelled.reading:
            grounds.reading(compelled.reading)
    withdraw(s, piece, [to], "8.3", grounds)


def _priority_objections(s: Situation, piece: str, to: str, hint: str) -> Objections:
    best = _destinations(s, piece)
    if to not in best:
        worse = exposure(s, piece, to) > exposure(s, piece, best[0])
        why = f"is {EXPOSURES[exposure(s, piece, to)]}, and a safer zone is open" if worse else "is not the best ground"
        yield Refusal("8.3", f"{s.place(to)} {why}.", hint)
