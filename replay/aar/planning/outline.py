"""The second stage of a report: which items are told, and where its chapters are cut."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from domain.view.story import DETAIL, MAJOR, ROUTINE, Item
from replay.aar.analysis.chronicle import Chapter, Chronicle, joined
from replay.aar.analysis.fighting import UNFOUGHT

WORDS = {"summary": 300, "standard": 1000}
"""The most words for the course of the game. With the rest, a standard report is about ten minutes' reading."""
USUAL_SENTENCE = 18
FEWEST_CHAPTERS, MOST_CHAPTERS, USUAL_TURNS = 4, 7, 4
SPAN = 3
"""The turns either side of a moment over which a change of fortune is measured."""
SUMMED = ("arrival", "loss")
"""The kinds that are told together, as a chapter closes."""
MOST_REPEATS = 4
"""How often one phrase may be used. A phrase is four words running, none of them a name or a figure."""


@dataclass(frozen=True, slots=True)
class Beat:
    """What one sentence tells: an item, or a run of places that one side entered with no combat."""

    items: Sequence[Item]
    weight: float

    @property
    def lead(self) -> Item:
        return self.items[0]

    @property
    def position(self) -> int:
        return self.items[-1].position


@dataclass(frozen=True)
class Outline:
    turns: Sequence[Chapter]
    chapters: Sequence[Sequence[Chapter]]
    """The turns of each."""
    items: Sequence[Item]
    """All of the course of the game, told or not, from its first turn."""
    beats: Sequence[Beat]
    """What is told of it."""
    framing: Sequence[Item]

    def part(self, name: str) -> list[Item]:
        return [item for item in self.framing if item.part == name]

    def items_in(self, stretch: Chapter) -> Sequence[Item]:
        return _within(self.items, stretch)

    def beats_in(self, stretch: Chapter) -> Sequence[Beat]:
        return _within(self.beats, stretch)


T = TypeVar("T", Item, Beat)


def _within(ordered: Sequence[T], stretch: Chapter) -> Sequence[T]:
    start = bisect_left(ordered, stretch.first, key=lambda one: one.position)
    return ordered[start : bisect_right(ordered, stretch.last, key=lambda one: one.position)]


def outline(story: Chronicle, turns: Sequence[Chapter], items: Sequence[Item], depth: str) -> Outline:
    course = [item for item in items if item.part == "course"]
    beats = list(_beats(story, _within(course, joined(turns))))
    chapters = _chapters(story, turns, course, depth)
    if depth != "full" and not story.open_table:  # Its talk is chosen as it is read.
        beats = _chosen(beats, [joined(chapter) for chapter in chapters], WORDS[depth])
    return Outline(turns, chapters, course, beats, [item for item in items if item.part != "course"])


def _beats(story: Chronicle, items: Sequence[Item]) -> Iterator[Beat]:
    def march(item: Item) -> tuple[str | None, int] | None:
        unfought = item.kind == "capture" and item.how in UNFOUGHT and not (item.headline or item.words)
        return (item.seat, story.turn_at(item.position).first) if unfought else None

    for marching, run in groupby((item for item in items if item.words or item.kind not in SUMMED), march):
        if marching:
            places = list(run)
            yield Beat(places, min(ROUTINE + len(places) / 3, MAJOR - 1))
        else:
            yield from (Beat([item], item.weight) for item in run)


def _chosen(beats: Sequence[Beat], chapters: Sequence[Chapter], room: int) -> list[Beat]:
    """All that is major, the best of each chapter, and then the weightiest that there is room for.

    A lesser beat is left out if it would use a phrase more than ``MOST_REPEATS`` times.
    """
    ranked = sorted((beat for beat in beats if beat.weight > DETAIL), key=lambda beat: -beat.weight)
    best = {id(max(own, key=lambda beat: beat.weight)) for one in chapters if (own := _within(beats, one))}
    kept, said = set(), Counter[str]()
    for beat in sorted(ranked, key=lambda beat: beat.weight < MAJOR and id(beat) not in best):
        needed, phrases = beat.weight >= MAJOR or id(beat) in best, _phrases(beat.lead.words)
        if not needed and any(said[phrase] + count > MOST_REPEATS for phrase, count in phrases.items()):
            continue
        room -= len(beat.lead.words.split()) or USUAL_SENTENCE
        if room >= 0 or needed:
            kept.add(id(beat))
            said += phrases
    return [beat for beat in beats if id(beat) in kept]


def _phrases(words: str) -> Counter[str]:
    return Counter(re.findall(r"\b(?=((?:[a-z]+ ){3}[a-z]+)\b)", words))


def _chapters(story: Chronicle, turns: Sequence[Chapter], items: Sequence[Item], depth: str) -> list[Sequence[Chapter]]:
    """Cut where the game turned most, preferring cuts that leave no chapter very short."""
    wanted = min(max(FEWEST_CHAPTERS, 1 + len(turns) // USUAL_TURNS), MOST_CHAPTERS)
    if depth == "summary":
        wanted = FEWEST_CHAPTERS
    if len(turns) <= (FEWEST_CHAPTERS if story.seen_whole else MOST_CHAPTERS):
        wanted = len(turns)
    turning = [_turning(story, turns, index, _within(items, turn)) for index, turn in enumerate(turns)]
    cuts = [0, len(turns)]
    while len(cuts) <= wanted:
        _, cut = max(
            (turning[at] * (min(at - start, end - at) - 0.9) ** 0.8, at)
            for start, end in pairwise(cuts)
            for at in range(start + 1, end)
        )
        cuts = sorted([*cuts, cut])
    return [turns[start:end] for start, end in pairwise(cuts)]


def _turning(story: Chronicle, turns: Sequence[Chapter], index: int, items: Sequence[Item]) -> float:
    """How much the game turned as a turn began: by its news, and by the change in who was gaining ground."""
    news = max((item.weight for item in items if item.headline), default=0) ** 2 / MAJOR
    if not story.seen_whole:
        return 3 + news
    return 3 + news + max(abs(after - before) for before, after in (tide(story, turns, index, s) for s in story.seats))


def tide(story: Chronicle, turns: Sequence[Chapter], index: int, seat: str) -> tuple[int, int]:
    """The ground that a side gained in the few turns before this one, and in the few from it on."""
    start, now, end = turns[max(index - SPAN, 0)].opens, turns[index].opens, turns[index : index + SPAN][-1].closes
    return story.held(seat, now) - story.held(seat, start), story.held(seat, end) - story.held(seat, now)
