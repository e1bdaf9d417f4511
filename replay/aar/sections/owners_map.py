"""The maps of a refereed game that was played on its owner's map, with the players' own counters."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.view.captions import Arrow
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.tabletop.maps import Atlas
from replay.commentary.current import Remark
from replay.diagram import Marks, diagram
from replay.diagram.key.rows import Entry, arrow_sample
from replay.diagram.surface import Window, window_on
from replay.diagram.surface.window import usual_side
from replay.document import Map

MARGIN, MOST_ACROSS = 3, 32
"""In counters: the ground shown round a turn's moves, and the widest map on which they can be told apart."""


@dataclass(frozen=True)
class OwnersAtlas(Atlas):
    """An open table's maps, with the game's own areas and pieces drawn on the first surface."""

    story: Chronicle

    @classmethod
    def of(cls, story: Chronicle) -> "OwnersAtlas | None":
        tables = {at: tabletop for at, scene in story.scenes.items() if (tabletop := scene.summary.tabletop)}
        return cls(story.painter, tables, story.board.scan.name, story) if tables and story.board.scan else None

    def moves(self, chapter: Chapter, most: int) -> Iterator[Map]:
        """One map of all that the players' counters did, or if that would be illegible, up to ``most`` of its parts."""
        surface = chapter.surface
        before, after = self.tables[chapter.opens].spots, self.tables[chapter.closes]
        came = {one: spot for one, spot in after.spots.items() if spot.surface == surface and before.get(one) != spot}
        if not came:
            return
        routes = dict.fromkeys(
            ((was.x, was.y), (spot.x, spot.y))
            for piece, spot in came.items()
            if (was := before.get(piece)) and was.surface == spot.surface and (was.x, was.y) != (spot.x, spot.y)
        )
        points = [*((spot.x, spot.y) for spot in came.values()), *(start for start, _ in routes)]
        window = window_on(after, surface, points, MARGIN)
        if window.width > MOST_ACROSS * usual_side(after, surface):
            yield from self.action(chapter, most)
            return
        arrows = [Arrow("move", (), surface, route) for route in routes]
        caption = f"{surface} after {chapter.label}." + " Arrows run straight from start to end." * bool(arrows)
        key = [("Move", [arrow_sample("move")])] * bool(arrows)
        yield self._map(f"map-{chapter.closes}-1", chapter.closes, window, caption, key, arrows=arrows)

    def on_points(self, remark: Remark) -> Remark:
        """A view or a drawing, with the point of each area that it names."""

        def point(place: str | Mapping[str, Any]) -> Mapping[str, Any]:
            if not isinstance(place, str):
                return place
            x, y = self.story.areas[place].centre
            return {"surface": self.board, "x": round(x), "y": round(-y)}

        data = remark.data
        places = {
            "areas": list(map(point, data.get("areas", ()))),
            "arrows": [{**one, "path": list(map(point, one["path"]))} for one in data.get("arrows", ())],
            "highlights": [{**one, "area": point(one["area"])} for one in data.get("highlights", ())],
        }
        return replace(remark, data={**data, **places})

    def _map(
        self, name: str, position: int, window: Window, caption: str, key: Sequence[Entry] = (), **marks: Any
    ) -> Map:
        if window.surface != self.board:
            return super()._map(name, position, window, caption, key, **marks)
        summary = self.story.scenes[position].summary
        svg = diagram(
            self.story.board, summary, Marks(caption, **marks), window=window, painter=self.painter, page=True
        )
        return Map(name, svg, caption, position)
