"""Lays logs end to end as one game's events. Where a log starts from an earlier point, play goes back to it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from domain.events import Fact
from domain.games.open_table import gone_back
from domain.seating.disputes.facts import Rewound
from domain.table.deeds import with_deeds
from domain.table.facts import Acted, LogOpened
from domain.table.state import State
from replay.log.entry import Entry
from replay.projection.fold import walk
from workers.importers.vassal.chain.logs import Log, Outline, distance, opened_at, outline
from workers.importers.vassal.chain.order import doubtful
from workers.importers.vassal.chain.overlap import overlap, without

START = 1
"""The position of the event that creates a game, which the first log follows."""


@dataclass(frozen=True, eq=False)
class Chapter:
    """A log in its place in the game."""

    log: Log
    first: int
    """The position at which it opens."""
    follows: int
    """The position that it goes on from."""

    @property
    def last(self) -> int:
        return self.first + len(self.log.steps)

    def upto(self, position: int) -> "Chapter":
        if position == self.last:
            return self
        return replace(self, log=Log(self.log.opened, self.log.steps[: position - self.first]))


@dataclass
class Lines:
    """Every line of play in one game, and the ``facts`` that must be appended to store the new ones."""

    chapters: list[Chapter] = field(default_factory=list)
    position: int = START
    """The last position, counting ``facts``."""
    tip: int = START
    """The position that the live line has reached."""
    facts: list[Fact[Any]] = field(default_factory=list)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Lines":
        lines = cls(position=len(entries))
        steps: list[Acted] = []
        for entry, fact, match in walk(entries):
            if isinstance(fact, LogOpened):
                steps = []
                lines.chapters.append(Chapter(Log(opened_at(match.state, fact), steps), entry.position, lines.tip))
            elif isinstance(fact, Acted):
                steps.append(fact)
            lines.tip = fact.to if isinstance(fact, Rewound) else entry.position
        return lines

    def live(self) -> list[Chapter]:
        """The line that stands, with each chapter cut where the next leaves it."""
        line, position = [], self.tip
        while chapter := self.chapter_at(position):
            line.append(chapter.upto(position))
            position = chapter.follows
        return line[::-1]

    def chapter_at(self, position: int) -> Chapter | None:
        index = bisect_right(self.chapters, position, key=lambda chapter: chapter.first)
        return self.chapters[index - 1] if index else None

    def state_at(self, position: int) -> State:
        chapter = self.chapter_at(position)
        return chapter.log.state_after(position - chapter.first) if chapter else State()

    def outline_at(self, position: int) -> Outline:
        chapter = self.chapter_at(position)
        return chapter.upto(position).log.closing if chapter else outline(State().tabletop)

    def lay(self, order: Sequence[Log | Chapter]) -> list[Chapter | None]:
        """Lay out new logs and stored chapters in this order. Gives each one's chapter, or none if it adds nothing."""
        laid: list[Chapter | None] = []
        reached = START
        for item in order:
            laid.append(self._keep(item, reached) if isinstance(item, Chapter) else self._add(item, reached))
            reached = laid[-1].last if laid[-1] else reached
        if any(laid):
            self._go_to(reached, "The stored game goes on")
        return laid

    def _keep(self, stored: Chapter, reached: int) -> Chapter:
        """A stored chapter stays as it is, unless a log now comes before it. Then the new line needs a copy."""
        opening = stored.log.opening
        if reached == stored.follows:
            return stored
        if stored.follows != START:
            here, there = (distance(self.outline_at(position), opening) for position in (reached, stored.follows))
            if doubtful(there) < here:
                return stored
        return self._write(stored.log, reached)

    def _add(self, log: Log, reached: int) -> Chapter | None:
        if not log.steps and any(log.checksums[0] in chapter.log.checksums for chapter in self.chapters):
            return None
        follows = None
        while log.steps and (found := max(self._repeats(log, reached), key=lambda one: len(one[1]), default=None)):
            follows, repeated = found
            log = without(log, repeated)
        if follows is None:
            return self._write(log, self._closest(log.opening, reached))
        return self._write(log, follows) if log.steps else None

    def _repeats(self, log: Log, reached: int) -> Iterator[tuple[int, list[int]]]:
        """For each chapter that the log begins by repeating, where that ends and which steps are repeats."""
        current = self.chapter_at(reached)
        could_follow = log.opening == self.outline_at(reached)
        for chapter in reversed(self.chapters):
            # A log that opens where play stands can repeat only the last chapter, or one that goes on from there.
            if could_follow and chapter is not current and chapter.follows != reached:
                continue
            if found := overlap(chapter.log, log, could_follow=could_follow and chapter is current):
                yield chapter.first + found.reaches, found.repeated

    def _closest(self, opening: Outline, reached: int) -> int:
        """The position to go on from: where play stands, unless another log's end or start is clearly closer."""
        if reached == START:
            return START
        latest_first = self.chapters[::-1]
        choices = [
            (float(distance(self.outline_at(reached), opening)), reached),
            *((doubtful(distance(one.log.closing, opening)), one.last) for one in latest_first),
            *((doubtful(distance(one.log.opening, opening)), one.follows) for one in latest_first),
        ]
        return min(choices, key=lambda choice: choice[0])[1]

    def _write(self, log: Log, follows: int) -> Chapter:
        self._go_to(follows, f"{log.file} goes on")
        table = log.state_after(0).tabletop
        shown = {note for chapter in self.live() for note in chapter.log.opened.notes}
        notes = [note for note in log.opened.notes if note not in shown]
        self._note(replace(log.opened, change=self.state_at(follows).tabletop.change_to(table), notes=notes))
        self.chapters.append(Chapter(log, self.position, follows))
        for step in log.steps:
            self._note(with_deeds(step, table))
            table.apply(step.change)
        return self.chapters[-1]

    def _go_to(self, position: int, what: str) -> None:
        if position != self.tip:
            self._note(gone_back(position, f"{what} from {self.in_words(position)}."))
            self.tip = position

    def _note(self, fact: Fact[Any]) -> None:
        self.facts.append(fact)
        self.tip = self.position = self.position + 1

    def in_words(self, position: int) -> str:
        chapter = self.chapter_at(position)
        if chapter is None:
            return "the start of the game"
        point = "the end" if position == chapter.last else f"step {position - chapter.first}"
        return f"{point} of {chapter.log.file}"
