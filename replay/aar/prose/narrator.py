"""The narrative: how the game opened, each chapter of it, and how it stood at the close."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from domain.prose import capitalised
from replay.aar.analysis.chronicle import Chapter, Chronicle, joined
from replay.aar.analysis.turning_points import tides, turning_points
from replay.aar.prose.battles import combat_table, key_battles, weight
from replay.aar.prose.fights import Account
from replay.aar.prose.situation import aftermath, stocktaking, the_score
from replay.aar.prose.wording import (
    Sentence,
    Voice,
    number,
    prose,
    sentence,
    short_list,
    spelled_count,
    times,
    with_pronouns,
)
from replay.aar.sections.appendix import ending, result_of, result_words
from replay.aar.sections.maps import chapter_map, map_at
from replay.aar.sections.notes import Remarks, shown
from replay.document import Block, Heading, Paragraph

LULL = ("there was no fighting", "neither side attacked", "the guns were silent")
FIGHTS = {"summary": 2, "standard": 3, "full": 4}
KEY_BATTLES = {"summary": 0, "standard": 2, "full": 3}
SUMMARY_MAPS = 3


@dataclass
class Narrator:
    story: Chronicle
    turns: Sequence[Chapter]
    remarks: Remarks
    depth: str
    voice: Voice = field(default_factory=Voice)

    def __post_init__(self) -> None:
        self.told = joined(self.turns)
        self.chapters = _periods(self.turns) if self.depth == "summary" else self.turns
        eventful = [one for one in self.chapters if one.battles or one.captures]
        if self.depth == "summary":
            eventful = sorted(eventful, key=lambda one: -len(one.captures))[:SUMMARY_MAPS]
        self._tides = list(tides(self.story, self.turns))
        self._mapped = sorted(one.first for one in eventful)

    def overview(self) -> Paragraph:
        """The whole in a few sentences, for a reader who goes no further."""
        story, told = self.story, self.told
        first, last = self.turns[0], self.turns[-1]
        span = f"{spelled_count(len(self.turns), 'turn')}, from {first.when} to {last.when}"
        combats = spelled_count(len(told.battles), "combat")
        lines = [f"this report follows {combats} {f'in {first.when}' if first is last else f'over {span}'}"]
        if peaks := [(story.side(seat), peak) for seat in story.seats if (peak := self._high_water(seat))]:
            (side, peak), *rest = peaks
            lines.append("; ".join([f"{side} reached its height {peak}", *map(" ".join, rest)]))
        prizes = Counter(one.area for one in told.captures if story.worth(one.area)).most_common(2)
        if prizes:
            (place, count), *others = [(story.place(area), times(count)) for area, count in prizes]
            lines.append(short_list([f"{place} changed hands {count}", *map(" ".join, others)]))
        if result := result_of(story, told):
            lines.append(f"in the end {result_words(story, result)}")
        return prose("overview", map(sentence, lines))

    def _high_water(self, seat: str) -> str:
        story = self.story
        peak = max(self.turns, key=lambda turn: story.held(seat, turn.closes))
        most = story.held(seat, peak.closes)
        if peak is self.turns[-1] or most <= story.held(seat, self.told.opens):
            return ""
        return f"in {peak.when}, with {spelled_count(most, story.board.area_noun)}"

    def opening(self) -> Iterator[Block]:
        story, start = self.story, self.told.opens
        aims = [
            sentence(f"{story.side(seat)} was after {short_list(map(story.place, objectives), most=8)}")
            for seat in story.seats
            if (objectives := story.objectives(seat))
        ]
        yield prose("opening", [*aims, *self._figures(start)])
        manned = {piece.at for piece in story.scenes[start].summary.pieces.values()}
        crop = [area.id for area in story.board.areas if area.id in manned and not area.off_map]
        yield map_at(story, "map-opening", start, f"At the start of turn {self.turns[0].name}.", crop=crop)

    def _figures(self, position: int) -> Iterator[str]:
        """The sides compared, in all that is charted but the score."""
        scene = self.story.scenes[position]
        for title, figures in scene.series.items():
            if title == scene.score:
                continue
            sides = short_list(f"{figure} for {self.story.side(seat)}" for seat, figure in figures.items())
            yield sentence(f"{title} stood at {sides}")

    def chapter(self, chapter: Chapter) -> Iterator[Block]:
        story = self.story
        yield Heading(2, self._title(chapter))
        news = [sentence(one.caption.headline) for one in chapter.moments if one.caption.headline and not one.seat]
        lull = "" if chapter.battles or not self._is_over(chapter) else self.voice.say(LULL)
        yield prose(chapter.id, [*news, lull])
        movers = [one.seat for one in chapter.moments if one.seat and one.caption.kind in ("move", "attack")]
        for seat in dict.fromkeys([*movers, *story.seats]):
            account = Account(story, chapter, seat, self.voice)
            yield prose(f"{chapter.id}-{seat}", account.sentences(FIGHTS[self.depth]))
        yield self._prose(f"{chapter.id}-close", [*aftermath(story, chapter, self.voice), *self._stocktaking(chapter)])
        if chapter.first in self._mapped:
            yield chapter_map(story, chapter, legend=chapter.first == self._mapped[0])
        yield from self._battles_and_notes(chapter)
        if self.depth == "full" and chapter.battles:
            yield combat_table(story, chapter.battles)

    def _battles_and_notes(self, chapter: Chapter) -> Iterator[Block]:
        """The key battles and the notes in the order of play, so that a note follows the battle that it speaks of."""
        since = max(chapter.first, self.story.turns[0].opens + 1)
        for position, paragraph in key_battles(self.story, chapter, self.voice, KEY_BATTLES[self.depth]):
            yield from shown(self.story, self.remarks.within(since, position - 2))
            yield paragraph
            yield from shown(self.story, self.remarks.within(position - 1, position), occasion=False)
            since = position + 1
        yield from shown(self.story, self.remarks.within(since, chapter.last))

    def _title(self, chapter: Chapter) -> str:
        name = f"Turn{'s' * (len(chapter.turns) > 1)} {chapter.name}" + f", {chapter.date}" * bool(chapter.date)
        news = [point.what for point in self._tides if chapter.first <= point.position <= chapter.last]
        return ": ".join([name, *(news or self._chief_fight(chapter))][:2])

    def _chief_fight(self, chapter: Chapter) -> list[str]:
        if not chapter.battles:
            return []
        story = self.story
        battle = max(chapter.battles, key=lambda one: (story.worth(one.target), one.took, weight(story, one)))
        place = story.place(battle.target)
        if any(one.area == battle.target and one.seat == battle.seat for one in chapter.captures):
            return [capitalised(f"{story.side(battle.seat)} took {place}")]
        beaten = any(one.target == battle.target and one.clash.won for one in chapter.battles)
        return [f"The fight for {place}" if beaten else f"{place} held"]

    def _is_over(self, chapter: Chapter) -> bool:
        return chapter.last < self.story.turns[-1].last or bool(result_of(self.story, chapter))

    def _stocktaking(self, chapter: Chapter) -> Iterator[Sentence]:
        """Sum up the period that this chapter ends, if any. The last is left to the conclusion."""
        for period in _periods(self.story.turns)[:-1]:
            if period.last == chapter.last and period.period:
                yield from stocktaking(self.story, period, self.voice)

    def turning_points(self, most: int) -> list[Paragraph]:
        return turning_points(self.story, self.turns, most)

    def conclusion(self) -> Paragraph:
        story, told = self.story, self.told
        lines = [
            ending(story, told, self.turns[-1]),
            *the_score(story, told.closes, Voice()),
            *map(self._record, story.seats),
        ]
        return self._prose("conclusion", lines)

    def _prose(self, name: str, sentences: Iterable[Sentence]) -> Paragraph:
        return prose(name, with_pronouns([self.story.side(seat) for seat in self.story.seats], sentences))

    def _record(self, seat: str) -> Sentence:
        story = self.story
        control, objectives = story.scenes[self.told.closes].summary.control, story.objectives(seat)
        won = [battle.clash.won for battle in self.told.battles if battle.seat == seat]
        deeds = [f"made {spelled_count(len(won), 'attack')}"]
        if len(won) > 1 or any(won):
            deeds[0] += f", winning {'it' if len(won) == 1 else number(sum(won)) if any(won) else 'none'},"
        if objectives:
            held = short_list(story.place(area) for area in objectives if control.get(area) == seat)
            deeds.append(f"held {held} at the close" if held else "held none of its objectives at the close")
        return Sentence(story.side(seat), f" {short_list(deeds).rstrip(',')}")


def _periods(turns: Sequence[Chapter]) -> list[Chapter]:
    return [joined(list(run)) for _, run in groupby(turns, lambda turn: turn.period or turn.name)]
