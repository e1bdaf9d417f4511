"""Which part of the board a diagram shows, and how board units become pixels."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import ceil, dist
from statistics import median

from domain.owners_map.overlay import bounds
from domain.view.board import Area, Board, Point
from domain.view.geometry import encloses
from replay.diagram.lettering import Box
from replay.diagram.surface.window import Window
from replay.diagram.svg import path_through

LEAST_AREAS_ACROSS = 5
TALLEST = 0.86
"""As a share of the width."""
LEAST_COUNTER, BOX_TITLE = 24, 16
"""In pixels: the smallest counter that can be read, and the room for the name of an off-map box."""


class Canvas:
    """A view ``width`` pixels wide of a window, or of the areas in ``crop``, or with neither of the whole board.

    One for a ``page`` is widened until it is no taller than ``TALLEST``, so that it is never shrunk to be printed.
    """

    def __init__(
        self, board: Board, crop: Collection[str], width: int, window: Window | None = None, page: bool = False
    ) -> None:
        self.board, self.width, self.page = board, width, page
        self.areas = {area.id: area for area in board.areas}
        apart = median(right - left for left, _, right, _ in (bounds([area]) for area in board.areas)) or 1
        self.window = window or _window_on(board, crop, apart)
        if page and (more := self.window.height / TALLEST - self.window.width) > 0:
            self.window = replace(self.window, left=self.window.left - more / 2, width=self.window.width + more)
        self._scale = width / self.window.width
        self._corner = self.window.left, -self.window.top
        self.height = round(self.window.height * self._scale)
        self.counter = min(max(0.36 * apart * self._scale, 24), 44)
        self.shown = [area for area in board.areas if self._shows(area)]

    def has(self, point: Point) -> bool:
        """Whether a point of the board is in view."""
        x, y = self.at(point)
        return 0 <= x <= self.width and 0 <= y <= self.height

    def at(self, point: Point) -> Point:
        return (point[0] - self._corner[0]) * self._scale, (self._corner[1] - point[1]) * self._scale

    def is_in(self, area: Area, pixel: Point) -> bool:
        return encloses(
            area.outline, (self._corner[0] + pixel[0] / self._scale, self._corner[1] - pixel[1] / self._scale)
        )

    def breadth(self, area: Area) -> float:
        left, _, right, _ = bounds([area])
        return (right - left) * self._scale

    def grid(self, area: Area, count: int) -> tuple[float, int]:
        """The size of ``count`` counters that lie side by side in an area, and how many abreast: 0 if they cannot."""
        left, bottom, right, top = bounds([area])
        across, down = (right - left) * self._scale - 4, (top - bottom) * self._scale - BOX_TITLE - 4
        if not area.off_map:
            others = (dist(area.centre, other.centre) for other in self.board.areas if other is not area)
            across = down = 0.6 * min(others, default=right - left) * self._scale
        sides = {n: min(across / n, down / ceil(count / n), self.counter) for n in range(1, count + 1)}
        columns = max(sides, key=lambda n: (sides[n], -abs(n * n - 2 * count)))
        side = sides[columns]
        return (side, columns) if side >= (LEAST_COUNTER if area.off_map else self.counter) else (self.counter, 0)

    def top_of(self, area: Area) -> float:
        return self.at((0, bounds([area])[3]))[1]

    def route(self, path: Sequence[str]) -> list[Point]:
        """The centres of those of the areas that are on the board."""
        moves = (area for area, last in zip(path, [None, *path], strict=False) if area != last)
        return [self.at(self.areas[area].centre) for area in moves if area in self.areas]

    def trace(self, strokes: Iterable[Sequence[Point]]) -> str:
        return "".join(path_through(map(self.at, stroke)) for stroke in strokes)

    def outline(self, areas: Iterable[Area]) -> str:
        return "".join(f"{self.trace([ring])}Z" for area in areas for ring in area.outline)

    def land(self) -> list[list[Point]]:
        """The board's rings of land in pixels, without most of what is out of view."""
        rings = ([self.at(point) for point in ring] for ring in self.board.land)
        return [kept for ring in rings if len(kept := self._thinned(ring)) > 2]

    def _thinned(self, ring: Sequence[Point]) -> list[Point]:
        """A point that is past the same edge of the view as both its neighbours changes nothing in view."""
        past = [
            {edge for edge, is_past in enumerate((x < 0, y < 0, x > self.width, y > self.height)) if is_past}
            for x, y in ring
        ]
        kept = [0]
        for index in range(1, len(ring) - 1):
            if not past[kept[-1]] & past[index] & past[index + 1]:
                kept.append(index)
        return [ring[index] for index in kept]

    def _shows(self, area: Area) -> bool:
        left, bottom, right, top = bounds([area])
        (left, top), (right, bottom) = self.at((left, top)), self.at((right, bottom))
        if area.off_map:  # Part of a box would be a puzzle, so it is shown whole or not at all.
            return Box(left, top, right, bottom).within(self.width, self.height)
        return right > 0 and left < self.width and bottom > 0 and top < self.height


def _window_on(board: Board, crop: Collection[str], apart: float) -> Window:
    wanted = [area for area in board.areas if area.id in crop]
    left, bottom, right, top = bounds(wanted or board.areas)
    if board.scan and not wanted:
        left, bottom, right, top = (
            min(left, 0),
            min(bottom, -board.scan.height),
            max(right, board.scan.width),
            max(top, 0),
        )
    across, down = right - left + apart / 2, top - bottom + apart / 2
    if wanted:
        across = max(across, LEAST_AREAS_ACROSS * apart, 0.8 * down)
        down = max(down, 0.8 * across)
    return Window(
        board.scan.name if board.scan else "", (left + right - across) / 2, -(bottom + top + down) / 2, across, down
    )
