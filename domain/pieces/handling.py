"""Gathers what one order does to the pieces into one ``Change``, without copying or altering the state."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Literal

from domain.errors import Refusal, did_you_mean
from domain.pieces.notation import RULE, items, key, unquote
from domain.pieces.places import PlaceFinder
from domain.pieces.state import Pieces, point_of
from domain.spelling import spelt_as
from domain.view.surfaces import Change, Face, Image, Spot

Verb = Literal[
    "move",
    "place",
    "remove",
    "restore",
    "flip",
    "mask",
    "unmask",
    "rename",
    "mark",
    "rotate",
    "change",
    "draw",
    "play",
    "discard",
    "return",
]
NEUTRAL = "#5b5b5b"
_STACK = re.compile(r"(?:the )?stack at (.+)", re.IGNORECASE)
_MOST_LISTED = 5
_but_height = attrgetter(*(one.name for one in fields(Spot) if one.name != "height"))


def plain_face(name: str, colour: str = NEUTRAL) -> Face:
    """A counter that has no art, and bears its name."""
    return Face(name, [Image(10 * len(name) + 12, 18, text=name, colour="#ffffff", background=colour)])


@dataclass
class _Stack:
    base: Spot
    pieces: list[str] = field(default_factory=list)


class Handling:
    """One order's work. ``colours`` has each side's, and with ``makes_boxes`` any name is a place."""

    def __init__(self, pieces: Pieces, colours: Mapping[str, str], makes_boxes: bool = False) -> None:
        self.pieces = pieces
        self.colours = colours
        self.places = PlaceFinder(pieces, makes_boxes)
        self.done: dict[str, Verb] = {}
        """What was done to each piece that the order touches. Those that only settle in a stack are not here."""
        self.owners: dict[str, str] = {}
        """The sides of the new pieces."""
        self._faces: dict[str, Face] = {}
        self._removed: list[str] = []
        self._stacks: dict[str, _Stack] = {}

    def find(self, text: str, removed: bool = False) -> list[str]:
        """The pieces that an order names: on the table, or else among the ``removed``. Raises ``Refusal``."""
        if not removed and (stack := _STACK.fullmatch(text)):
            if found := self.pieces.stacks.get(point_of(self.places.known(stack[1]))):
                return list(found)
            raise Refusal(RULE, f"No piece lies at {unquote(stack[1])}.")
        names = [text] if self.called(text) else items(text) or [text]
        return list(dict.fromkeys(self._one(unquote(name), removed) for name in names))

    def called(self, name: str) -> Sequence[str]:
        """The pieces, removed ones included, that have exactly this id or name."""
        return [name] if self.pieces.face_of(name) else self.pieces.called.get(key(name), [])

    def add(self, piece: str, face: Face, spot: Spot, verb: Verb = "place", owner: str = "") -> None:
        """Lay down a piece that is not on the table."""
        self.show(piece, face, verb)
        self._stack(spot).pieces.append(piece)
        self.owners |= {piece: owner} if owner else {}

    def move(self, piece: str, spot: Spot, verb: Verb = "move") -> None:
        self._lift(piece, verb)
        self._stack(spot).pieces.append(piece)

    def remove(self, piece: str, verb: Verb = "remove") -> None:
        self._lift(piece, verb)
        self._removed.append(piece)

    def show(self, piece: str, face: Face, verb: Verb) -> None:
        self._note(piece, verb)
        self._faces[piece] = face

    def change(self) -> Change:
        before, spots = self.pieces.tabletop.spots, {}
        for stack in self._stacks.values():
            shared = _but_height(stack.base)
            for height, piece in enumerate(stack.pieces):
                if piece in self.done or (was := before[piece]).height != height or _but_height(was) != shared:
                    spots[piece] = replace(stack.base, height=height)
        return Change(list(self.places.new_surfaces.values()), self._faces, spots, self._removed)

    def _note(self, piece: str, verb: Verb) -> None:
        if piece in self.done:
            raise Refusal(RULE, f"The order names {piece} twice.", "Name each piece once.")
        self.done[piece] = verb

    def _lift(self, piece: str, verb: Verb) -> None:
        self._note(piece, verb)
        self._stack(self.pieces.tabletop.spots[piece]).pieces.remove(piece)

    def _stack(self, spot: Spot) -> _Stack:
        point = point_of(spot)
        if point not in self._stacks:
            lying = self.pieces.stacks.get(point, [])
            on_top = replace(spot, order=self.pieces.top + len(self._stacks) + 1)
            self._stacks[point] = _Stack(self.pieces.tabletop.spots[lying[0]] if lying else on_top, list(lying))
        return self._stacks[point]

    def _one(self, name: str, removed: bool) -> str:
        state = self.pieces
        named = self.called(name) or self.called(spelt_as(name, state.called) or name)
        found = [piece for piece in named if (piece in state.removed) == removed]
        if len(found) == 1:
            return found[0]
        if found:
            some = ", ".join(map(self._told_apart, found[:_MOST_LISTED]))
            raise Refusal(RULE, f"{len(found)} pieces are called '{name}'.", f"Give the id of one, such as: {some}.")
        if named and removed:
            raise Refusal(RULE, f"{name} is on the table, so it cannot be restored.")
        if named:
            raise Refusal(RULE, f"{name} has been removed.", f"Order 'restore {name}' to bring it back.")
        faces = [one.face for one in state.removed.values()] if removed else state.tabletop.faces.values()
        hint = did_you_mean(name, (face.name for face in faces))
        if removed:
            raise Refusal(RULE, f"No piece called '{name}' has been removed.", hint)
        hint = hint or "Put it there first, with 'place NAME at PLACE'."
        raise Refusal(RULE, f"There is no piece called '{name}' on the table.", hint)

    def _told_apart(self, piece: str) -> str:
        spot = self.pieces.tabletop.spots.get(piece)
        return f"'{piece}' at {spot.at}" if spot and spot.at else f"'{piece}'"
