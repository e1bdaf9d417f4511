"""A sheet's two maps, as pictures and in words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from domain.owners_map.overlay import bounds
from domain.view.board import Board
from domain.view.captions import Arrow
from domain.view.scene import Summary
from domain.view.surfaces import Tabletop
from replay.diagram import Marks, diagram
from replay.diagram.surface import Painter, Ring, Window, surface_diagram, window_on
from replay.diagram.surface.comparison import RING
from replay.diagram.svg import LIT
from replay.ruling.model import Map

WIDTH, SHAPE = 440, 1.5
MARGIN = 1.6
"""How much more than the areas in question a map shows."""


def board_maps(
    board: Board,
    moments: Mapping[str, Summary],
    pieces: Sequence[str],
    areas: Sequence[str],
    arrows: Sequence[Arrow],
    pictures: Mapping[str, bytes],
) -> list[Map]:
    """The part of the board that holds the pieces and areas, at each moment. The first has the arrows."""
    labels = {area.id: area.label for area in board.areas}
    stood = [summary.pieces[name].at for summary in moments.values() for name in pieces if name in summary.pieces]
    places = list(dict.fromkeys([*stood, *areas]))
    window = _window(board, {*places, *(area for arrow in arrows for area in arrow.path)})
    painter, maps = Painter(pictures), list[Map]()
    for title, summary in moments.items():
        marks = Marks(title, pieces, dict.fromkeys(areas, LIT), () if maps else arrows)
        svg = diagram(board, summary, marks, window=window, painter=painter, width=WIDTH) if labels else ""
        there = (
            (labels.get(one.at, one.at), name, one.marks) for name, one in summary.pieces.items() if one.at in places
        )
        maps.append(Map(title, svg, _stacks(there)))
    return maps


def table_maps(
    moments: Mapping[str, Tabletop], pieces: Sequence[str], arrows: Sequence[Arrow], pictures: Mapping[str, bytes]
) -> list[Map]:
    """The part of a surface round the pieces, which are ringed. The last moment has the arrows."""
    spots = [(table, table.spots[one]) for table in moments.values() for one in pieces if one in table.spots]
    if not spots:
        return []
    latest, surface = spots[-1][0], spots[-1][1].surface
    window = window_on(latest, surface, [(spot.x, spot.y) for _, spot in spots if spot.surface == surface])
    painter, maps = Painter(pictures), list[Map]()
    for title, table in moments.items():
        here = {one: table.spots[one] for one in pieces if one in table.spots}
        rings = [Ring((spot.x, spot.y), RING) for spot in here.values() if spot.surface == surface]
        drawn = [arrow for arrow in arrows if arrow.surface == surface and len(maps) == len(moments) - 1]
        svg = surface_diagram(painter, table, window, title, arrows=drawn, rings=rings, width=WIDTH)
        there = (
            (spot.place_name() or f"{spot.surface} {spot.x},{spot.y}", table.faces[one].name, table.faces[one].marks)
            for one, spot in here.items()
        )
        maps.append(Map(title, svg, _stacks(there)))
    return maps


def _window(board: Board, places: set[str]) -> Window | None:
    """A view that is close enough to read each counter on a small map, or ``None`` for the whole board."""
    wanted = [area for area in board.areas if area.id in places]
    if not wanted:
        return None
    left, bottom, right, top = bounds([area for area in wanted if not area.off_map] or wanted)
    across = MARGIN * max(right - left, SHAPE * (top - bottom)) * (1 if len(wanted) > 1 else 2)
    if not across:
        return None
    down, surface = across / SHAPE, board.scan.name if board.scan else ""
    return Window(surface, (left + right - across) / 2, -(bottom + top + down) / 2, across, down)


def _stacks(pieces: Iterable[tuple[str, str, Sequence[str]]]) -> list[str]:
    stacks = defaultdict(list)
    for place, name, marks in pieces:
        stacks[place].append((name or "a piece") + (f" ({', '.join(marks)})" if marks else ""))
    return [f"{place}: {', '.join(names)}" for place, names in stacks.items()]
