"""Where every piece, stack and deck is, as VASSAL's commands to add, remove, change and move them leave it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from workers.importers.vassal.log.text import Fields, NotUnderstood, whole
from workers.importers.vassal.log.traits import PieceType, piece_type
from workers.importers.vassal.splitting import chain, split


class Point(NamedTuple):
    map: str
    x: int
    y: int


@dataclass(eq=False, slots=True)
class Piece:
    id: str
    type: PieceType
    states: list[str] = field(repr=False)
    """One for each trait. Some are passwords."""
    pile: "Pile | None" = None
    point: Point | None = None
    """Where it lies by itself. A member of a pile has none."""
    arrival: int = 0

    @property
    def holder(self) -> "Piece | Pile":
        return self.pile or self

    @property
    def members(self) -> "list[Piece]":
        return [self]

    @property
    def deck(self) -> str | None:
        return self.pile.deck if self.pile else None


@dataclass(eq=False, slots=True)
class Pile:
    """A stack, or a deck."""

    deck: str | None = None
    """The name of a deck, which may be empty."""
    face_down: bool = False
    members: list[Piece] = field(default_factory=list)
    """From the bottom up."""
    point: Point | None = None
    arrival: int = 0

    @property
    def holder(self) -> "Pile":
        return self


Thing = Piece | Pile


class Position:
    """The whole truth of a game, secrets included.

    ``map_name`` gives one name to a map that commands have several for. ``may_stack(moving, resting, mover)``
    says whether a piece joins another at the point where ``mover`` drops it.
    """

    def __init__(self, map_name: Callable[[str], str], may_stack: Callable[[Piece, Piece, str], bool]) -> None:
        self.things: dict[str, Thing] = {}
        self.decks: dict[str, Pile] = {}
        self.touched: dict[Thing, None] = {}
        """What has moved or gone, or gained or lost members, since this was last emptied."""
        self.altered: set[Piece] = set()
        """Likewise, the pieces whose traits have new states."""
        self._map_name, self._may_stack = map_name, may_stack
        self._at: dict[Point, list[Thing]] = {}
        self._arrivals = count(1)
        self._types: dict[str, PieceType] = {}

    def point(self, fields: Sequence[str]) -> Point | None:
        """The point whose map, x and y begin these fields, or None for off every map."""
        if fields and fields[0] in ("", "null"):
            return None
        if len(fields) < 3 or (x := whole(fields[1])) is None or (y := whole(fields[2])) is None:
            raise NotUnderstood("places of pieces that could not be read")
        return Point(self._map_name(fields[0]), x, y)

    def touch_map(self, name: str) -> None:
        self.touched |= {thing: None for point, things in self._at.items() if point.map == name for thing in things}

    def add(self, identity: str, type_text: str, state: str) -> None:
        self.remove(identity)
        keyword = type_text.partition(";")[0]
        if keyword in ("stack", "deck"):
            pile = Pile(Fields(split(type_text, ";")).text(13) if keyword == "deck" else None)
            self._set_pile(pile, state, None)
            self.things[identity] = pile
            if pile.deck:
                self.decks[pile.deck] = pile
            return
        if type_text not in self._types:
            self._types[type_text] = piece_type(type_text)
        kind = self._types[type_text]
        states = _states(kind, state)
        piece = Piece(identity, kind, states)
        self._put(piece, self.point(split(states[-1], ";")))
        self.things[identity] = piece

    def remove(self, identity: str) -> None:
        if thing := self.things.pop(identity, None):
            self._lift(thing)
            if isinstance(thing, Pile):
                self._fill(thing, [])

    def change(self, identity: str, new: str, old: str | None) -> None:
        thing = self.things.get(identity)
        if isinstance(thing, Pile):
            self._set_pile(thing, new, old)
        elif thing:
            self._set_piece(thing, _states(thing.type, new), None if old is None else _states(thing.type, old))

    def move(self, identity: str, point: Point | None, under_id: str, mover: str) -> None:
        thing, under = self.things.get(identity), self.things.get(under_id)
        if thing is None:
            return
        if point is None:
            if thing.holder is thing:
                self._lift(thing)
        elif under and under.holder.point == point:
            self._join(thing, under, len(under.holder.members) if isinstance(under, Pile) else _height(under) + 1)
        elif host := self._host(thing, point, mover):
            self._join(thing, host, 0 if under_id == "null" and isinstance(thing, Piece) else len(host.members))
        else:
            self._put(thing, point)

    def _set_piece(self, piece: Piece, new: list[str], old: list[str] | None) -> None:
        place = split(new[-1], ";")[:3]
        point = self.point(place)
        if old is None:
            piece.states = new
        else:
            merged = [now if was == given else given for now, was, given in zip(piece.states, old, new, strict=True)]
            piece.states = [*merged[:-1], new[-1]]
        self.altered.add(piece)
        self.touched[piece] = None
        if old is not None and split(old[-1], ";")[:3] == place:
            return
        if piece.pile is None:
            if point != piece.point:
                self._put(piece, point)
        elif point and point.map != (piece.pile.point and piece.pile.point.map):
            self._put(piece, point)

    def _set_pile(self, pile: Pile, new: str, old: str | None) -> None:
        fields = Fields(split(new, ";"))
        point = self.point(fields)
        members = self._members(pile, fields)
        if old is not None:
            named = {*members, *self._members(pile, Fields(split(old, ";")))}
            for height, piece in enumerate(pile.members):
                if piece not in named:
                    below = pile.members[height - 1] if height else None
                    members.insert(members.index(below) + 1 if below and below in members else 0, piece)
        pile.face_down = pile.deck is not None and fields.text(3) == "true"
        self._fill(pile, members)
        if point != pile.point:
            self._put(pile, point)

    def _members(self, pile: Pile, state: Fields) -> list[Piece]:
        identities = state[3:] if pile.deck is None else split(state.text(4), ",")
        return [piece for piece in map(self.things.get, dict.fromkeys(identities)) if isinstance(piece, Piece)]

    def _host(self, thing: Thing, point: Point, mover: str) -> Thing | None:
        """What a thing that is dropped at a point joins there."""
        for other in self._at.get(point, ()):
            if other is thing:
                continue
            if other.deck is not None or any(
                self._may_stack(moving, resting, mover) for moving in thing.members[:1] for resting in other.members
            ):
                return other
        return None

    def _join(self, thing: Thing, host: Thing, height: int) -> None:
        pile = host.holder
        if pile is thing:
            return
        if isinstance(pile, Piece):
            alone, point, pile = pile, pile.point, Pile()
            self._fill(pile, [alone])
            self._put(pile, point)
            pile.arrival = alone.arrival
        below = [piece for piece in pile.members[:height] if piece is not thing]
        above = [piece for piece in pile.members[height:] if piece is not thing]
        self._fill(pile, below + thing.members + above)

    def _fill(self, pile: Pile, members: list[Piece]) -> None:
        """Gives a pile just these members. Any others that it had are left off the map."""
        for piece in set(pile.members).difference(members):
            piece.pile = None
            self.touched[piece] = None
        for piece in members:
            if piece.pile is not pile:
                self._lift(piece)
                piece.pile = pile
        pile.members = members
        self.touched[pile] = None

    def _put(self, thing: Thing, point: Point | None) -> None:
        self._lift(thing)
        thing.point, thing.arrival = point, next(self._arrivals)
        if point:
            self._at.setdefault(point, []).append(thing)

    def _lift(self, thing: Thing) -> None:
        self.touched[thing] = None
        if thing.point:
            self._at[thing.point].remove(thing)
            thing.point = None
        if isinstance(thing, Piece) and thing.pile:
            self.touched[thing.pile] = None
            thing.pile.members.remove(thing)
            thing.pile = None


def _states(kind: PieceType, text: str) -> list[str]:
    """Refuses states that do not pair up with the traits, since a password could then be taken for a label."""
    if len(states := chain(text)) != kind.length:
        raise NotUnderstood("states that do not fit their piece's traits")
    return states


def _height(piece: Piece) -> int:
    return piece.holder.members.index(piece)
