"""Works out what a step does to the pieces, as a reader would tell it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from domain.pieces import Handling, Verb
from domain.table.facts import Acted, Deed, Ordered
from domain.view.surfaces import Change, Face, Spot, Tabletop

_CARRYING = ("move", "place", "restore", "play", "discard")


def with_deeds(step: Acted, before: Tabletop) -> Acted:
    """The step with its ``deeds``, ready to be stored. ``before`` is the table that it is about to change."""
    return replace(step, deeds=_grouped(_verbs(step.change, before), step.change, before, {}))


def ordered(handling: Handling, seat: str) -> Ordered:
    """The fact of what a seat has done to the pieces."""
    state, change = handling.pieces, handling.change()
    owners = {piece: handling.owners.get(piece) or state.owners.get(piece, "") for piece in handling.done}
    others = {piece: owner for piece, owner in owners.items() if owner != seat}
    deeds = _grouped(((verb, piece) for piece, verb in handling.done.items()), change, state.tabletop, others)
    return Ordered(player=seat, change=change, owners=handling.owners, deeds=deeds)


def _grouped(
    done: Iterable[tuple[Verb, str]], change: Change, before: Tabletop, owners: Mapping[str, str]
) -> list[Deed]:
    """Pieces of one owner that did the same thing from one point to one point are one deed."""
    groups = defaultdict[tuple[Verb, Spot | None, Spot | None, str], list[str]](list)
    for verb, piece in done:
        origin, target = _point(before.spots.get(piece)), _point(change.spots.get(piece))
        groups[verb, origin, target if verb in _CARRYING else None, owners.get(piece, "")].append(piece)

    def name(piece: str) -> str:
        face = before.faces.get(piece) or change.faces.get(piece)
        return face.name if face else ""

    return [Deed(verb, some, list(map(name, some)), origin, owner) for (verb, origin, _, owner), some in groups.items()]


def _verbs(change: Change, before: Tabletop) -> Iterator[tuple[Verb, str]]:
    """Sliding within a stack is no deed."""
    for piece, spot in change.spots.items():
        if (was := before.spots.get(piece)) is None:
            yield "place", piece
        elif (was.surface, was.x, was.y) != (spot.surface, spot.x, spot.y):
            yield "move", piece
    for piece, face in change.faces.items():
        if piece in before.spots and (verb := _changed(before.faces.get(piece, face), face)):
            yield verb, piece
    for piece in change.removed:
        if piece in before.spots and piece not in change.spots:
            yield "remove", piece


def _changed(was: Face, now: Face) -> Verb | None:
    """The greatest difference that a reader could see, if there is any."""
    if was.masked != now.masked:
        return "mask" if now.masked else "unmask"
    if was.name != now.name:
        return "rename"
    if list(was.marks) != list(now.marks):
        return "mark"
    if was.angle != now.angle:
        return "rotate"
    return "change" if list(was.images) != list(now.images) else None


def _point(spot: Spot | None) -> Spot | None:
    """A spot without its place in a stack."""
    return spot and Spot(spot.surface, spot.x, spot.y, spot.at, in_deck=spot.in_deck)
