"""A position as the small map on a game's card: the part of the board where the pieces are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from math import dist, inf

from PIL import Image

from domain.match import Match
from domain.owners_map.overlay import bounds
from domain.view.board import Area, Board
from domain.view.scene import Summary
from domain.view.surfaces import Surface, Tabletop
from replay.aar.writers.images import drawn
from replay.diagram import diagram
from replay.diagram.surface import Painter, Window, busiest, whole
from replay.views.names import counter_of

WIDTH, HEIGHT = 560, 350
QUALITY = 80
AREAS_AROUND, AREAS_IF_EMPTY = 10, 100
"""How many areas are taken in beside those with the action, and how many of a board that has no pieces yet."""


def thumbnail(match: Match, pictures: Mapping[str, bytes]) -> bytes:
    """A WebP picture of ``WIDTH`` by ``HEIGHT`` pixels."""
    board, summary, painter = match.presenter.board(), match.scene().summary, Painter(pictures)
    table = summary.tabletop or Tabletop()
    if board.areas and (board.traced or not board.scan):
        svg = diagram(board, summary, window=_board_window(board, summary), painter=painter, width=WIDTH)
        picture = Image.open(BytesIO(drawn(svg, 1, "#ffffff"))).convert("RGB")
    else:
        picture = painter.paint(table, _table_window(table), WIDTH)
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=QUALITY)
    return encoded.getvalue()


def _board_window(board: Board, summary: Summary) -> Window:
    land = [area for area in board.areas if not area.off_map] or board.areas
    left, bottom, right, top = bounds(land)
    focus = _focus(board, summary, land)
    centres = [area.centre for area in focus] or [((left + right) / 2, (bottom + top) / 2)]
    nearest = sorted(land, key=lambda area: min(dist(area.centre, centre) for centre in centres))
    left, bottom, right, top = bounds(nearest[: AREAS_AROUND + len(focus) if focus else AREAS_IF_EMPTY])
    return _shaped(Window(board.scan.name if board.scan else "", left, -top, right - left, top - bottom))


def _focus(board: Board, summary: Summary, land: Sequence[Area]) -> Sequence[Area]:
    """The two areas in which the sides are closest, or else all that hold pieces."""
    areas = {area.id: area for area in land}
    seats = {(piece.at, counter_of(board, name, piece).seat) for name, piece in summary.pieces.items()}
    held = [(areas[at], seat) for at, seat in sorted(seats) if at in areas]
    facing = [(one, other) for one, ours in held for other, theirs in held if ours != theirs]
    return min(facing, key=lambda pair: dist(pair[0].centre, pair[1].centre)) if facing else [one for one, _ in held]


def _table_window(table: Tabletop) -> Window:
    """A window on the open surface with the most pieces, where those lie thickest."""
    spots = [spot for spot in table.spots.values() if not spot.in_deck]
    counts = Counter(spot.surface for spot in spots)
    shown = [surface for surface in table.surfaces.values() if not surface.private]
    surface = max(shown, key=lambda one: counts[one.name], default=Surface("", 0, 0))
    points = [(spot.x, spot.y) for spot in spots if spot.surface == surface.name]
    window = next(busiest(table, surface.name, points), None) or whole(table, surface.name)
    return _kept_to(surface, _shaped(window, surface.width or inf))


def _shaped(window: Window, widest: float = inf) -> Window:
    """The window of a thumbnail's shape that has this one's centre, and covers it as far as ``widest`` allows."""
    width = min(max(window.width, window.height * WIDTH / HEIGHT), widest)
    height = width * HEIGHT / WIDTH
    left, top = window.left + (window.width - width) / 2, window.top + (window.height - height) / 2
    return Window(window.surface, left, top, width, height)


def _kept_to(surface: Surface, window: Window) -> Window:
    """The window moved in from the surface's edges, along each axis on which it fits."""
    axes = (window.left, surface.width - window.width), (window.top, surface.height - window.height)
    left, top = (min(max(start, 0), room) if room >= 0 else start for start, room in axes)
    return replace(window, left=left, top=top)
