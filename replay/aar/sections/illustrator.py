"""Chooses a report's maps: the opening position, each stretch of turns, and the close."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from domain.view.captions import Arrow
from replay.aar.analysis.chronicle import SET_UP, Chapter, Chronicle
from replay.aar.sections.maps import chapter_map, has_something, map_at
from replay.aar.sections.owners_map import OwnersAtlas
from replay.aar.tabletop.maps import Atlas
from replay.aar.tabletop.sides import shades_of
from replay.diagram import Marks
from replay.document import Map

MOST_MAPS = {"summary": 3, "standard": 7, "full": 30}
MOST_CLOSE_UPS = {"summary": 1, "standard": 1, "full": 3}
"""The most close-ups of the owner's map for a stretch of turns."""
TABLE_MAPS = {"summary": 1, "standard": 2, "full": 3}
"""The most maps of an open table for a stretch of turns."""
MOST_ARROWS = 12
LARGE_BOARD = 100
"""In areas."""


def table_atlas(story: Chronicle) -> Atlas:
    tables = {at: table for at, scene in story.scenes.items() if (table := scene.summary.tabletop)}
    return Atlas(story.painter, tables, story.main_surface, shades=shades_of(story))


class Illustrator:
    def __init__(self, story: Chronicle, turns: Sequence[Chapter], stretches: Sequence[Chapter], depth: str) -> None:
        self.story, self.turns, self.depth = story, turns, depth
        busy = [one for one in stretches if one.name != SET_UP and self._activity(one)]
        self._mapped = {one.first for one in sorted(busy, key=self._activity, reverse=True)[: MOST_MAPS[depth]]}

    @cached_property
    def _atlas(self) -> Atlas:
        return table_atlas(self.story)

    def opening(self) -> Iterator[Map]:
        story, start = self.story, self.turns[0].opens
        manned = [piece.at for piece in story.scenes[start].summary.pieces.values()]
        if story.open_table:
            yield from self._whole_table("map-opening", start, "opening")
        elif story.seen_whole:
            crop = [area.id for area in story.board.areas if area.id in manned and not area.off_map]
            yield map_at(story, "map-opening", start, f"At the start of turn {self.turns[0].name}.", crop=crop)
        elif story.board.areas and has_something(story, start):
            large = len(story.areas) >= LARGE_BOARD and not story.board.scan
            yield map_at(story, "map-opening", start, "At the start.", crop=self._crop(manned) if large else [])

    def after(self, stretch: Chapter) -> Iterator[Map]:
        story = self.story
        if story.open_table:
            yield from self._atlas.action(stretch, TABLE_MAPS[self.depth])
        elif stretch.first in self._mapped and story.seen_whole:
            yield chapter_map(story, stretch)
        elif stretch.first in self._mapped:
            yield from [self._changes(stretch)] if self._changed(stretch) else []
            yield from atlas.moves(stretch, MOST_CLOSE_UPS[self.depth]) if (atlas := OwnersAtlas.of(story)) else []

    def close(self) -> Iterator[Map]:
        end = self.turns[-1].closes
        if self.story.open_table:
            yield from self._whole_table("map-close", end, "close")
        elif self.story.table_side and self.story.board.scan:
            yield map_at(self.story, "map-closing", end, "At the close.")

    def _whole_table(self, name: str, position: int, when: str) -> Iterator[Map]:
        if board := self.story.main_surface:
            yield self._atlas.overview(name, position, f"{board} at the {when}.")

    def _activity(self, chapter: Chapter) -> int:
        """The areas that changed, the combats, and the steps that handled counters on the owner's map."""
        return (
            len(self._changed(chapter))
            + len(chapter.battles)
            + sum(bool(one.caption.surface) for one in chapter.moments)
        )

    def _changed(self, chapter: Chapter) -> set[str]:
        """The areas that a piece came to, left or was turned over in, or that changed hands."""
        before, after = (self.story.scenes[at].summary for at in (chapter.opens, chapter.closes))
        pairs = ((before.pieces.get(name), after.pieces.get(name)) for name in {*before.pieces, *after.pieces})
        areas = {piece.at for pair in pairs if pair[0] != pair[1] for piece in pair if piece}
        return (areas | {area for area, _ in after.control.items() - before.control.items()}) & set(self.story.areas)

    def _crop(self, wanted: Iterable[str]) -> list[str]:
        """The areas to crop to. A large board's off-map boxes are left out, since they would shrink the map."""
        areas = self.story.areas
        return [area for area in wanted if area in areas and (len(areas) < LARGE_BOARD or not areas[area].off_map)]

    def _changes(self, chapter: Chapter) -> Map:
        story = self.story
        before, after = (story.scenes[at].summary.control for at in (chapter.opens, chapter.closes))
        colours = {side.seat: side.colour for side in story.board.sides}
        washes = {area: colours[seat] for area, seat in after.items() if before.get(area) != seat and seat in colours}
        drawn = dict.fromkeys(
            (one.kind, tuple(one.path)) for moment in chapter.moments for one in moment.caption.arrows if one.path
        )
        arrows = [Arrow(*one) for one in sorted(drawn, key=lambda one: one[0] == "move")[:MOST_ARROWS]]
        over = chapter.last < story.turns[-1].last or story.match.summary().result
        caption = f"{'After' if over else 'In'} {chapter.label}."
        crop = self._crop({*self._changed(chapter), *(area for arrow in arrows for area in arrow.path)})
        return map_at(story, f"map-{chapter.closes}", chapter.closes, caption, Marks(caption, (), washes, arrows), crop)
