"""10.2.1: the pieces that scenario 2 leaves the players to place."""

from functools import partial

from domain.errors import Refusal
from domain.games.coree1950.facts.forces import Arrived
from domain.games.coree1950.facts.turn import TurnBegan
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.movement.stacking import has_room
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Due, pick_one
from domain.games.coree1950.terms import NO, SEATS, SU
from domain.rulings import Ruling
from domain.waiting import Choice

NK_FRONT = ("77", "78", "79", "80", "84", "85", "93")


def deployment_due(s: Situation) -> Due:
    for seat in SEATS:
        if pieces := [piece for piece in s.group("deploy") if s.unit(piece).seat == seat]:
            choices = [
                Choice(f"place {piece} {zone}", f"{piece} in {s.place(zone)}", (piece,), None, zone)
                for piece in pieces
                for zone in _zones_for(s, piece)
            ]
            return pick_one(seat, "10.2.1", f"Place {', '.join(pieces)}.", choices, place=partial(_place, pieces))
    return partial(s.record, TurnBegan(s.state.turn.name))


def _zones_for(s: Situation, piece: str) -> list[str]:
    if s.unit(piece).seat == NO:
        return [zone for zone in NK_FRONT if has_room(s, zone, [piece])]
    return [zone for zone, units in s.stacks(SU).items() if any(s.unit(unit).nation == "US" for unit in units)]


def _place(pieces: list[str], s: Situation, order: Order) -> None:
    (piece,), (zone,) = order.units, order.zones
    if piece not in pieces:
        raise Refusal("10.2.1", f"{piece} is not waiting to be placed.", f"These are: {', '.join(pieces)}.")
    if zone not in _zones_for(s, piece):
        hint = f"It may begin in {s.places(_zones_for(s, piece))}."
        raise Refusal("10.2.1", f"{piece} cannot begin in {s.place(zone)}.", hint)
    s.record(Arrived(piece, zone, reduced=bool(s.state.face(piece))), Ruling("10.2.1", "deployment"))
