"""An open table's maps: the whole board, where the action was, and what the writers drew or saved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import dist
from typing import Any

from domain.prose import counted
from domain.view.captions import Arrow
from domain.view.surfaces import Tabletop
from replay.aar.analysis.chronicle import Chapter
from replay.commentary.current import Remark
from replay.diagram.signs import PENS
from replay.diagram.surface import Painter, Ring, Window, busiest, surface_diagram, whole, window_on
from replay.diagram.surface.window import usual_side
from replay.document import Map

MOST_ARROWS = 15


@dataclass(frozen=True)
class Atlas:
    painter: Painter
    tables: Mapping[int, Tabletop]
    board: str
    """The surface on which most of the game was played."""

    def overview(self, name: str, position: int, caption: str) -> Map:
        return self._map(name, position, whole(self.tables[position], self.board), caption)

    def action(self, chapter: Chapter, most: int) -> Iterator[Map]:
        """Up to ``most`` maps of the parts to which most pieces came, as the chapter left them."""
        surface, before, after = chapter.surface, self.tables[chapter.opens], self.tables[chapter.closes]
        touched = {piece for step in chapter.steps.values() for piece in step.pieces}
        was, now = (
            {piece: (spot.x, spot.y) for piece, spot in table.spots.items() if spot.surface == surface}
            for table in (before, after)
        )
        came = {piece: point for piece, point in now.items() if piece in touched and was.get(piece) != point}
        side = usual_side(after, surface)
        for number, window in enumerate(islice(busiest(after, surface, came.values()), most), 1):
            here = [piece for piece, point in came.items() if window.holds(point)]
            moves = {now[piece]: was[piece] for piece in here if piece in was and window.holds(was[piece], 3 * side)}
            longest = sorted((move for move in moves.items() if dist(*move) > side), key=lambda move: -dist(*move))
            arrows = [Arrow(PENS["red"], (), surface, [start, end]) for end, start in longest[:MOST_ARROWS]]
            caption = f"{surface} after {chapter.name}: {counted(len(here), 'piece')} moved or placed here."
            caption += " Arrows show the longest moves, straight from start to end." * bool(arrows)
            yield self._map(f"map-{chapter.closes}-{number}", chapter.closes, window, caption, arrows=arrows)

    def view(self, remark: Remark, position: int, author: str) -> Map:
        corners, table = remark.data["areas"], self.tables[position]
        window = whole(table, self.board)
        if corners:
            window = window_on(table, corners[0]["surface"], [_point(one) for one in corners], margin=0)
        caption = remark.data.get("caption") or f"Position {remark.at}, as chosen by {author}."
        return self._map(f"view-{remark.number}", position, window, caption)

    def drawing(self, remark: Remark, position: int, author: str) -> Iterator[Map]:
        """One map for each surface that is drawn on."""
        every_arrow = [
            Arrow(PENS[one["colour"]], (), one["path"][0]["surface"], [_point(place) for place in one["path"]])
            for one in remark.data["arrows"]
        ]
        lit = [
            (one["area"]["surface"], Ring(_point(one["area"]), PENS[one["colour"]]))
            for one in remark.data["highlights"]
        ]
        caption = remark.data.get("caption") or f"Position {remark.at}, as drawn on by {author}."
        for number, surface in enumerate(sorted({*(one.surface for one in every_arrow), *dict(lit)}), 1):
            arrows = [arrow for arrow in every_arrow if arrow.surface == surface]
            rings = [ring for on, ring in lit if on == surface]
            points = [*(ring.point for ring in rings), *(point for arrow in arrows for point in arrow.points)]
            window = window_on(self.tables[position], surface, points)
            yield self._map(f"drawing-{remark.number}-{number}", position, window, caption, arrows=arrows, rings=rings)

    def _map(self, name: str, position: int, window: Window, caption: str, **marks: Any) -> Map:
        svg = surface_diagram(self.painter, self.tables[position], window, caption, **marks)
        return Map(name, svg, caption, position)


def _point(place: Mapping[str, Any]) -> tuple[int, int]:
    return place["x"], place["y"]
