"""Tries each thing that the referee assumed, to find those that the answer rests on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from domain.assumptions import Alternative, Assumes
from domain.chance.throws import is_throw
from domain.errors import StaffrideError
from domain.game import Reconsiders
from domain.match import Edition, Match
from domain.prose import counted
from domain.rulings import Ruling
from domain.seating.disputes.facts import Allowed, ReadingAdopted
from domain.seating.disputes.motions import read_motion
from domain.seating.registry import SEATING_FACTS, THROWS
from replay.audit.assumed import Assumed, Tried
from replay.audit.standing_orders import as_given, hides_play
from replay.audit.trials import Order, Outcome, first_change, outcomes
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, live_line, match_at, steps
from replay.projection.untrusted import blaming, usable_edition
from replay.views.captions import ruling_seen

MOST_STEPS = 15
"""How many steps are played again for each alternative. It keeps a long record's audit quick."""

Start = Callable[[], Match]


def assumed_by_position(log: Sequence[Entry], attempt: str = "") -> Assumed:
    """What play from a typed position rests on. ``attempt`` is an order after the log's end, such as a refused one."""
    edition = usable_edition(log[0])
    if edition.setup.position is None or not edition.game.about.has.rules:
        return Assumed()
    start = _opened(edition).copy
    trial = _Trial(log, 1, start, attempt)
    given = edition.rules.assumptions(trial.rulings) if isinstance(edition.rules, Assumes) else ()
    tried = [
        trial.of(one.text, one.kind, [(other, partial(_opened, edition, other)) for other in one.alternatives])
        for one in given
    ]
    return trial.found(tried)


def assumed_since(log: Sequence[Entry], position: int, attempt: str = "") -> Assumed:
    """What the play after a position rests on, in any game. The board there is a fact, so only readings are tried."""
    before = match_at(WholeLog(log), position)
    trial = _Trial(log, position, before.copy, attempt)
    sources = {what: source for ruling in trial.rulings for what, source in ruling.sources.items()}
    guessed = [what for what, source in sources.items() if source == "reconstructed"]
    text = f"{counted(len(guessed), 'reconstructed value')}, which 'staffride explain' lists"
    return trial.found([Tried(text, "reconstructed", tried=False)] if guessed else [])


class _Trial:
    """The orders that follow a position, and what comes of them as things stand."""

    def __init__(self, log: Sequence[Entry], after: int, start: Start, attempt: str) -> None:
        self._start, match = start, start()
        self._about, self._readings = match.edition.game.about, match.readings
        self._orders: list[Order] = []
        self.rulings: list[Ruling] = []
        self._stops_at: int | None = None
        for step in _live_steps(log, after):
            first = step[0]
            if len(self._orders) == MOST_STEPS or not _can_be_repeated(step):
                self._stops_at = first.position
                break
            if _is_play(first):
                self._orders.append(_order_of(first, match))
                self.rulings += filter(None, map(ruling_seen, step))
        if attempt and not self._stops_at:
            self._orders.append(Order.typed(len(log) + 1, attempt, match.seats))
        self._played: list[Outcome] = list(outcomes(match, self._orders))

    def of(self, text: str, kind: str, others: Sequence[tuple[Alternative, Start]]) -> Tried:
        tried = False
        for other, start in others if self._orders else ():
            try:
                with blaming(self._orders[0].position, "an alternative cannot be played"):
                    change = first_change(self._played, outcomes(start(), self._orders))
            except StaffrideError:  # The rules allow no such position.
                continue
            if change:
                return Tried(text, kind, True, True, change[0], f"With {other.text}, {change[1]}", other.line)
            tried = True
        return Tried(text, kind, tried=tried)

    def found(self, tried: Sequence[Tried]) -> Assumed:
        every = [*tried, *self._of_readings()] if self._orders else []
        return Assumed(sorted(every, key=lambda one: not one.matters), self._stops_at)

    def _of_readings(self) -> Iterator[Tried]:
        """A reading that is not the default was somebody's choice, and so is no assumption."""
        used = {name for ruling in self.rulings for name in ruling.readings}
        for reading in self._about.readings:
            if self._readings.get(reading.id, reading.default) != reading.default:
                continue
            others = [
                (
                    Alternative(f"another reading (“{reading.question} {meaning}”)", f"Options: {reading.id}={choice}"),
                    partial(self._reading, reading.id, choice),
                )
                for choice, meaning in list(reading.choices.items())[1:]
            ]
            cited = self._about.glossary.cite(reading.rule)
            tried = self.of(f"{cited} is read as {reading.id} = {reading.default}", "reading", others)
            if tried.matters or reading.id in used:
                yield tried

    def _reading(self, name: str, choice: str) -> Match:
        match = self._start()
        match.seating.business.readings[name] = choice
        if isinstance(match.rules, Reconsiders):
            match.apply_all(match.rules.reconsider(match.state, name))
        return match


def _live_steps(log: Sequence[Entry], after: int) -> Iterator[list[Entry]]:
    live, _ = live_line(log)
    return (step for step in steps(log) if step[0].position > after and step[0].position in live)


def _is_play(first: Entry) -> bool:
    return first.order is not None and (first.type in (*THROWS, Allowed.name) or first.type not in SEATING_FACTS)


def _order_of(first: Entry, match: Match) -> Order:
    if first.type == Allowed.name:
        order = Order.typed(first.position, read_motion(first.data["remedy"]).unquoted, match.seats)
        order = replace(order, waived=frozenset(first.data["waived"]))
    else:
        order = Order(first.position, first.author, as_given(first, match), waived=frozenset(first.waived))
    return replace(order, chosen=not (first.forced or is_throw(order.text)))


def _can_be_repeated(step: Sequence[Entry]) -> bool:
    """A withheld secret cannot be played again. Nor can a verdict that changed the game, since it knew the board."""
    changes_game = any(entry.type not in SEATING_FACTS or entry.type == ReadingAdopted.name for entry in step)
    return not any(map(hides_play, step)) and (_is_play(step[0]) or not changes_game)


def _opened(edition: Edition, other: Alternative | None = None) -> Match:
    if other:
        setup = edition.setup
        changed = replace(setup, position=other.position or setup.position, data=other.data or setup.data)
        edition = Edition(edition.game, changed)
    match = Match.before_play(edition)
    match.apply_all(match.rules.open())
    return match
