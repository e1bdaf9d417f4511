"""What the players did to their counters on the owner's map, as a report tells it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from domain.prose import listed
from domain.tableside import facts
from domain.view.story import NOTABLE, ROUTINE, Happening

NAMED = 4
"""The most counters of one side that a turn's account names for one sort of deed, short of a full report."""
WEIGHTS = {"place": ROUTINE, "restore": ROUTINE, "move": ROUTINE, "remove": NOTABLE}
"""Any other deed is a detail."""
_PAST = {
    "place": ("deployed", "at"),
    "restore": ("brought back", "at"),
    "move": ("moved", "to"),
    "remove": ("removed", "from"),
    "flip": ("flipped", "at"),
    "mark": ("changed the marks on", "at"),
    "rotate": ("turned", "at"),
}


@dataclass(frozen=True, slots=True)
class Handled:
    event: Happening
    piece: str
    name: str
    place: str
    """Where the deed left it, or for a removal where it had been. A map with no grid has no names for places."""


def by_side(turn: Sequence[Happening]) -> dict[tuple[str, str], list[Handled]]:
    """By owner and verb, each counter once, as the last such deed of the turn left it."""
    found = defaultdict[tuple[str, str], dict[str, Handled]](dict)
    for one in turn:
        if not isinstance(one.fact, facts.Handled):
            continue
        step = one.fact.step
        for deed in step.deeds:
            for piece, name in zip(deed.pieces, deed.names, strict=True):
                spot = step.change.spots.get(piece, deed.origin)
                place = spot.place_name() if spot else ""
                found[deed.owner or step.player, deed.verb][piece] = Handled(one, piece, name or "a counter", place)
    return {key: list(pieces.values()) for key, pieces in found.items()}


def words(verb: str, handled: Sequence[Handled]) -> str:
    """Such as ``moved Eighth Army to 0713 and X Corps to 1310``."""
    did, link = _PAST.get(verb, ("changed", "at"))
    places = dict.fromkeys(one.place for one in handled)
    groups = ((listed(one.name for one in handled if one.place == place), place) for place in places)
    return f"{did} {listed(f'{names} {link} {place}' if place else names for names, place in groups)}"
