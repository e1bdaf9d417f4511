"""Reads an open table's log into chapters, with the table as it lay between them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from domain.errors import UnusableInput
from domain.view.captions import Caption
from domain.view.surfaces import Tabletop
from replay.commentary.current import Remark
from replay.log.entry import Entry
from replay.projection.fold import live_line
from replay.projection.untrusted import blaming, replayed, usable_edition
from replay.views.captions import caption_of

OPENING = "Opening"
"""The name of the chapter before the first turn or log."""


@dataclass
class Chapter:
    """Positions ``first`` to ``last``. They take the table from how it lay at ``opens`` to ``closes``."""

    name: str
    first: int
    last: int
    opens: int
    closes: int
    steps: dict[int, Caption] = field(default_factory=dict)
    """Those that stand, by position."""

    @property
    def surface(self) -> str:
        """The surface on which most was done, if anything was."""
        used = Counter(step.surface for step in self.steps.values() if step.surface)
        return max(used, key=used.__getitem__, default="")


@dataclass(frozen=True)
class Story:
    title: str
    captions: Mapping[int, Caption]
    live: Collection[int]
    chapters: Sequence[Chapter]

    def between(self, first: str | None, last: str | None) -> Sequence[Chapter]:
        start, end = self._index(first, 0), self._index(last, len(self.chapters) - 1)
        if end < start:
            raise UnusableInput(f"'{last}' comes before '{first}'. {self._listed()}")
        return self.chapters[start : end + 1]

    def _index(self, name: str | None, otherwise: int) -> int:
        if name is None:
            return otherwise
        for index, chapter in enumerate(self.chapters):
            if chapter.name.casefold() == name.strip().casefold():
                return index
        raise UnusableInput(f"This game has no turn or log '{name}'. {self._listed()}")

    def _listed(self) -> str:
        return f"Its chapters are {', '.join(chapter.name for chapter in self.chapters)}."


def story_of(log: Sequence[Entry], remarks: Sequence[Remark]) -> Story:
    """Chapters are the viewer's turns: the tracker's, or with none the logs until the first mark, and those marked."""
    captions, live, start = {}, live_line(log)[0], 0
    reached: dict[str, int] = {}
    for entry, fact, match in replayed(log, usable_edition(log[0])):
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            captions[entry.position] = caption_of(entry, match, fact)
        if (
            not start
            and entry.position in live
            and (table := match.summary().tabletop)
            and _is_laid(table, captions[entry.position])
        ):
            start = entry.position
        if start and entry.position in live and (turn := match.summary().turn):
            reached.setdefault(turn, entry.position)  # A tracker is often turned back and forth.
    if not start:
        raise UnusableInput("This game has not been set up, so there is nothing to report.")
    marked = {max(one.at, start): one.data["label"] for one in remarks if one.kind == "turn" and one.at in live}
    logs = {at: caption.chapter for at, caption in captions.items() if caption.chapter and at in live}
    unmarked = {at: name for at, name in logs.items() if at < min(marked, default=at + 1)}
    names = ({at: name for name, at in reached.items()} or unmarked) | marked
    chapters: list[Chapter] = []
    for at in range(start, len(log) + 1):
        if at in names or not chapters:
            opens = chapters[-1].closes if chapters else at
            chapters.append(Chapter(names.get(at, OPENING), at, at, opens, at))
        chapters[-1].last = at
        if at in live:
            chapters[-1].closes, chapters[-1].steps[at] = at, captions[at]
    return Story(match.seating.title or match.edition.game.about.title, captions, live, chapters)


def tables_at(log: Sequence[Entry], positions: Collection[int]) -> dict[int, Tabletop]:
    return {
        entry.position: table.copy()
        for entry, _, match in replayed(log[: max(positions)], usable_edition(log[0]))
        if entry.position in positions and (table := match.summary().tabletop)
    }


def _is_laid(table: Tabletop, caption: Caption) -> bool:
    """Whether play has begun. A log may hold talk and dice alone."""
    return bool(table.surfaces or caption.chapter or caption.player)
