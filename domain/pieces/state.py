"""A tabletop with indexes, so that an order costs what it changes however many pieces there are."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from domain.pieces.notation import key
from domain.view.surfaces import Change, Face, Spot, Tabletop


def point_of(spot: Spot) -> str:
    """What the pieces of one stack share, as a key."""
    return f"{spot.x},{spot.y},{spot.surface}"


@dataclass(frozen=True, slots=True)
class Removed:
    """A piece that is off the table, as it last lay."""

    face: Face
    spot: Spot


@dataclass
class Pieces:
    tabletop: Tabletop = field(default_factory=Tabletop)
    owners: dict[str, str] = field(default_factory=dict)
    """The side of each piece that has one."""
    removed: dict[str, Removed] = field(default_factory=dict)
    tray: str = ""
    """The surface on which counters wait to be placed, if there is one."""
    stacks: dict[str, list[str]] = field(default_factory=dict)
    """The pieces at each point, from the bottom up."""
    called: dict[str, list[str]] = field(default_factory=dict)
    """The pieces, removed ones included, by the ``key`` of each id and name."""
    boxes: dict[str, Spot] = field(default_factory=dict)
    """The middle of each box, by the ``key`` of its name."""
    top: int = 0
    """The highest ``Spot.order`` so far."""

    def lay(self, change: Change, owners: Mapping[str, str], forgotten: Collection[str] = ()) -> None:
        """Apply a change. The pieces that it removes are kept to be restored, except the ``forgotten``."""
        spots, faces = self.tabletop.spots, self.tabletop.faces
        shifted = dict.fromkeys([*change.removed, *change.spots])
        for point in {point_of(spots[piece]) for piece in shifted if piece in spots}:
            if staying := [piece for piece in self.stacks.pop(point) if piece not in shifted]:
                self.stacks[point] = staying
        for piece in forgotten:
            self._rename(piece, None)
        for piece, face in change.faces.items():
            self._rename(piece, face)
            self.removed.pop(piece, None)
        self.removed |= {one: Removed(faces[one], spots[one]) for one in change.removed if one not in forgotten}
        self.tabletop.apply(change)
        self.owners |= owners
        for piece, spot in sorted(change.spots.items(), key=lambda pair: pair[1].height):
            self.stacks.setdefault(point_of(spot), []).insert(spot.height, piece)
            self.top = max(self.top, spot.order)
        for surface in change.surfaces:
            for box in (layer for layer in surface.layers if layer.label):
                middle = box.x + box.width // 2, box.y + box.height // 2
                self.boxes[key(box.label)] = Spot(surface.name, *middle, box.label)

    def face_of(self, piece: str) -> Face | None:
        return self.removed[piece].face if piece in self.removed else self.tabletop.faces.get(piece)

    def _rename(self, piece: str, face: Face | None) -> None:
        was, now = ({key(piece), key(one.name)} if one else set() for one in (self.face_of(piece), face))
        for name in was - now:
            self.called[name].remove(piece)
        for name in sorted(now - was):
            self.called.setdefault(name, []).append(piece)
