"""A game as a report needs it: its events in words, by turn, and the scenes between the turns."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from domain.errors import UnusableInput
from domain.match import Match
from domain.rulings import Modifier
from domain.view.board import Area, Board
from domain.view.captions import Caption, Clash
from domain.view.scene import Result, Scene
from domain.view.story import Happening
from replay.diagram.surface import Painter

SET_UP = "set-up"
"""The name of the chapter for orders that come before a game's first turn."""
OPENING = "Opening"
"""At an open table, the name of the chapter before the first turn or log."""


@dataclass(frozen=True, slots=True)
class Moment:
    position: int
    seat: str | None
    """Whose piece it names first, or else whose order led to it."""
    caption: Caption
    live: bool
    business: bool
    modifiers: Sequence[Modifier]
    ordered: bool = False
    """It is an order or a throw, and so begins a step."""


@dataclass(slots=True)
class Battle:
    position: int
    turn: str
    seat: str
    origin: str
    target: str
    clash: Clash
    modifiers: Sequence[Modifier]
    dropped: bool
    attempt: int = 1
    """Which of this seat's attacks on the place it was, since the place last changed hands."""
    took: bool = False


@dataclass
class Chapter:
    """A turn or a run of turns. It holds positions ``first`` to ``last``, and goes from ``opens`` to ``closes``."""

    turns: list[str]
    label: str
    """Its last turn as it is named in the middle of a sentence, such as ``turn J1`` or ``Day 1``."""
    date: str
    period: str
    first: int
    last: int
    opens: int
    closes: int
    moments: list[Moment] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)

    def add(self, moment: Moment) -> None:
        self.last = moment.position
        if moment.live:
            self.date = self.date or moment.caption.date
            self.closes = moment.position
            self.moments.append(moment)

    @property
    def name(self) -> str:
        return self.turns[0] if len(self.turns) == 1 else f"{self.turns[0]} to {self.turns[-1]}"

    @property
    def id(self) -> str:
        return f"turn-{self.name.replace(' ', '-')}"

    @property
    def when(self) -> str:
        return self.date or self.label

    @property
    def steps(self) -> dict[int, Caption]:
        return {moment.position: moment.caption for moment in self.moments}

    @property
    def surface(self) -> str:
        """The surface on which most was done, if anything was."""
        used = Counter(one.caption.surface for one in self.moments if one.caption.surface)
        return max(used, key=used.__getitem__, default="")


def joined(turns: Sequence[Chapter]) -> Chapter:
    first, last = turns[0], turns[-1]
    if first is last:
        return first
    period = first.period if first.period == last.period else ""
    whole = Chapter([], last.label, period, period, first.first, last.last, first.opens, last.closes)
    for turn in turns:
        whole.turns += turn.turns
        whole.moments += turn.moments
        whole.battles += turn.battles
    return whole


@dataclass
class Chronicle:
    match: Match
    """As the log leaves it."""
    board: Board
    moments: Sequence[Moment]
    """One for every position, dropped or not."""
    battles: Sequence[Battle]
    """Likewise. A chapter holds only those that stand."""
    turns: Sequence[Chapter]
    scenes: Mapping[int, Scene]
    painter: Painter
    """Paints the owner's map, if the game was played on one."""
    happenings: Sequence[Happening] = ()
    """The events that stand, for a game that reads them for its own story."""

    @cached_property
    def areas(self) -> Mapping[str, Area]:
        return {area.id: area for area in self.board.areas}

    @cached_property
    def usual_defence(self) -> float:
        """The measure of a big fight, in whatever this game counts strength."""
        return median([battle.clash.defence for battle in self.battles] or [1]) or 1

    @property
    def table_side(self) -> bool:
        """Whether the game was played on its owners' table, with the referee told only part of it."""
        return self.match.edition.game.about.has.table_side

    @property
    def open_table(self) -> bool:
        """Whether no rules judged the game, so that nothing says what a step meant."""
        return self.match.edition.game.about.has.surfaces

    @property
    def seen_whole(self) -> bool:
        """Whether the referee saw every move, so that fronts and fortunes can be read from the log."""
        return not (self.table_side or self.open_table)

    @cached_property
    def main_surface(self) -> str:
        """The surface on which most of the game was played, or else on which most lies."""
        table = self.scenes[self.turns[-1].closes].summary.tabletop
        lain_on = Counter(spot.surface for spot in table.spots.values()) if table else Counter()
        return joined(self.turns).surface or max(lain_on, key=lain_on.__getitem__, default="")

    def turn_at(self, position: int) -> Chapter:
        return self.turns[max(bisect_right(self.turns, position, key=lambda turn: turn.first) - 1, 0)]

    def result(self, told: Chapter) -> Result | None:
        """The game's result, unless the report stops short of the last turn and would give the ending away."""
        return self.match.summary().result if told.last == self.turns[-1].last else None

    def player(self, seat: str) -> str:
        """The name of the person in a seat, if one was given."""
        seating = self.match.seating
        return "" if seat in seating.bots else seating.players.get(seat) or ""

    @property
    def seats(self) -> Sequence[str]:
        return [side.seat for side in self.board.sides]

    def side(self, seat: str) -> str:
        return next((side.short for side in self.board.sides if side.seat == seat), "") or seat

    def place(self, area: str) -> str:
        return (area in self.areas and self.areas[area].name) or area

    def worth(self, area: str) -> int:
        """How much a place matters: above 0 for a capital or an objective."""
        landmarks = self.areas[area].landmarks if area in self.areas else ()
        return sum(landmark.kind in ("capital", "objective") for landmark in landmarks)

    def objectives(self, seat: str) -> list[str]:
        wanted = ("objective", seat)
        return [area.id for area in self.board.areas if any((one.kind, one.seat) == wanted for one in area.landmarks)]

    def held(self, seat: str, position: int) -> int:
        return list(self.scenes[position].summary.control.values()).count(seat)

    def gain(self, seat: str, chapter: Chapter) -> int:
        return self.held(seat, chapter.closes) - self.held(seat, chapter.opens)

    def score(self, position: int) -> tuple[str, Mapping[str, int]]:
        """What the score is called, and each seat's."""
        scene = self.scenes[position]
        return scene.score, scene.series.get(scene.score, {})

    def between(self, first: str | None, last: str | None) -> Sequence[Chapter]:
        start = 0 if first is None else self._index(first)
        end = len(self.turns) - 1 if last is None else self._index(last)
        if end < start:
            raise UnusableInput(f"Turn {last} comes before turn {first}. {self._turns_listed()}")
        return self.turns[start : end + 1]

    def _index(self, name: str) -> int:
        for index, turn in enumerate(self.turns):
            if turn.name.casefold() == name.strip().casefold():
                return index
        raise UnusableInput(f"This game has no turn{' or log' * self.open_table} '{name}'. {self._turns_listed()}")

    def _turns_listed(self) -> str:
        return f"Its {'chapters' if self.open_table else 'turns'} are {', '.join(turn.name for turn in self.turns)}."
