"""Tells an open table's game. It states no outcome, since the log records none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from domain.prose import counted, listed
from domain.view.captions import Caption
from replay.aar.options import ReportOptions
from replay.aar.prose.wording import prose
from replay.aar.sections.notes import MAPPED, Remarks, signed, written
from replay.aar.tabletop.maps import Atlas
from replay.aar.tabletop.story import Chapter, story_of, tables_at
from replay.aar.tabletop.talk import fullest, passages
from replay.audit.findings import ORDINARY, TITLES, UNPROVED, review
from replay.audit.likeness import identity
from replay.commentary.markdown import blocks_of
from replay.diagram.surface import Painter
from replay.document import Block, Heading, Items, Paragraph, Span, Table
from replay.log.archive import Archive
from replay.luck import ledger
from replay.luck.player_words import kind_words, player_words
from replay.luck.words import proof_words, verdict
from replay.projection.fold import WholeLog, match_at
from replay.views.names import players_at

MAPS = {"summary": 1, "standard": 2, "full": 3}
PASSAGES = {"summary": 3, "standard": 20, "full": None}
NAMES = {"summary": 5, "standard": 12, "full": None}
"""For each chapter at each depth, the most maps, passages of talk, and names in a list of pieces."""


class TableNarrator:
    def __init__(self, archive: Archive, options: ReportOptions, remarks: Remarks) -> None:
        self.log, self.options, self.remarks = archive.entries, options, remarks
        self.story = story = story_of(self.log, remarks.every)
        self.end = match_at(WholeLog(self.log), len(self.log))
        self.chapters = chapters = story.between(options.first_turn, options.last_turn)
        steps = {at: step for chapter in chapters for at, step in chapter.steps.items()}
        self.told = told = Chapter(
            "", chapters[0].first, chapters[-1].last, chapters[0].opens, chapters[-1].closes, steps
        )
        self.start = story.chapters[0].opens
        drawn_on = (max(one.at, self.start) for one in remarks.every if one.kind in MAPPED)
        tables = tables_at(self.log, {told.opens, *(chapter.closes for chapter in chapters), *drawn_on})
        lain_on = Counter(spot.surface for spot in tables[told.closes].spots.values())
        self.atlas = Atlas(
            Painter(archive.pictures), tables, told.surface or max(lain_on, key=lain_on.__getitem__, default="")
        )

    def particulars(self) -> dict[str, str]:
        names = dict.fromkeys(chapter.name for chapter in (self.chapters[0], self.chapters[-1]))
        players, result = listed(players_at(self.end)), self._result()
        return {"Players": players or "Not named", "Covers": " to ".join(names), "Result": result or "Not recorded"}

    def _result(self) -> str:
        if not (result := self.end.summary().result):
            return ""
        return f"{result.winner} won ({result.kind})" if result.winner else f"No winner ({result.kind})"

    def sections(self, progress: Callable[[int, int], None]) -> Iterator[tuple[str, Iterable[Block]]]:
        wanted, told, remarks = self.options.sections, self.told, self.remarks
        ending = f". {result}." if (result := self._result()) else ", and its log records no result."
        overview = prose("overview", [*_tally(told.steps.values()), f"No rules judged this game{ending}"])
        yield "", [*blocks_of(remarks.latest("introduction")), overview, *self._notes(0, self.start)]
        if "opening" in wanted:
            yield "The opening position", self._whole_board("map-opening", told.opens, "opening")
        if "turns" in wanted:
            yield "The course of the game", self._course(progress)
        if "charts" in wanted:
            yield "The dice", self._dice()
        if "disputes" in wanted:
            yield "Findings", self._findings()
        closing = self._whole_board("map-close", told.closes, "close")
        yield "The position at the close", [*closing, *blocks_of(remarks.latest("conclusion"))]
        if "appendix" in wanted:
            head = self.log[-1]
            said = Span(f"The log has {head.position} events, and its head hash is ")
            yield "Appendix", [Paragraph([said, Span(head.hash, code=True), Span(".")], "hash")]

    def _whole_board(self, name: str, position: int, when: str) -> Iterator[Block]:
        if self.atlas.board:
            yield self.atlas.overview(name, position, f"{self.atlas.board} at the {when}.")

    def _course(self, progress: Callable[[int, int], None]) -> Iterator[Block]:
        for done, chapter in enumerate(self.chapters, 1):
            yield Heading(2, chapter.name)
            yield prose(f"chapter-{chapter.first}", _tally(chapter.steps.values()))
            maps = list(self.atlas.action(chapter, MAPS[self.options.depth]))
            yield from (*maps[:1], *self._talk(chapter), *maps[1:])
            yield prose(f"chapter-{chapter.first}-left", self._departures(chapter))
            yield from self._notes(max(chapter.first, self.start + 1), chapter.last)
            progress(done, len(self.chapters))

    def _talk(self, chapter: Chapter) -> Iterator[Block]:
        every = passages(chapter.steps)
        if kept := fullest(every, PASSAGES[self.options.depth]):
            which = f"The {len(kept)} longest of {len(every)} passages of talk and dice, in order:"
            yield prose(f"chapter-{chapter.first}-talk", [which] if len(kept) < len(every) else [])
            yield Items([passage.spans for passage in kept])

    def _departures(self, chapter: Chapter) -> Iterator[str]:
        """What lay on the board as the chapter opened, and did not at its close."""
        before, after, board = self.atlas.tables[chapter.opens], self.atlas.tables[chapter.closes], self.atlas.board
        touched = {piece for step in chapter.steps.values() for piece in step.pieces}
        gone = defaultdict[str, Counter[str]](Counter)
        for piece, spot in before.spots.items():
            now = after.spots[piece].surface if piece in after.spots else ""
            if spot.surface == board != now and identity(piece) and piece in touched:
                gone[now][before.faces[piece].name.strip() or "an unnamed piece"] += 1
        for surface, names in gone.items():
            named = names.most_common(NAMES[self.options.depth])
            words = [name if count == 1 else f"{count} \N{MULTIPLICATION SIGN} {name}" for name, count in named]
            if rest := names.total() - sum(count for _, count in named):
                words.append(counted(rest, "other piece"))
            yield (
                f"Moved from {board} to {surface}: {listed(words)}."
                if surface
                else f"Taken off {board}: {listed(words)}."
            )

    def _notes(self, first: int, last: int) -> Iterator[Block]:
        for remark in self.remarks.within(first, last):
            author, position = signed(remark, remark.author), max(remark.at, self.start)
            if remark.kind == "view":
                yield self.atlas.view(remark, position, author)
            elif remark.kind == "drawing":
                yield from self.atlas.drawing(remark, position, author)
            else:
                yield written(remark, author, self._occasion(remark.at))

    def _occasion(self, position: int) -> Sequence[Paragraph]:
        if position <= self.start:
            return []
        dropped = "" if position in self.story.live else " (This was later taken back.)"
        return [Paragraph([Span(self.story.captions[position].text + dropped, italic=True)])]

    def _dice(self) -> Iterator[Block]:
        luck = ledger(self.log[: self.told.last])
        if not luck.players:
            return
        yield prose("luck", [verdict(luck.fairness), proof_words(luck) if luck.rolls else UNPROVED])
        for number, (name, player) in enumerate(luck.players.items(), 1):
            yield prose(f"luck-{number}", [player_words(name, player), *map(kind_words, player.kinds)])
            for kind in player.kinds:
                if (spread := kind.totals or kind.faces) and self.options.depth != "summary" and len(spread) <= 12:
                    counts, fair = [str(one.count) for one in spread], [f"{one.expected:.1f}" for one in spread]
                    yield Table(
                        [kind.dice, *(str(one.value) for one in spread)], [["Rolled", *counts], ["Expected", *fair]]
                    )

    def _findings(self) -> Iterator[Block]:
        found = [one for one in review(self.log[: self.told.last]).findings if one.position >= self.told.first]
        kinds = Counter(TITLES[one.kind] for one in found)
        if found:
            yield prose("disputes", [*(f"{title}: {count}." for title, count in kinds.items()), ORDINARY])
        if found and self.options.depth == "full":
            yield Items([[Span(f"Position {one.position}. ", bold=True), Span(one.text)] for one in found])


def _tally(steps: Iterable[Caption]) -> list[str]:
    made = [step for step in steps if not step.chapter]
    players = Counter(step.player for step in made if step.player)
    rolls = sum(len(step.rolls) - len(step.undone_rolls) for step in made)
    shares = listed(f"{name} made {count}" for name, count in players.most_common())
    return [
        f"Play took {counted(len(made), 'step')}, with {counted(max(rolls, 0), 'roll')}.",
        shares and f"Of the steps, {shares}.",
    ]
