"""A set-up as its owner describes it. Pictures are named by their files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from domain.errors import UnusableInput, did_you_mean
from domain.view.places import NamedPoint
from domain.view.places.fitting import Fit, Shape, fit_grid
from workers.commands.messages import Denied

MOST_PIECES = 5000

Files = Mapping[str, IO[bytes]]


@dataclass(frozen=True)
class GridDesign:
    shape: Shape
    cells: Sequence[NamedPoint]
    swap: bool = False
    stagger: bool = False

    def fitted(self, size: tuple[int, int]) -> Fit:
        return fit_grid(self.shape, self.cells, size, swap=self.swap, stagger=self.stagger)


@dataclass(frozen=True)
class MapDesign:
    file: str
    name: str = "Map"
    corners: Sequence[tuple[float, float]] = ()
    grid: GridDesign | None = None
    points: Sequence[NamedPoint] = ()
    matches: Sequence[NamedPoint] = ()
    """For a game that has a board of its own, where the centres of some of its areas lie, by id."""


@dataclass(frozen=True)
class CounterDesign:
    name: str
    side: str = ""
    colour: str = ""
    symbol: str = ""
    size: str = ""
    """Its echelon, such as ``XX``."""
    front: str = ""
    back: str = ""
    front_picture: str = ""
    back_picture: str = ""
    count: int = 1
    at: str = ""
    """A place, box, cup or deck. With none it begins in the tray."""


@dataclass(frozen=True)
class PileDesign:
    name: str
    items: Sequence[str] = ()


@dataclass(frozen=True)
class TrackDesign:
    name: str
    start: int = 0


@dataclass(frozen=True)
class Design:
    name: str = ""
    sides: Sequence[str] = ()
    maps: Sequence[MapDesign] = ()
    counters: Sequence[CounterDesign] = ()
    counter_size: int = 0
    """In the maps' pixels. With none, it follows from the first map."""
    tracks: Sequence[TrackDesign] = ()
    boxes: Sequence[str] = ()
    cups: Sequence[PileDesign] = ()
    decks: Sequence[PileDesign] = ()


def file_named(files: Files, name: str) -> IO[bytes]:
    if name not in files:
        raise UnusableInput(f"The file '{name}' was not sent. {did_you_mean(name, files) or 'Add it.'}")
    return files[name]


@contextmanager
def about_field(field: str, subject: str) -> Iterator[None]:
    """Say which field of a request any ``UnusableInput`` is about, and what its owner calls that."""
    try:
        yield
    except UnusableInput as fault:
        raise Denied("unusable", f"{subject}: {fault}", errors={field: str(fault)}) from None
