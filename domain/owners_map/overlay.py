"""Lays a game's own board over a scan of the printed map, or beside it.

The board that results is measured in the scan's pixels, with ``y`` negated, since a board counts it upwards.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import dist, sqrt

from domain.errors import UnusableInput
from domain.view.board import Area, Board, Point
from domain.view.places import NamedPoint
from domain.view.surfaces import Surface

Transform = Callable[[Point], Point]
Pair = tuple[Point, Point]
"""A point of the board, and where it lies on the scan."""

LEAST_MATCHES = 3
LEAST_SPREAD = 0.003
"""How far from one line the matched points must lie: 0 if they are on it, and 0.25 if they are spread evenly."""
LEAST_ROUNDNESS = 0.5
"""Below this, a fit would draw a circle almost four times as long as it is wide."""
INSET, GAP = 0.6, 0.02
"""The size of a board that lies beside a scan, and its distance from it, as shares of the scan's size."""


def laid_on(board: Board, scan: Surface, matches: Sequence[NamedPoint] = ()) -> Board:
    """The board over the scan, by ``matches`` or else by the numbers of its grid. Failing both, it lies beside it."""
    if matches:
        return _by_matches(board, scan, matches)
    return _by_grid(board, scan) or _beside(board, scan)


def preview(board: Board, scan: Surface, matches: Sequence[NamedPoint]) -> list[dict[str, object]]:
    """Where ``matches`` would put each area, in the scan's pixels. Raises ``UnusableInput``."""
    return [
        {
            "name": area.label,
            "x": area.centre[0],
            "y": -area.centre[1],
            "outline": [(x, -y) for x, y in max(area.outline, key=len)],
        }
        for area in _land(_by_matches(board, scan, matches))
    ]


def bounds(areas: Iterable[Area]) -> tuple[float, float, float, float]:
    """The left, bottom, right and top of some areas."""
    xs, ys = zip(*(point for area in areas for ring in area.outline for point in ring), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _by_matches(board: Board, scan: Surface, matches: Sequence[NamedPoint]) -> Board:
    pairs = _paired(board, scan, matches)
    fit = _fitted(pairs)
    if fit is None:
        raise UnusableInput("The matched points lie almost in one line. Match another, well to one side of it.")
    if _roundness(fit) < LEAST_ROUNDNESS:
        raise UnusableInput("These points would mirror or flatten the map. Check that none is in another's place.")
    bent = _bent(fit, pairs)
    return _traced(_moved(board, bent), scan, _boxes(board, scan, fit))


def _paired(board: Board, scan: Surface, matches: Sequence[NamedPoint]) -> list[Pair]:
    areas, pairs = {area.id: area for area in _land(board)}, {}
    for match in matches:
        if match.name not in areas:
            raise UnusableInput(f"The map has no {board.area_noun} '{match.name}' to match.")
        label = areas[match.name].label
        if match.name in pairs:
            raise UnusableInput(f"{label} is matched twice. Take one of its points away.")
        if not (0 <= match.x <= scan.width and 0 <= match.y <= scan.height):
            raise UnusableInput(f"The point of {label} is off the picture, which is {scan.width} by {scan.height}.")
        pairs[match.name] = areas[match.name].centre, (float(match.x), float(-match.y))
    if len(pairs) < LEAST_MATCHES:
        raise UnusableInput(f"Match at least {LEAST_MATCHES} {board.area_plural} with their points on the picture.")
    return list(pairs.values())


def _by_grid(board: Board, scan: Surface) -> Board | None:
    """Each numbered area on the cell of its number. One that the scan lacks is left out."""
    cells = ((area, scan.places.find(area.number)) for area in _land(board) if area.number)
    found = [(area, (float(cell[0]), float(-cell[1]))) for area, cell in cells if cell]
    fit = _fitted([(area.centre, cell) for area, cell in found])
    if fit is None:
        return None
    areas = [_moved_area(area, _bent(fit, [(area.centre, cell)])) for area, cell in found]
    return _traced(replace(board, areas=areas, lines=[], borders=[]), scan, _boxes(board, scan, fit))


def _beside(board: Board, scan: Surface) -> Board:
    left, bottom, right, top = bounds(board.areas)
    scale = INSET * min(scan.width / (right - left), scan.height / (top - bottom))
    return replace(_moved(board, _next_to(scan, board.areas, scale)), land=(), scan=scan)


def _traced(board: Board, scan: Surface, boxes: Sequence[Area]) -> Board:
    """The scan shows the roads itself, and the board's credit is for a drawing that it replaces."""
    lines = [line for line in board.lines if line.kind != "road"]
    return replace(board, areas=[*_land(board), *boxes], lines=lines, land=(), credit="", scan=scan, traced=True)


def _boxes(board: Board, scan: Surface, fit: Transform) -> list[Area]:
    """The off-map boxes, at the map's scale, upright and clear of the scan."""
    boxes = [area for area in board.areas if area.off_map]
    a, b, c, d = _matrix(fit)
    return [_moved_area(box, _next_to(scan, boxes, sqrt(abs(a * d - b * c)))) for box in boxes]


def _next_to(scan: Surface, areas: Sequence[Area], scale: float) -> Transform:
    """Puts a wide strip of areas above the scan, and any other shape to its right."""
    left, bottom, right, top = bounds(areas)
    gap = GAP * max(scan.width, scan.height)
    x, y = (0, gap + (top - bottom) * scale) if right - left > 2 * (top - bottom) else (scan.width + gap, 0)
    return lambda point: (x + (point[0] - left) * scale, y + (point[1] - top) * scale)


def _fitted(pairs: Sequence[Pair]) -> Transform | None:
    """The affine transform with the least squared error, unless the points are too few or lie in one line."""
    if len(pairs) < LEAST_MATCHES:
        return None
    columns = list(zip(*((*point, *target) for point, target in pairs), strict=True))
    means = [sum(column) / len(pairs) for column in columns]
    xs, ys, *targets = ([value - mean for value in column] for column, mean in zip(columns, means, strict=True))
    xx, xy, yy = _dot(xs, xs), _dot(xs, ys), _dot(ys, ys)
    spread = xx * yy - xy**2
    if spread <= LEAST_SPREAD * (xx + yy) ** 2:
        return None
    (a, b), (c, d) = (
        ((yy * _dot(xs, one) - xy * _dot(ys, one)) / spread, (xx * _dot(ys, one) - xy * _dot(xs, one)) / spread)
        for one in targets
    )

    def fit(point: Point) -> Point:
        x, y = point[0] - means[0], point[1] - means[1]
        return means[2] + a * x + b * y, means[3] + c * x + d * y

    return fit


def _bent(fit: Transform, pairs: Sequence[Pair]) -> Transform:
    """Bends a fit so that it meets every pair exactly. A point follows the pairs that are nearest to it."""
    errors = [(point, target[0] - fit(point)[0], target[1] - fit(point)[1]) for point, target in pairs]
    matched, across, up = zip(*errors, strict=True)

    def bent(point: Point) -> Point:
        (x, y), weights = fit(point), [1 / (dist(point, one) ** 2 + 1e-12) for one in matched]
        return x + _dot(across, weights) / sum(weights), y + _dot(up, weights) / sum(weights)

    return bent


def _matrix(fit: Transform) -> tuple[float, float, float, float]:
    (x, y), right, above = fit((0, 0)), fit((1, 0)), fit((0, 1))
    return right[0] - x, above[0] - x, right[1] - y, above[1] - y


def _roundness(fit: Transform) -> float:
    """1 if circles stay round, 0 if they are flattened to a line, and less if they are mirrored."""
    a, b, c, d = matrix = _matrix(fit)
    return 2 * (a * d - b * c) / (_dot(matrix, matrix) or 1)


def _dot(first: Iterable[float], second: Iterable[float]) -> float:
    return sum(one * other for one, other in zip(first, second, strict=True))


def _land(board: Board) -> list[Area]:
    return [area for area in board.areas if not area.off_map]


def _moved(board: Board, to: Transform) -> Board:
    return replace(
        board,
        areas=[_moved_area(area, to) for area in board.areas],
        lines=[replace(line, strokes=_moved_strokes(line.strokes, to)) for line in board.lines],
        borders=[replace(border, strokes=_moved_strokes(border.strokes, to)) for border in board.borders],
    )


def _moved_area(area: Area, to: Transform) -> Area:
    return replace(area, outline=_moved_strokes(area.outline, to), centre=_rounded(to(area.centre)))


def _moved_strokes(strokes: Iterable[Sequence[Point]], to: Transform) -> list[list[Point]]:
    return [[_rounded(to(point)) for point in stroke] for stroke in strokes]


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)
