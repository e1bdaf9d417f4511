"""The narrative of a game that was played on its owners' table.

The referee saw only what it was told, so this account infers nothing about fronts or fortunes: it gives each turn's
news, its map and its record.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from domain.prose import capitalised
from domain.view.captions import Arrow, Caption
from replay.aar.analysis.chronicle import SET_UP, Chapter, Chronicle, Moment, joined
from replay.aar.prose.situation import the_score
from replay.aar.prose.wording import Voice, prose, sentence, short_list, spelled_count
from replay.aar.sections.appendix import ending, result_of, result_words
from replay.aar.sections.maps import map_at
from replay.aar.sections.notes import Remarks, shown
from replay.aar.sections.owners_map import OwnersAtlas
from replay.aar.sections.sheets import sheets_at
from replay.diagram import Marks
from replay.document import Block, Heading, Items, Paragraph, Span

MOST_MAPS = {"summary": 2, "standard": 6, "full": 30}
MOST_CLOSE_UPS = {"summary": 1, "standard": 1, "full": 3}
"""Of the owner's map, in a turn."""
MOST_LINES = {"summary": 0, "standard": 40, "full": 10_000}
"""Of a turn's record. Where there are more, the routine kinds are left out first."""
WEIGHTY = ("combat", "control", "score", "verdict")
ROUTINE = ("admin", "move", "reinforcement", "roll")
UNTOLD = ("turn", "phase", "table", "dispute", "undo")
MOST_ARROWS = 12
LARGE_BOARD = 100
"""In areas."""


@dataclass
class Diarist:
    story: Chronicle
    turns: Sequence[Chapter]
    remarks: Remarks
    depth: str

    def __post_init__(self) -> None:
        self.told, self.chapters = joined(self.turns), self.turns
        busiest = sorted(self.turns, key=lambda turn: -self._activity(turn))[: MOST_MAPS[self.depth]]
        self._mapped = {turn.first for turn in busiest if self._activity(turn) and turn.name != SET_UP}

    def overview(self) -> Paragraph:
        first, last = self.turns[0], self.turns[-1]
        span = first.when if first is last else f"the game from {first.when} to {last.when}"
        lines = [
            f"this report follows {span}",
            "whatever the referee could not see rests on what the players declared",
        ]
        if bots := short_list(map(self.story.side, self.story.match.seating.bots)):
            lines.append(f"a bot played {bots}, and invented the facts that it declared")
        if result := result_of(self.story, self.told):
            lines.append(f"in the end {result_words(self.story, result)}")
        return prose("overview", map(sentence, lines))

    def opening(self) -> Iterator[Block]:
        story, start = self.story, self.told.opens
        scene = story.scenes[start]
        before = story.moments[: story.turns[0].first - 1] if self.turns[0] is story.turns[0] else []
        conditions = (f"{capitalised(title)}: {text.rstrip('.')}." for title, text in scene.panels.items())
        yield prose("opening", [*(one.caption.text for one in _record(before)), *conditions])
        if story.board.areas:
            large = len(story.areas) >= LARGE_BOARD and not story.board.scan
            crop = self._crop(piece.at for piece in scene.summary.pieces.values()) if large else []
            yield map_at(story, "map-opening", start, "At the start.", crop=crop)

    def chapter(self, chapter: Chapter) -> Iterator[Block]:
        story = self.story
        if chapter.name == SET_UP and not (
            _record(chapter.moments) or self.remarks.within(chapter.first, chapter.last)
        ):
            return
        title = capitalised(chapter.label)
        yield Heading(2, f"{title}, {chapter.date}" if chapter.date and chapter.date not in title else title)
        news = dict.fromkeys(sentence(one.caption.headline) for one in chapter.moments if one.caption.headline)
        yield prose(chapter.id, news or ([] if _record(chapter.moments) else ["Nothing of note was recorded."]))
        yield from self._minutes(chapter)
        if chapter.first in self._mapped:
            yield from [self._map(chapter)] if self._changed(chapter) else []
            yield from atlas.moves(chapter, MOST_CLOSE_UPS[self.depth]) if (atlas := OwnersAtlas.of(story)) else []
        if story.board.scan and chapter is self.turns[-1]:
            yield map_at(story, "map-closing", chapter.closes, "At the close.")
        if self.depth == "full" and chapter is not self.turns[-1]:
            before, after = (story.scenes[at].sheets for at in (chapter.opens, chapter.closes))
            yield from sheets_at(story, [sheet for sheet in after[:1] if sheet not in before], chapter.closes, 3)

    def _minutes(self, chapter: Chapter) -> Iterator[Block]:
        """The turn's events, with each note after the one that it speaks of."""
        record = _record(chapter.moments)
        weightiest = sorted(record, key=lambda one: _lightness(one.caption))
        lines = {one.position: _line(one) for one in weightiest[: MOST_LINES[self.depth]]}
        since = max(chapter.first, self.story.turns[0].opens + 1)
        run: list[list[Span]] = []
        for step in _steps(self.story.moments[chapter.first - 1 : chapter.last]):
            # A note is made on an order or a throw, but it speaks of what came of that.
            notes = self.remarks.within(max(step[0].position, since), step[-1].position)
            told = [lines[one.position] for one in step if one.position in lines]
            run += told
            if notes:
                yield from [Items(run)] if run else []
                yield from shown(self.story, notes, occasion=not told)
                run = []
        if run:
            yield Items(run)
        if lines and (more := len(record) - len(lines)):
            yield prose(
                f"{chapter.id}-more", [sentence(f"a full report lists {spelled_count(more, 'more event')} here")]
            )

    def _activity(self, chapter: Chapter) -> int:
        """How many areas changed, and how many steps handled counters on the owner's map."""
        return len(self._changed(chapter)) + sum(bool(one.caption.surface) for one in chapter.moments)

    def _changed(self, chapter: Chapter) -> set[str]:
        """The areas that a piece came to, left or was turned over in, or that changed hands."""
        before, after = (self.story.scenes[at].summary for at in (chapter.opens, chapter.closes))
        pairs = ((before.pieces.get(name), after.pieces.get(name)) for name in {*before.pieces, *after.pieces})
        areas = {piece.at for pair in pairs if pair[0] != pair[1] for piece in pair if piece}
        return (areas | {area for area, _ in after.control.items() - before.control.items()}) & set(self.story.areas)

    def _crop(self, wanted: Iterable[str]) -> list[str]:
        """On a large board, a box at its edge is not worth shrinking the map for."""
        areas = self.story.areas
        return [area for area in wanted if area in areas and (len(areas) < LARGE_BOARD or not areas[area].off_map)]

    def _map(self, chapter: Chapter) -> Block:
        story = self.story
        before, after = (story.scenes[at].summary.control for at in (chapter.opens, chapter.closes))
        colours = {side.seat: side.colour for side in story.board.sides}
        washes = {area: colours[seat] for area, seat in after.items() if before.get(area) != seat and seat in colours}
        drawn = dict.fromkeys(
            (one.kind, tuple(one.path)) for moment in chapter.moments for one in moment.caption.arrows if one.path
        )
        arrows = [Arrow(*one) for one in sorted(drawn, key=lambda one: one[0] == "move")[:MOST_ARROWS]]
        over = chapter is not story.turns[-1] or story.match.summary().result
        caption = f"{'After' if over else 'In'} {chapter.label}."
        crop = self._crop({*self._changed(chapter), *(area for arrow in arrows for area in arrow.path)})
        return map_at(story, f"map-{chapter.closes}", chapter.closes, caption, Marks(caption, (), washes, arrows), crop)

    def turning_points(self, most: int) -> list[Paragraph]:
        """The game's own headlines, if there are so few that each must have mattered."""
        news = [(turn, one) for turn in self.turns for one in turn.moments if one.caption.headline]
        return [
            Paragraph(
                [Span(f"{capitalised(one.caption.headline)}, {turn.when}. ", bold=True), Span(one.caption.text)],
                f"point-news-{one.position}",
            )
            for turn, one in (news if 1 < len(news) <= most else [])
        ]

    def conclusion(self) -> Paragraph:
        story, told = self.story, self.told
        rivals = len(story.score(told.closes)[1]) > 1
        score = the_score(story, told.closes, Voice()) if rivals else ()
        return prose("conclusion", map(str, [ending(story, told, self.turns[-1]), *score]))


def _record(moments: Iterable[Moment]) -> list[Moment]:
    return [one for one in moments if not one.caption.quiet and one.caption.kind not in UNTOLD]


def _lightness(caption: Caption) -> tuple[bool, ...]:
    return not caption.headline, caption.kind not in WEIGHTY, caption.kind in ROUTINE


def _steps(moments: Iterable[Moment]) -> list[list[Moment]]:
    """Each order with what came of it. A throw whose result had to be declared runs on into that declaration."""
    steps: list[list[Moment]] = []
    for moment in moments:
        unread = steps and steps[-1][0].caption.kind == "roll" and not _record(steps[-1])
        if not steps or (moment.ordered and not unread):
            steps.append([])
        steps[-1].append(moment)
    return steps


def _line(moment: Moment) -> list[Span]:
    return [Span(f"{moment.caption.text} "), Span(f"({moment.position})", italic=True)]
