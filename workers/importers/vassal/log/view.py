"""What a reader is shown of a position, kept up to date at the cost of what each step touches.

An outsider is shown nothing on a private map, no invisible piece, and only the top card of a deck. A masked piece or
a buried card goes by a stand-in id, made from the place where it was first seen, since its own id would name it once
it is turned over. Heights and drawing order count only what is shown.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2s
from typing import TypeVar

from domain.view.surfaces import Change, Face, Spot, Tabletop
from replay.audit.likeness import STAND_IN
from workers.importers.vassal.log.faces import UNKNOWN, Art, face_of, other_faces
from workers.importers.vassal.log.hiding import Hiding, Hidings, is_hidden_from
from workers.importers.vassal.log.players import Players
from workers.importers.vassal.log.position import Piece, Point, Position, Thing
from workers.importers.vassal.log.properties import DECK_SIZE, PLACE, Globals, Properties
from workers.importers.vassal.log.text import whole

LAYER_SPAN = 1_000_000
"""How far apart in drawing order a map's layers are."""
_BURIED = Face(UNKNOWN, masked=True)
_spot = lru_cache(maxsize=8192)(Spot)
"""Most of a stack stays as it was. Its spots are then the same objects, which take no time to compare."""
_Part = TypeVar("_Part", Face, Spot)


@dataclass(slots=True)
class _Look:
    """A piece's face, with what it was made from."""

    face: Face
    hiding: Hiding
    point: Point
    read: set[str]


class View:
    def __init__(self, position: Position, shared: Globals, players: Players, art: Art, reveal: bool) -> None:
        self.tabletop = Tabletop()
        self._position, self._shared, self._maps = position, shared, shared.maps
        self._art, self._reveal, self._hidings = art, reveal, Hidings(players)
        self._shown: defaultdict[Thing, list[str]] = defaultdict(list)
        self._looks: dict[Piece, _Look] = {}
        self._readers: defaultdict[str, set[Piece]] = defaultdict(set)
        self._stand_ins: dict[Piece, str] = {}
        self._seen_at: Counter[Point] = Counter()
        self._orders: dict[int, int] = {}
        self._labelled: dict[str, None] = {}
        self._tracks: dict[str, int] = {}
        self._faults: set[tuple[str, str]] = set()

    @property
    def skipped(self) -> Counter[str]:
        return Counter(fault for fault, _ in sorted(self._faults))

    def shows(self, map_name: str) -> bool:
        return self._reveal or not self._maps.is_private(map_name)

    def catch_up(self) -> Change:
        """Brings the tabletop up to the position, and gives the change."""
        holders = self._stale()
        before = [identity for thing in holders for identity in self._shown.pop(thing, ())]
        faces, spots = {}, {}
        for thing in sorted(holders, key=lambda thing: thing.arrival):
            for identity, face, spot in self._lay_out(thing):
                faces[identity], spots[identity] = face, spot
                self._shown[thing].append(identity)
        names = dict.fromkeys([*self._maps.newly_chosen(), *(spot.surface for spot in spots.values())])
        surfaces = [self._maps.surface(name) for name in names if self.shows(name)]
        known = self.tabletop
        change = Change(
            tuple(each for each in surfaces if (old := known.surfaces.get(each.name)) is not each and old != each),
            _differing(faces, known.faces),
            _differing(spots, known.spots),
            tuple(sorted({identity for identity in before if identity not in spots})),
        )
        known.apply(change)
        return change

    def changed_tracks(self) -> dict[str, int]:
        """The module's whole-number properties that a label shows, where they differ from when this was last asked.

        Other properties are a module's own workings, and may be secret.
        """
        values = {name: whole(self._shared.get(name) or "") for name in self._labelled if not name.endswith(DECK_SIZE)}
        tracks = {name: to for name, to in values.items() if to is not None and to != self._tracks.get(name)}
        self._tracks |= tracks
        return tracks

    def _stale(self) -> list[Thing]:
        """Everything that may now look different, having forgotten the faces that must be made again."""
        position, changed = self._position, self._shared.changed
        changed.update(f"{thing.deck}{DECK_SIZE}" for thing in position.touched if thing.deck)
        pieces = position.altered.union(*(self._readers.pop(name, ()) for name in changed))
        for piece in pieces:
            self._looks.pop(piece, None)
        stale = dict.fromkeys([*position.touched, *(thing.holder for thing in (*position.touched, *pieces))])
        for thing in stale:
            if isinstance(thing, Piece) and not thing.holder.point:
                self._stand_ins.pop(thing, None)
        position.touched, position.altered, self._shared.changed = {}, set(), set()
        return list(stale)

    def _lay_out(self, thing: Thing) -> Iterator[tuple[str, Face, Spot]]:
        if not (point := thing.point):
            return
        hidings = self._hidings.of(thing) if self.shows(point.map) else []
        in_deck = thing.deck is not None
        seen = [(piece, hiding) for piece, hiding in hidings if self._reveal or not hiding.invisible]
        if in_deck or len(seen) < len(thing.members):
            for piece in set(thing.members).difference(() if in_deck else (piece for piece, _ in seen)):
                self._stand_ins.pop(piece, None)  # An outsider loses track of it.
        if not seen:
            return
        place = thing.deck or self._maps.place(point)
        layer = 0 if in_deck else drawing_layer(self._properties(*seen[0]), point, self._shared)
        order = layer * LAYER_SPAN + self._orders.setdefault(thing.arrival, len(self._orders))
        for height, (piece, hiding) in enumerate(seen):
            buried = in_deck and not self._reveal and height < len(seen) - 1
            if self._reveal or not (buried or hiding.mask is not None):
                identity = piece.id
                self._stand_ins.pop(piece, None)
            else:
                identity = _stand_in(point, thing.deck, height) if in_deck else self._followed(piece, point)
            face = _BURIED if buried else self._face(piece, hiding, point)
            yield identity, face, _spot(*point, place, height, order, in_deck)

    def _followed(self, piece: Piece, point: Point) -> str:
        """The id of a masked piece, which it keeps for as long as an outsider could follow it."""
        if piece not in self._stand_ins:
            self._stand_ins[piece] = _stand_in(point, None, self._seen_at[point])
            self._seen_at[point] += 1
        return self._stand_ins[piece]

    def _face(self, piece: Piece, hiding: Hiding, point: Point) -> Face:
        look = self._looks.get(piece)
        if look and look.hiding == hiding and (look.point == point or PLACE not in look.read):
            return look.face
        properties = self._properties(piece, hiding)
        mask = None if self._reveal or hiding.mask is None else piece.type.traits[hiding.mask][1]
        face = face_of(properties, self._art, mask=mask, masked=hiding.mask is not None or hiding.invisible)
        if mask is None:
            face = replace(face, others=other_faces(face, properties, self._art))
        self._looks[piece] = _Look(face, hiding, point, properties.read)
        for name in properties.read:
            self._readers[name].add(piece)
        self._labelled |= dict.fromkeys(name for name in properties.printed if name in properties.read)
        self._faults.update((fault, piece.id) for fault in properties.faults)
        return face

    def _properties(self, piece: Piece, hiding: Hiding) -> Properties:
        return Properties(piece, piece.type.traits[: None if self._reveal else hiding.mask], self._shared)


def may_stack(moving: Piece, resting: Piece, mover: str, shared: Globals) -> bool:
    """Whether a piece joins one that it is dropped on: not if either never stacks, nor across drawing layers."""
    point = resting.holder.point
    if not (point and shared.maps.definition(point.map).stacks and moving.type.stacks and resting.type.stacks):
        return False
    layers = {drawing_layer(Properties(piece, piece.type.traits, shared), point, shared) for piece in (moving, resting)}
    return len(layers) == 1 and not is_hidden_from(resting, mover)


def drawing_layer(properties: Properties, point: Point, shared: Globals) -> int:
    on = shared.maps.definition(point.map)
    value = properties.get(on.layer_property) if on.layer_order else None
    return on.layer_order.index(value) if value in on.layer_order else len(on.layer_order)


def _differing(now: Mapping[str, _Part], known: Mapping[str, _Part]) -> dict[str, _Part]:
    return {
        identity: part for identity, part in now.items() if (old := known.get(identity)) is not part and old != part
    }


def _stand_in(point: Point, deck: str | None, number: int) -> str:
    return STAND_IN + blake2s(repr((*point, deck, number)).encode(), digest_size=6).hexdigest()
