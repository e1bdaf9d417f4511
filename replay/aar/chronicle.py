"""The log read for its story: the events of the live line in words, by turn, and the scenes between them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from domain.business.facts import BusinessFact
from domain.errors import UnusableInput
from domain.match import Match
from domain.rulings import Modifier
from domain.scene import Area, Board, Caption, Clash, Scene
from replay.log.codec import ruling_of
from replay.log.entry import Entry
from replay.projection import live_line
from replay.replayable import blaming, replayed, usable_edition


@dataclass(frozen=True, slots=True)
class Moment:
    position: int
    seat: str | None
    """Whose piece it names first, or else whose order led to it."""
    caption: Caption
    live: bool
    business: bool
    modifiers: Sequence[Modifier]


@dataclass(slots=True)
class Battle:
    position: int
    turn: str
    seat: str
    origin: str
    target: str
    clash: Clash
    modifiers: Sequence[Modifier]
    attempt: int
    """Which of this seat's attacks on the place it was, since the place last changed hands."""
    took: bool = False


@dataclass(frozen=True, slots=True)
class Capture:
    position: int
    seat: str
    area: str
    battle: Battle | None
    """The victory that opened the way, if there was one in the same turn."""


@dataclass
class Chapter:
    """A turn or a run of turns. It holds positions ``first`` to ``last``, and goes from ``opens`` to ``closes``."""

    turns: list[str]
    date: str
    period: str
    first: int
    last: int
    opens: int
    closes: int
    moments: list[Moment] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    captures: list[Capture] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.turns[0] if len(self.turns) == 1 else f"{self.turns[0]} to {self.turns[-1]}"

    @property
    def id(self) -> str:
        return f"turn-{self.name.replace(' ', '-')}"

    @property
    def when(self) -> str:
        return self.date or f"turn {self.name}"


def joined(turns: Sequence[Chapter]) -> Chapter:
    first, last = turns[0], turns[-1]
    if first is last:
        return first
    period = first.period if first.period == last.period else ""
    whole = Chapter([], period, period, first.first, last.last, first.opens, last.closes)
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
    turns: Sequence[Chapter]
    scenes: Mapping[int, Scene]

    @cached_property
    def areas(self) -> Mapping[str, Area]:
        return {area.id: area for area in self.board.areas}

    @cached_property
    def usual_defence(self) -> float:
        """The measure of a big fight, in whatever this game counts strength."""
        return median([battle.clash.defence for turn in self.turns for battle in turn.battles] or [1]) or 1

    @property
    def seats(self) -> Sequence[str]:
        return [side.seat for side in self.board.sides]

    def side(self, seat: str) -> str:
        return next((side.short for side in self.board.sides if side.seat == seat), "") or seat

    def place(self, area: str) -> str:
        return self.areas[area].name if area in self.areas else area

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
        return next(iter(self.scenes[position].series.items()), ("", {}))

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


def chronicle(log: Sequence[Entry], pictured: Collection[int]) -> Chronicle:
    """Scenes are dear, so they are made only where a turn closes and at the positions in ``pictured``."""
    edition = usable_edition(log[0])
    board, line = edition.rules.board(), live_line(log)[0]
    moments: list[Moment] = []
    turns: list[Chapter] = []
    for entry, fact, match in replayed(log, edition):
        position = entry.position
        with blaming(position, f"the event '{entry.type}' cannot be shown"):
            caption = match.caption(fact, ruling := ruling_of(entry))
        named = next((board.counters[one].seat for one in caption.pieces if one in board.counters), None)
        seat = named or (entry.author if entry.author in match.seats else None)
        modifiers = ruling.modifiers if ruling else ()
        moments.append(Moment(position, seat, caption, position in line, isinstance(fact, BusinessFact), modifiers))
        if position in line and (name := match.summary().turn if caption.kind == "turn" or not turns else ""):
            opens = turns[-1].closes if turns else position
            turns.append(Chapter([name], caption.date, caption.period, position, position, opens, position))
        if turns:
            turns[-1].last = position
        if turns and position in line:
            turns[-1].closes = position
            turns[-1].moments.append(moments[-1])
    if not turns:
        raise UnusableInput("This game has not been set up, so there is nothing to report.")
    _find_the_fighting(turns)
    wanted = {turns[0].opens, *(turn.closes for turn in turns), *pictured}
    return Chronicle(match, board, moments, turns, dict(_scenes(log, wanted)))


def _scenes(log: Sequence[Entry], wanted: Collection[int]) -> Iterator[tuple[int, Scene]]:
    for entry, _, match in replayed(log, usable_edition(log[0])):
        if entry.position in wanted:
            with blaming(entry.position, "the position cannot be shown"):
                scene = match.scene()
            yield entry.position, scene


def _find_the_fighting(turns: Sequence[Chapter]) -> None:
    attempts: Counter[tuple[str, str]] = Counter()
    for turn in turns:
        latest: dict[tuple[str, str], Battle] = {}
        for moment in turn.moments:
            caption, seat = moment.caption, moment.seat
            if seat and caption.clash:
                origin, target = caption.areas[0], caption.areas[-1]
                attempts[seat, target] += 1
                attempt = attempts[seat, target]
                battle = Battle(
                    moment.position, turn.name, seat, origin, target, caption.clash, moment.modifiers, attempt
                )
                latest[seat, target] = battle
                turn.battles.append(battle)
            elif seat and caption.kind == "control" and not caption.headline:
                for area in caption.areas:
                    del attempts[seat, area]
                    last = latest.pop((seat, area), None)
                    if victory := last if last and last.clash.won else None:
                        victory.took = True
                    turn.captures.append(Capture(moment.position, seat, area, victory))
