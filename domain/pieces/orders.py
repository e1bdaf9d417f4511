"""The orders that handle free pieces. Each reads its own words, and does its work on a ``Handling``."""

import re
from collections.abc import Callable
from dataclasses import replace

from domain.errors import Refusal
from domain.pieces.handling import NEUTRAL, Handling, plain_face
from domain.pieces.notation import RULE, first_fit, items, key, miswritten, new_name, splits, unquote
from domain.spelling import spelt_as
from domain.view.surfaces import Face, Spot

VERBS = {
    "place": "place PIECE at PLACE [for SIDE]",
    "move": "move PIECES to PLACE",
    "remove": "remove PIECES",
    "restore": "restore PIECES [at PLACE]",
    "flip": "flip PIECES",
    "rotate": "rotate PIECES by DEGREES",
    "mark": "mark PIECES as MARK",
    "unmark": "unmark PIECES [as MARK]",
}
MOST_PIECES, MOST_MARKS = 20_000, 12
FLIPPED = "flipped"
"""The mark that stands for the back of a piece with one face."""


def handle(handling: Handling, side: str, order: str) -> None:
    """Carry out an order that begins with one of ``VERBS``. A new piece is ``side``'s. Raises ``Refusal``."""
    verb, _, words = order.partition(" ")
    if not words:
        raise miswritten(VERBS[verb])
    if verb == "place":
        _place(handling, side, words)
    else:
        _HANDLERS[verb](handling, words)


def flipped(face: Face) -> Face:
    """The next face, with this one's marks and angle."""
    if not face.others:
        others = [mark for mark in face.marks if mark != FLIPPED]
        return replace(face, marks=others if FLIPPED in face.marks else [*others, FLIPPED])
    following, *rest = face.others
    under = replace(face, marks=(), angle=0, others=())
    return replace(following, marks=face.marks, angle=face.angle, others=[*rest, under])


def _place(handling: Handling, side: str, words: str) -> None:
    for before, named in splits(words, "for")[:1]:
        if owner := spelt_as(unquote(named), handling.colours):
            words, side = before, owner
    readings = splits(words, "at")
    if not readings:
        raise miswritten(VERBS["place"])
    # "Men at Arms at Seoul" is cut where that gives a known piece, or else a known place.
    what, where = max(readings, key=lambda cut: (bool(handling.called(unquote(cut[0]))), handling.places.knows(cut[1])))
    state, spot, name = handling.pieces, handling.places.find(where), unquote(what)
    known = handling.called(name)
    if waiting := [
        one for one in known if one not in state.removed and state.tabletop.spots[one].surface == state.tray
    ]:
        handling.move(waiting[0], spot, "place")
    elif removed := [piece for piece in known if piece in state.removed]:
        handling.add(removed[0], state.removed[removed[0]].face, spot, "restore")
    elif known:
        raise Refusal(RULE, f"{name} is on the table already.", "Move it, or give the new piece another name.")
    elif len(state.tabletop.spots) + len(state.removed) >= MOST_PIECES:
        raise Refusal(RULE, f"The table has {MOST_PIECES:,} pieces already.", "Restore one that has been removed.")
    elif name == what and len(items(what)) > 1:
        raise Refusal(RULE, "'place' takes one piece.", "Put a name that has a comma in double quotes.")
    else:
        name = new_name(what, "a piece")
        handling.add(name, plain_face(name, handling.colours.get(side, NEUTRAL)), spot, owner=side)


def _move(handling: Handling, words: str) -> None:
    def read(what: str, where: str) -> tuple[list[str], Spot]:
        return handling.find(what), handling.places.find(where)

    for leg in items(words, ";") or [words]:
        pieces, spot = first_fit(splits(leg, "to"), read, VERBS["move"])
        for piece in pieces:
            origin = handling.pieces.tabletop.spots[piece].surface
            handling.move(piece, spot, "place" if origin == handling.pieces.tray != spot.surface else "move")


def _remove(handling: Handling, words: str) -> None:
    for piece in handling.find(words):
        handling.remove(piece)


def _restore(handling: Handling, words: str) -> None:
    def read(what: str, where: str) -> tuple[list[str], Spot | None]:
        return handling.find(what, removed=True), handling.places.find(where) if where else None

    pieces, spot = first_fit([*splits(words, "at"), (words, "")], read, VERBS["restore"])
    for piece in pieces:
        was = handling.pieces.removed[piece]
        handling.add(piece, was.face, spot or was.spot, "restore")


def _flip(handling: Handling, words: str) -> None:
    for piece in handling.find(words):
        handling.show(piece, flipped(handling.pieces.tabletop.faces[piece]), "flip")


def _rotate(handling: Handling, words: str) -> None:
    what, by = next(iter(splits(words, "by")), ("", ""))
    if not (degrees := re.fullmatch(r"([+-]?[0-9]{1,3})(?:°| degrees)?", by)):
        raise miswritten(VERBS["rotate"])
    for piece in handling.find(what):
        face = handling.pieces.tabletop.faces[piece]
        handling.show(piece, replace(face, angle=(face.angle + float(degrees[1])) % 360), "rotate")


def _mark(handling: Handling, words: str) -> None:
    pieces, mark = first_fit(splits(words, "as"), lambda what, mark: (handling.find(what), mark), VERBS["mark"])
    mark = new_name(mark, "a mark")
    for piece in pieces:
        face = handling.pieces.tabletop.faces[piece]
        marks = [*_without(face, mark), mark]
        if len(marks) > MOST_MARKS:
            raise Refusal(RULE, f"{face.name} has {MOST_MARKS} marks already.", "Take one off with 'unmark'.")
        handling.show(piece, replace(face, marks=marks), "mark")


def _unmark(handling: Handling, words: str) -> None:
    readings = [*splits(words, "as"), (words, "")]
    pieces, mark = first_fit(readings, lambda what, mark: (handling.find(what), unquote(mark)), VERBS["unmark"])
    faces = {piece: handling.pieces.tabletop.faces[piece] for piece in pieces}
    for piece, face in faces.items():
        if len(kept := _without(face, mark) if mark else []) < len(face.marks):
            handling.show(piece, replace(face, marks=kept), "mark")
    if not handling.done:
        marks = ", ".join(dict.fromkeys(one for face in faces.values() for one in face.marks))
        raise Refusal(RULE, "There is no such mark to take off.", marks and f"The marks are: {marks}.")


def _without(face: Face, mark: str) -> list[str]:
    return [one for one in face.marks if key(one) != key(mark)]


_HANDLERS: dict[str, Callable[[Handling, str], None]] = {
    "move": _move,
    "remove": _remove,
    "restore": _restore,
    "flip": _flip,
    "rotate": _rotate,
    "mark": _mark,
    "unmark": _unmark,
}
