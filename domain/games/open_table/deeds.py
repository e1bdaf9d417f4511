"""Works out what a step does to the pieces, as a reader would tell it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from domain.games.open_table.facts import Acted, Deed, Verb
from domain.view.surfaces import Change, Face, Spot, Tabletop


def with_deeds(step: Acted, before: Tabletop) -> Acted:
    """The step with its ``deeds``, ready to be stored. ``before`` is the table that it is about to change.

    Pieces that did the same thing from one point to one point are one deed. Sliding within a stack is none.
    """
    groups = defaultdict[tuple[Verb, Spot | None, Spot | None], list[str]](list)
    for verb, piece in _verbs(step.change, before):
        origin, target = _point(before.spots.get(piece)), _point(step.change.spots.get(piece))
        groups[verb, origin, target if verb in ("move", "place") else None].append(piece)

    def name(piece: str) -> str:
        face = before.faces.get(piece) or step.change.faces.get(piece)
        return face.name if face else ""

    deeds = [Deed(verb, pieces, list(map(name, pieces)), origin) for (verb, origin, _), pieces in groups.items()]
    return replace(step, deeds=deeds)


def _verbs(change: Change, before: Tabletop) -> Iterator[tuple[Verb, str]]:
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
