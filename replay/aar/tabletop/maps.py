"""An open table's maps: the whole board, where the action was, and what the writers drew or saved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import dist
from typing import Any

from domain.prose import counted
from domain.view.captions import Arrow
from domain.view.surfaces import Tabletop
from replay.aar.analysis.chronicle import Chapter
from replay.commentary.current import Remark
from replay.diagram.key.rows import Entry, arrow_sample, ring_sample
from replay.diagram.signs import PENS
from replay.diagram.surface import Painter, Ring, Shade, Window, busiest, surface_diagram, whole, window_on
from replay.diagram.surface.window import Point, usual_side
from replay.document import Map

MOST_ARROWS, APART = 6, 2
"""For a close-up: how many moves are drawn, and how many counters must lie between their starts or their ends."""


@dataclass(frozen=True)
class Atlas:
    painter: Painter
    tables: Mapping[int, Tabletop]
    board: str
    """The surface on which most of the game was played."""
    shades: Sequence[Shade] = field(default=(), kw_only=True)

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
        since = f" since the start of {chapter.turns[0]}" * (len(chapter.turns) > 1)
        for number, window in enumerate(islice(busiest(after, surface, came.values()), most), 1):
            here = [piece for piece, point in came.items() if window.holds(point)]
            moves = {now[piece]: was[piece] for piece in here if piece in was and window.holds(was[piece])}
            arrows = [Arrow("move", (), surface, route) for route in _longest(moves, side)]
            caption = f"{surface} after {chapter.turns[-1]}: {counted(len(here), 'piece')} moved or placed here{since}."
            which = "Move" if len(arrows) == len(here) else "One of the longest moves"
            key = [(f"{which}, straight from start to end", [arrow_sample("move")])] * bool(arrows)
            yield self._map(f"map-{chapter.closes}-{number}", chapter.closes, window, caption, key, arrows=arrows)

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
            key = [(f"Drawn by {author}", [arrow_sample(one.kind)]) for one in arrows[:1]]
            key += [(f"Ringed by {author}", [ring_sample(one.colour)]) for one in rings[:1]]
            name = f"drawing-{remark.number}-{number}"
            yield self._map(name, position, window, caption, key, arrows=arrows, rings=rings)

    def _map(
        self, name: str, position: int, window: Window, caption: str, key: Sequence[Entry] = (), **marks: Any
    ) -> Map:
        svg = surface_diagram(
            self.painter, self.tables[position], window, caption, shades=self.shades, key=key, **marks
        )
        return Map(name, svg, caption, position)


def _longest(starts: Mapping[Point, Point], side: float) -> list[tuple[Point, Point]]:
    """The longest moves, given each one's start by its end. Few and far apart, they hide little of the map."""
    routes: list[tuple[Point, Point]] = []
    for end, start in sorted(starts.items(), key=lambda move: -dist(*move)):
        crowds = any(min(dist(start, was), dist(end, now)) < APART * side for was, now in routes)
        if dist(start, end) > side and not crowds and len(routes) < MOST_ARROWS:
            routes.append((start, end))
    return routes


def _point(place: Mapping[str, Any]) -> Point:
    return place["x"], place["y"]
