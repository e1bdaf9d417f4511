"""Maps that are pictures, and the pieces that lie on them.

Everything is in whole pixels from a surface's top left corner. A picture is named by the SHA-256 of its stored file.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.view.places import Places


@dataclass(frozen=True, slots=True)
class Layer:
    """One board of a surface: a picture, or with none a plain colour. ``x`` and ``y`` are its top left corner."""

    x: int
    y: int
    width: int
    height: int
    picture: str = ""
    colour: str = ""
    upside_down: bool = False
    label: str = ""
    """For a box, its name, which is written along its top."""


@dataclass(frozen=True, slots=True)
class Surface:
    """A map, chart or hand that pieces lie on. Pieces may lie beyond its edges."""

    name: str
    width: int
    height: int
    layers: Sequence[Layer] = ()
    places: Places = field(default_factory=Places)
    stack_step: tuple[int, int] = (2, -4)
    """How far each piece of a stack is drawn from the one beneath it."""
    private: bool = False
    """Whether only its owners could see it during play, as with a hand of cards."""


@dataclass(frozen=True, slots=True)
class Image:
    """One part of a piece's art: a picture, or else a line of text on ``background``.

    Its centre is ``x`` and ``y`` from the piece's. It is drawn at ``width`` by ``height``, turned about its own centre
    by ``angle`` degrees clockwise. Text is ``height`` pixels tall.
    """

    width: int
    height: int
    picture: str = ""
    x: int = 0
    y: int = 0
    angle: float = 0
    text: str = ""
    colour: str = ""
    background: str = ""


@dataclass(frozen=True, slots=True)
class Face:
    """What a piece shows. ``images`` run from the bottom up, and a piece with none is drawn as its name."""

    name: str
    images: Sequence[Image] = ()
    angle: float = 0
    """Degrees clockwise by which the whole piece is turned."""
    marks: Sequence[str] = ()
    masked: bool = False
    """Whether it was face down to other players."""
    condition: str = ""
    """A digest of the state that players gave it, by which two positions are compared. It is never shown."""
    others: Sequence["Face"] = ()
    """The faces that flipping it would show, in order."""


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a piece's centre lies. The pieces of a stack share a point and an ``order``."""

    surface: str
    x: int
    y: int
    at: str = ""
    """The name of the place, in the game's own words. It may be empty."""
    height: int = 0
    """How many pieces are under it in its stack."""
    order: int = 0
    """Stacks are drawn from the lowest order to the highest."""
    in_deck: bool = False
    """Whether the stack is a deck, whose cards lie squarely on one another."""

    def place_name(self, with_surface: bool = False) -> str:
        """What to call the place for a reader: its name, if that tells anything, and its surface's if wanted."""
        name = "" if self.at == "offboard" else self.at.strip()
        if with_surface and self.surface not in name:
            return f"{name} ({self.surface})" if name else self.surface
        return name


@dataclass(frozen=True, slots=True)
class Change:
    """What one event does to a tabletop. A new piece is in both ``faces`` and ``spots``."""

    surfaces: Sequence[Surface] = ()
    """Each is new, or replaces the one of its name."""
    faces: Mapping[str, Face] = field(default_factory=dict)
    spots: Mapping[str, Spot] = field(default_factory=dict)
    removed: Sequence[str] = ()


@dataclass(slots=True)
class Tabletop:
    """The surfaces, by name, and every piece that lies on one, by id."""

    surfaces: dict[str, Surface] = field(default_factory=dict)
    faces: dict[str, Face] = field(default_factory=dict)
    spots: dict[str, Spot] = field(default_factory=dict)

    def apply(self, change: Change) -> None:
        self.surfaces |= {surface.name: surface for surface in change.surfaces}
        for piece in change.removed:
            self.faces.pop(piece, None)
            self.spots.pop(piece, None)
        self.faces |= change.faces
        self.spots |= change.spots

    def copy(self) -> "Tabletop":
        return Tabletop({**self.surfaces}, {**self.faces}, {**self.spots})

    def change_to(self, other: "Tabletop") -> Change:
        """The change that gives this tabletop the other's pieces and surfaces."""
        return Change(
            [surface for name, surface in other.surfaces.items() if self.surfaces.get(name) != surface],
            {piece: face for piece, face in other.faces.items() if self.faces.get(piece) != face},
            {piece: spot for piece, spot in other.spots.items() if self.spots.get(piece) != spot},
            [piece for piece in self.spots if piece not in other.spots],
        )
