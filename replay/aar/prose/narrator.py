"""The third stage of a report: the one narrator, which words the outline of any kind of game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from domain.prose import Voice, capitalised
from domain.view.story import Item
from replay.aar.analysis import accounts
from replay.aar.analysis.chronicle import OPENING, SET_UP, Battle, Chapter, Chronicle, joined
from replay.aar.analysis.fighting import interest
from replay.aar.planning.outline import Beat, Outline
from replay.aar.planning.rewrites import Rewrites
from replay.aar.planning.turning_points import TurningPoint, turning_points
from replay.aar.prose.battles import combat_table, in_figures
from replay.aar.prose.fights import Fights
from replay.aar.prose.framing import conclusion, opening, overview
from replay.aar.prose.memory import Memory
from replay.aar.prose.stocktaking import Stocktaking
from replay.aar.prose.verdicts import judged
from replay.aar.prose.wording import Sentence, Told, told
from replay.aar.sections.illustrator import Illustrator
from replay.aar.sections.notes import Remarks, shown
from replay.aar.sections.sheets import sheets_at
from replay.aar.tabletop.paragraphs import table_paragraphs
from replay.document import Block, Heading

PASSAGE = 4
"""Quiet turns are run together into one paragraph until it has this many sentences."""
KEY_BATTLES = {"summary": 0, "standard": 1, "full": 1}
"""How many combats are given in figures for each chapter or, in a full report, for each turn beside its table."""


class Narrator:
    def __init__(self, story: Chronicle, plan: Outline, remarks: Remarks, rewrites: Rewrites, depth: str) -> None:
        self.story, self.plan, self.remarks, self.rewrites, self.depth = story, plan, remarks, rewrites, depth
        self.voice, self.memory = Voice(), Memory(story, plan.items)
        self.fights = Fights(story, self.voice, self.memory, depth == "full")
        self.stock = Stocktaking(story, self.voice, self.memory, depth == "full")
        self.illustrator = Illustrator(story, plan.turns, self._stretches(), depth)
        self._sides = [side for side in map(story.side, story.seats) if not (story.open_table or side.endswith("s"))]
        """The sides whose names are singular, and so can be called "it"."""

    def _stretches(self) -> list[Chapter]:
        """The runs of turns that each close with a stocktaking and a map."""
        return list(self.plan.turns) if self.depth == "full" else [joined(turns) for turns in self.plan.chapters]

    def overview(self) -> Told:
        return told("overview", overview(self.story, self.plan, self.stock), sides=self._sides)

    def opening(self) -> Iterator[Block]:
        yield told("opening", opening(self.story, self.plan))
        yield from self.illustrator.opening()

    def conclusion(self) -> Told:
        return told("conclusion", conclusion(self.story, self.plan), sides=self._sides)

    def chapter(self, turns: Sequence[Chapter]) -> Iterator[Block]:
        if self.depth != "full" or len(turns) == 1:
            yield from self._under(Heading(2, self._title(turns)), turns)
            return
        yield Heading(2, self._title(turns))
        for turn in turns:
            yield from self._under(Heading(3, self._dated(turn)), [turn])

    def _under(self, heading: Heading, turns: Sequence[Chapter]) -> list[Block]:
        blocks, whole = list(self._stretch(turns)), joined(turns)
        if any(not isinstance(one, Told) or one.spans or one.id in self.rewrites.positions for one in blocks):
            return [heading, *blocks]
        lull = Sentence("nothing of note was recorded", [Item("lull", [whole.first, whole.last])])
        return [] if whole.name in (SET_UP, OPENING) else [heading, told(whole.id, [lull])]

    def _dated(self, turn: Chapter) -> str:
        title = turn.label if self.story.open_table else capitalised(turn.label)
        return f"{title}, {turn.date}" if turn.date and turn.date not in title else title

    def _title(self, turns: Sequence[Chapter]) -> str:
        whole = joined(turns)
        dates = self._dated(whole) if len(turns) == 1 else f"{turns[0].when} to {turns[-1].when}"
        dates = dates if self.story.open_table else capitalised(dates)
        beats = sorted(self.plan.beats_in(whole), key=lambda beat: -beat.weight)
        titles = (beat.lead.headline for beat in beats if beat.lead.headline)
        fought = (f"the fight for {self.story.place(beat.lead.areas[0])}" for beat in beats if beat.lead.clash)
        title = next(titles, "") or (next(fought, "") if self.story.seen_whole else "")
        return f"{dates}: {capitalised(title)}" if title else dates

    def _stretch(self, turns: Sequence[Chapter]) -> Iterator[Block]:
        story, whole = self.story, joined(turns)
        gist = self._gist(whole) if len(turns) > 1 else []
        passages, unsummed = self._accounts(turns)
        close = self._close(whole, unsummed)
        written = [*gist, *(one for _, paragraphs in passages for one in paragraphs), close]
        named = {one.id for one in written if isinstance(one, Told)}
        yield from gist
        for span, paragraphs in passages:
            yield from paragraphs
            yield from (told(name, []) for name in self.rewrites.within(span.first, span.last) if name not in named)
            yield from [close] if span.last == whole.last else []
            # A map at a chapter's end would float into the next one on a printed page.
            yield from self.illustrator.after(whole) if span.first == whole.first else []
            yield from shown(story, self.remarks.within(max(span.first, story.turns[0].opens + 1), span.last))
        if self.depth == "full" and whole.battles:
            yield combat_table(story, whole.battles)
        if self.depth == "full" and whole.last < self.plan.turns[-1].last:
            before, after = (story.scenes[at].sheets for at in (whole.opens, whole.closes))
            yield from sheets_at(story, [sheet for sheet in after[:1] if sheet not in before], whole.closes, 3)

    def _accounts(self, turns: Sequence[Chapter]) -> tuple[list[tuple[Chapter, list[Heading | Told]]], list[Item]]:
        """Each passage with its paragraphs, and the items that are left for the chapter's close to sum up."""
        key, several = self._key_battles(joined(turns)), len(turns) > 1
        passages, unsummed = [], list[Item]()
        for passage in self._passages(turns):
            span = joined(passage)
            paragraphs = [*([self._passage(span)] if len(passage) > 1 else self._turn(span, dated=several))]
            fought = (battle for battle in key if span.first <= battle.position <= span.last)
            paragraphs += [in_figures(self.story, battle, self.voice, self.memory) for battle in fought]
            if several and self.rewrites.singles_out(passage[0]):
                paragraphs.append(told(f"{span.id}-close", self.stock.forces(self.plan.items_in(span))))
            else:
                unsummed += self.plan.items_in(span)
            passages.append((span, paragraphs))
        return passages, unsummed

    def _passages(self, turns: Sequence[Chapter]) -> Iterator[list[Chapter]]:
        """Run quiet turns together. Where the referee saw only part of the game, each turn stands alone."""
        run: list[Chapter] = []
        for turn in turns:
            alone = not self.story.seen_whole or self.rewrites.singles_out(turn)
            if run and alone:
                yield run
                run = []
            run.append(turn)
            if alone or len(self.plan.beats_in(joined(run))) >= PASSAGE:
                yield run
                run = []
        if run:
            yield run

    def _passage(self, span: Chapter) -> Told:
        sentences: list[Sentence] = []
        for when, beats in groupby(self.plan.beats_in(span), lambda beat: self.story.turn_at(beat.position).when):
            sentences += self._sentences(beats, when)
        return told(_name(span), sentences, sides=self._sides)

    def _turn(self, turn: Chapter, dated: bool) -> Iterator[Heading | Told]:
        beats = self.plan.beats_in(turn)
        if self.story.open_table:
            yield from self._table_turn(turn, beats, dated)
        elif self.story.table_side:
            yield told(turn.id, self._sentences(beats), self._dated(turn) * dated, self._sides)
        elif dated and not self.rewrites.singles_out(turn):
            yield self._passage(turn)
        else:
            when = turn.when * dated
            for name, own in self._by_side(turn, beats).items():
                yield told(name, self._sentences(own, when), sides=self._sides)
                when *= not own

    def _by_side(self, turn: Chapter, beats: Sequence[Beat]) -> dict[str, list[Beat]]:
        """A turn's news, and then each side's part: all that happened while that side had the move."""
        began: dict[str, int] = {}
        for one in turn.moments:
            if one.seat and any(arrow.kind in ("move", "attack") for arrow in one.caption.arrows):
                began.setdefault(one.seat, one.position)
        seats = [None, *dict.fromkeys([*began, *self.story.seats])]
        parts: list[list[Beat]] = [[] for _ in seats]
        reached = 0
        for beat in beats:
            moving = [seats.index(seat) for seat, at in began.items() if at <= beat.position]
            reached = max([reached, *moving])
            parts[max(reached, seats.index(beat.lead.seat) * (not beat.lead.areas), bool(beat.lead.seat))].append(beat)
        return {f"{turn.id}-{seat}" if seat else turn.id: part for seat, part in zip(seats, parts, strict=True)}

    def _table_turn(self, turn: Chapter, beats: Sequence[Beat], dated: bool) -> Iterator[Heading | Told]:
        if dated and beats:
            yield Heading(3, turn.name)
        yield from table_paragraphs(f"chapter-{turn.first}", [beat.lead for beat in beats])

    def _sentences(self, beats: Iterable[Beat], when: str = "") -> Iterator[Sentence]:
        """The beats in words, the first with its date if ``when`` gives one."""
        before = None
        for beat in beats:
            background = list(self.fights.background(beat))
            yield from background
            before = said = self.fights.sentence(beat, None if background else before)
            yield Sentence(f"in {when}, {said.text}", said.items) if when else said
            when = ""

    def _key_battles(self, stretch: Chapter) -> list[Battle]:
        """The most telling of the combats that the account speaks of, one to a place."""
        spoken = {at for beat in self.plan.beats_in(stretch) if beat.lead.clash for at in beat.lead.positions[-2:]}
        best: dict[str, Battle] = {}
        for battle in sorted(stretch.battles, key=lambda battle: -interest(self.story, battle)):
            if battle.position in spoken and battle.clash.defenders and len(best) < KEY_BATTLES[self.depth]:
                best.setdefault(battle.target, battle)
        return sorted(best.values(), key=lambda battle: battle.position)

    def _gist(self, stretch: Chapter) -> list[Told]:
        """The paragraph that says which side gained ground in these turns, and which had the luck."""
        if not self.story.seen_whole:
            return []
        sums = [*accounts.ground(self.story, stretch), *accounts.runs_of_dice(self.story, stretch)]
        return [told(f"{_name(stretch)}-gist", map(self.stock.account, sums))]

    def _close(self, stretch: Chapter, items: Sequence[Item]) -> Told:
        story, sentences = self.story, list(self.stock.forces(items))
        scored = story.score(stretch.closes) != story.score(stretch.opens)
        if scored and story.seen_whole and stretch.last < self.plan.turns[-1].last:  # The last score opens the report.
            sentences += map(self.stock.account, accounts.standing(story, stretch.closes))
        name = _name(stretch) if len(stretch.turns) > 1 else stretch.id
        return told(f"{name}-close", sentences, sides=self._sides)

    def turning_points(self) -> list[Told]:
        whole = joined(self.plan.turns)
        reworded = self.rewrites.within(whole.first, whole.last, points=True)
        paragraphs = []
        for point in turning_points(self.story, self.plan, self.depth):
            cause = point.cause
            name = next((name for name, at in reworded.items() if at in cause.positions), _point_name(point))
            reworded.pop(name, None)
            title = f"{cause.headline}, {self.story.turn_at(cause.position).when}"
            paragraphs.append((cause.position, told(name, judged(self.story, point, self.voice), title)))
        paragraphs += [(at, told(name, [])) for name, at in reworded.items()]
        return [paragraph for _, paragraph in sorted(paragraphs, key=lambda pair: pair[0])]


def _name(stretch: Chapter) -> str:
    """The id of a paragraph that tells both sides' doings together."""
    return stretch.id.replace("turn-", "turns-", 1)


def _point_name(point: TurningPoint) -> str:
    cause = point.cause
    return f"point-{cause.areas[0] if cause.kind == 'capture' else cause.kind}-{cause.position}"
