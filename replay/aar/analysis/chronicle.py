"""Reads a log into what a report needs: its events in words, by turn, and the scenes between the turns."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

from domain.errors import UnusableInput
from domain.events import Fact
from domain.match import Edition, Match
from domain.rulings import Modifier
from domain.seating.disputes.facts import BusinessFact
from domain.seating.state import SeatingFact
from domain.view.board import Area, Board
from domain.view.captions import Caption, Clash
from domain.view.scene import Scene
from replay.diagram.surface import Painter
from replay.log.codec import ruling_of
from replay.log.entry import Entry
from replay.projection.fold import live_line
from replay.projection.untrusted import blaming, replayed, usable_edition
from replay.views.captions import caption_of

SET_UP = "set-up"
"""The name of the chapter for orders that come before a game's first turn."""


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


@dataclass(frozen=True, slots=True)
class Capture:
    position: int
    seat: str
    area: str
    battle: Battle | None
    """The victory that opened the way, if there was one in the same turn."""
    in_retreat: bool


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
    captures: list[Capture] = field(default_factory=list)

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
        whole.captures += turn.captures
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
        raise UnusableInput(f"This game has no turn '{name}'. {self._turns_listed()}")

    def _turns_listed(self) -> str:
        return f"Its turns are {', '.join(turn.name for turn in self.turns)}."


def chronicle(
    log: Sequence[Entry], pictured: Collection[int], pictures: Mapping[str, bytes] | None = None
) -> Chronicle:
    """Read a log. Scenes are slow to make, so only those at a turn's close and in ``pictured`` are kept."""
    edition = usable_edition(log[0])
    board, line = edition.presenter.board(), live_line(log)[0]
    moments: list[Moment] = []
    battles: dict[int, Battle] = {}
    turns: list[Chapter] = []
    table_side = edition.game.about.has.table_side
    for entry, fact, match in replayed(log, edition):
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            moments.append(moment := _moment(entry, fact, match, board, entry.position in line))
        if moment.seat and moment.caption.clash and not table_side:
            battles[entry.position] = _battle(moment, match.summary().turn, moment.seat, moment.caption.clash)
        may_begin = moment.caption.kind == "turn" or not turns or table_side
        begins = moment.live and may_begin and not isinstance(fact, SeatingFact)
        name = (match.summary().turn or SET_UP * bool(entry.order)) if begins else ""
        if name and not (table_side and turns and turns[-1].name == name):
            turns.append(
                _turn(name, match.summary().turn_label or name, moment, turns[-1].closes if turns else entry.position)
            )
        if turns:
            turns[-1].add(moment)
    if not turns:
        raise UnusableInput("This game has not been set up, so there is nothing to report.")
    if table_side:  # Its set-up takes many events.
        played = next((entry.position for entry in log if entry.order), len(log) + 1)
        turns[0].opens = max(turns[0].opens, played - 1)
    _follow_the_fighting(turns, battles)
    wanted = {turns[0].opens, *(turn.closes for turn in turns), *pictured}
    scenes = dict(_scenes(log, edition, wanted))
    return Chronicle(match, board, moments, list(battles.values()), turns, scenes, Painter(pictures or {}))


def _moment(entry: Entry, fact: Fact[Any], match: Match, board: Board, live: bool) -> Moment:
    caption, ruling = caption_of(entry, match, fact), ruling_of(entry)
    named = next((board.counters[piece].seat for piece in caption.pieces if piece in board.counters), None)
    seat = named or (entry.author if entry.author in match.seats else None)
    modifiers = ruling.modifiers if ruling else ()
    return Moment(entry.position, seat, caption, live, isinstance(fact, BusinessFact), modifiers, bool(entry.order))


def _battle(moment: Moment, turn: str, seat: str, clash: Clash) -> Battle:
    return Battle(moment.position, turn, seat, clash.origin, clash.target, clash, moment.modifiers, not moment.live)


def _turn(name: str, label: str, first: Moment, opens: int) -> Chapter:
    at = first.position
    return Chapter([name], label, first.caption.date, first.caption.period, at, at, opens, at)


def _scenes(log: Sequence[Entry], edition: Edition, wanted: Collection[int]) -> Iterator[tuple[int, Scene]]:
    for entry, _, match in replayed(log, edition):
        if entry.position in wanted:
            with blaming(entry.position, "the position cannot be shown"):
                scene = match.scene()
            tabletop = scene.summary.tabletop and scene.summary.tabletop.copy()
            yield entry.position, replace(scene, summary=replace(scene.summary, tabletop=tabletop))


def _follow_the_fighting(turns: Sequence[Chapter], battles: Mapping[int, Battle]) -> None:
    """Give each turn its battles and captures, and tie each capture to the victory that made it."""
    attempts: Counter[tuple[str, str]] = Counter()
    for turn in turns:
        latest: dict[tuple[str, str], Battle] = {}
        for previous, moment in pairwise(turn.moments):
            caption, seat = moment.caption, moment.seat
            if battle := battles.get(moment.position):
                attempts[battle.seat, battle.target] += 1
                battle.attempt = attempts[battle.seat, battle.target]
                latest[battle.seat, battle.target] = battle
                turn.battles.append(battle)
            elif seat and caption.kind == "control" and not caption.headline:
                for area in caption.areas:
                    del attempts[seat, area]
                    last = latest.pop((seat, area), None)
                    if victory := last if last and last.clash.won else None:
                        victory.took = True
                    turn.captures.append(
                        Capture(
                            moment.position,
                            seat,
                            area,
                            victory,
                            previous.caption.kind == "retreat" and previous.seat == seat,
                        )
                    )
