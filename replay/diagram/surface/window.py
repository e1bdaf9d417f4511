"""Which part of a surface a diagram shows."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import median

from domain.view.surfaces import Face, Surface, Tabletop

Point = tuple[int, int]

BLANK = 48
"""The side of a piece that has no art, in pixels."""
SHAPE = 5 / 3
"""Of a close-up. Two of them fit on a page."""
WIDEST = 8 / 3
LEAST_ACROSS, MOST_ACROSS = 9, 24
"""In counters: enough to show where a piece is, and few enough that each can be read."""


@dataclass(frozen=True, slots=True)
class Window:
    surface: str
    left: float
    top: float
    width: float
    height: float

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        return -margin <= x <= self.width + margin and -margin <= y <= self.height + margin

    def slices(self, surface: Surface, centre: Point, side: float) -> bool:
        """Whether it cuts through a counter, at an edge beyond which the surface goes on. A large piece may be cut."""
        axes = (self.left, self.width, surface.width, centre[0]), (self.top, self.height, surface.height, centre[1])
        return side < self.width / 6 and any(
            0 < edge < limit and abs(edge - middle) < side / 2
            for start, length, limit, middle in axes
            for edge in (start, start + length)
        )


def side_of(face: Face) -> int:
    return max((max(image.width, image.height) for image in face.images if image.picture), default=BLANK) or BLANK


def usual_side(table: Tabletop, surface: str) -> float:
    """The size of a counter on this surface."""
    return median(
        [side_of(table.faces[piece]) for piece, spot in table.spots.items() if spot.surface == surface] or [BLANK]
    )


def whole(table: Tabletop, surface: str) -> Window:
    """All of a surface, with any pieces that lie beyond its edges."""
    points = [(spot.x, spot.y) for spot in table.spots.values() if spot.surface == surface]
    known = table.surfaces.get(surface)
    return window_on(table, surface, [(0, 0), (known.width, known.height) if known else (0, 0), *points], margin=0)


def window_on(table: Tabletop, surface: str, points: Collection[Point], margin: float = 1.5) -> Window:
    """A window round the points, with ``margin`` counters to spare."""
    side, (xs, ys) = usual_side(table, surface), zip(*points, strict=True)
    across, down = (max(values) - min(values) + 2 * margin * side for values in (xs, ys))
    width = max(across, down * (SHAPE if margin else 1), LEAST_ACROSS * side)
    height = max(down, width / (SHAPE if margin else WIDEST))
    known = table.surfaces.get(surface)
    left, top = _edge(xs, width, known.width if known else 0), _edge(ys, height, known.height if known else 0)
    return Window(surface, left, top, width, height)


def busiest(table: Tabletop, surface: str, points: Collection[Point]) -> Iterator[Window]:
    """Legible windows that between them hold all the points, beginning where those lie thickest."""
    wide = MOST_ACROSS * usual_side(table, surface) / 8
    tall = 0.75 * wide  # So seven cells by five, with their margin, have a close-up's shape.
    while points:
        cells = Counter((x // wide, y // tall) for x, y in points)
        column, row = max(cells, key=lambda at: _near(cells, *at))
        near = [(x, y) for x, y in points if abs(x // wide - column) <= 3 and abs(y // tall - row) <= 2]
        yield (window := window_on(table, surface, near))
        shown, inset = set(near), -usual_side(table, surface)
        points = [point for point in points if point not in shown and not window.holds(point, inset)]


def _near(cells: Counter[tuple[float, float]], column: float, row: float) -> int:
    return sum(cells[column + across, row + down] for across in range(-3, 4) for down in range(-2, 3))


def _edge(values: Collection[int], length: float, limit: int) -> float:
    """Where a window begins along one axis. It keeps to the surface if the points do."""
    start = (min(values) + max(values) - length) / 2
    if min(values) < 0 or max(values) > limit:
        return start
    return (limit - length) / 2 if length > limit else min(max(start, 0), limit - length)
