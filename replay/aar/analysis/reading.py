"""Reads a log into a chronicle: its events in words, by turn, and the scenes between the turns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from domain.errors import UnusableInput
from domain.events import Fact
from domain.match import Edition, Match
from domain.seating.disputes.facts import BusinessFact
from domain.seating.state import Rolled, SeatingFact
from domain.view.board import Board
from domain.view.presenter import TellsStories
from domain.view.scene import Scene
from domain.view.story import Happening, Retells
from replay.aar.analysis.chronicle import OPENING, SET_UP, Battle, Chapter, Chronicle, Moment
from replay.diagram.surface import Painter
from replay.log.codec import ruling_of
from replay.log.entry import Entry
from replay.luck.rolls import stakes_of
from replay.projection.fold import live_line
from replay.projection.untrusted import blaming, replayed, usable_edition
from replay.views.captions import caption_of


def chronicle(
    log: Sequence[Entry],
    pictured: Collection[int],
    pictures: Mapping[str, bytes] | None = None,
    marked: Mapping[int, str] | None = None,
) -> Chronicle:
    """Read a log. Scenes are slow to make, so only those at a turn's close and in ``pictured`` are kept.

    ``marked`` has the turns that an open table's annotators have named, by position.
    """
    edition = usable_edition(log[0])
    board, line, has = edition.presenter.board(), live_line(log)[0], edition.game.about.has
    calendar = _TableCalendar(marked or {}) if has.surfaces else _Calendar(has.table_side)
    tells = isinstance(edition.presenter, TellsStories)
    reteller = edition.presenter if isinstance(edition.presenter, Retells) else None
    moments: list[Moment] = []
    happenings: list[Happening] = []
    for entry, fact, match in replayed(log, edition):
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            moment = _moment(entry, fact, match, board, entry.position in line)
            moments.append(replace(moment, caption=reteller.retold(fact, moment.caption)) if reteller else moment)
        if moment.live:
            calendar.read(moment, fact, match)
        if moment.live and tells:
            with blaming(entry.position, "the roll cannot be weighed"):
                stakes = stakes_of(match, fact) if has.table_side and isinstance(fact, Rolled) else None
            happenings.append(
                Happening(entry.position, calendar.turn, moment.seat, fact, ruling_of(entry), moment.caption, stakes)
            )
    if not (turns := _turns(moments, calendar.beginnings())):
        raise UnusableInput("This game has not been set up, so there is nothing to report.")
    if has.table_side:  # Its set-up takes many events.
        played = next((entry.position for entry in log if entry.order), len(log) + 1)
        turns[0].opens = max(turns[0].opens, played - 1)
    battles = [] if has.table_side else list(_battles(turns, moments))
    wanted = {turns[0].opens, *(turn.closes for turn in turns), *pictured}
    scenes = dict(_scenes(log, edition, wanted))
    return Chronicle(match, board, moments, battles, turns, scenes, Painter(pictures or {}), happenings)


@dataclass
class _Calendar:
    """Finds where a refereed game's turns begin."""

    table_side: bool
    turn: str = ""
    begun: dict[int, tuple[str, str]] = field(default_factory=dict)

    def read(self, moment: Moment, fact: Fact[Any], match: Match) -> None:
        if isinstance(fact, SeatingFact) or not (moment.caption.kind == "turn" or not self.turn or self.table_side):
            return
        summary = match.summary()
        name = summary.turn or SET_UP * moment.ordered
        if name and not (self.table_side and name == self.turn):
            self.turn, self.begun[moment.position] = name, (name, summary.turn_label or name)

    def beginnings(self) -> Mapping[int, tuple[str, str]]:
        """Each turn's name and label, by its first position."""
        return self.begun


@dataclass
class _TableCalendar:
    """Finds an open table's turns: the tracker's, or else the logs until the first mark, and those marked."""

    marked: Mapping[int, str]
    turn: str = ""
    start: int = 0
    reached: dict[str, int] = field(default_factory=dict)
    logs: dict[int, str] = field(default_factory=dict)
    live: set[int] = field(default_factory=set)

    def read(self, moment: Moment, fact: Fact[Any], match: Match) -> None:
        summary, caption, at = match.summary(), moment.caption, moment.position
        self.turn = summary.turn
        self.live.add(at)
        # A log may hold talk and dice alone.
        if not self.start and summary.tabletop and (summary.tabletop.surfaces or caption.chapter or caption.player):
            self.start = at
        if self.start and summary.turn:
            self.reached.setdefault(summary.turn, at)  # A tracker is often turned back and forth.
        if caption.chapter:
            self.logs[at] = caption.chapter

    def beginnings(self) -> Mapping[int, tuple[str, str]]:
        if not self.start:
            return {}
        marked = {max(at, self.start): name for at, name in self.marked.items() if at in self.live}
        logs = {at: name for at, name in self.logs.items() if at < min(marked, default=at + 1)}
        names = {self.start: OPENING} | ({at: name for name, at in self.reached.items()} or logs) | marked
        return {at: (name, name) for at, name in names.items()}


def _turns(moments: Sequence[Moment], beginnings: Mapping[int, tuple[str, str]]) -> list[Chapter]:
    turns: list[Chapter] = []
    for moment in moments:
        if (at := moment.position) in beginnings:
            (name, label), opens = beginnings[at], turns[-1].closes if turns else at
            turns.append(Chapter([name], label, moment.caption.date, moment.caption.period, at, at, opens, at))
        if turns:
            turns[-1].add(moment)
    return turns


def _battles(turns: Sequence[Chapter], moments: Sequence[Moment]) -> Iterator[Battle]:
    """Every combat. Those that stand are also given to their turns."""
    for turn in turns:
        for one in moments[turn.first - 1 : turn.last]:
            if one.seat and (clash := one.caption.clash):
                where = (clash.origin, clash.target)
                yield (battle := Battle(one.position, turn.name, one.seat, *where, clash, one.modifiers, not one.live))
                turn.battles += [battle] * one.live


def _moment(entry: Entry, fact: Fact[Any], match: Match, board: Board, live: bool) -> Moment:
    caption, ruling = caption_of(entry, match, fact), ruling_of(entry)
    named = next((board.counters[piece].seat for piece in caption.pieces if piece in board.counters), None)
    seat = named or (entry.author if entry.author in match.seats else None)
    modifiers = ruling.modifiers if ruling else ()
    return Moment(entry.position, seat, caption, live, isinstance(fact, BusinessFact), modifiers, bool(entry.order))


def _scenes(log: Sequence[Entry], edition: Edition, wanted: Collection[int]) -> Iterator[tuple[int, Scene]]:
    for entry, _, match in replayed(log, edition):
        if entry.position in wanted:
            with blaming(entry.position, "the position cannot be shown"):
                scene = match.scene()
            tabletop = scene.summary.tabletop and scene.summary.tabletop.copy()
            yield entry.position, replace(scene, summary=replace(scene.summary, tabletop=tabletop))
