"""Judges recorded steps under other readings or data, and tries orders that were never given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from domain.errors import Refusal, UnusableInput
from domain.events import Event
from domain.match import Edition, Match
from domain.owners_map import with_values
from domain.prose import counted
from domain.seating.registry import SEATING_FACTS, THROWS
from domain.seating.state import Created
from domain.view.workings import Odds
from domain.waiting import Decision
from replay.audit.rejudge import Rejudged
from replay.audit.report import Difference
from replay.dossier.steps import order_behind, rejudge_step, step_at, withheld
from replay.log.codec import FactReader, ruling_of
from replay.log.entry import Entry
from replay.projection.fold import live_line
from replay.projection.untrusted import blaming, replayed_steps, usable_edition
from replay.views.state import checked_match

NOT_PLAY = SEATING_FACTS.keys() - {Created.name, *THROWS}
"""Seating and dispute events, which no reading can change."""


@dataclass(frozen=True, slots=True)
class Pair:
    """One step, as it was played and as it would have been judged."""

    position: int
    order: str
    played: Sequence[str]
    otherwise: Sequence[str]
    differences: Sequence[Difference]
    parts: bool
    """Something else happens, and not only by other arithmetic."""


@dataclass
class Comparison:
    readings: Mapping[str, str]
    text: str = ""
    judged: int = 0
    pairs: list[Pair] = field(default_factory=list)
    parts_at: int | None = None
    fork_at: int | None = None
    """Where to fork: just before the order that led to the first different outcome."""
    unchecked: list[int] = field(default_factory=list)
    """Steps that today's rules do not give even as they were played, so that no change can be blamed."""


@dataclass(frozen=True, slots=True)
class Trial:
    """An order that was never given. ``events`` stop short of any die."""

    position: int
    order: str
    legal: bool
    text: str
    rule: str | None = None
    reading: str | None = None
    events: Sequence[str] = ()
    odds: Odds | None = None
    reason: str = ""
    """Why it is refused, and what would be legal."""


class WhatIf:
    """A verified log, with other readings or other data in force."""

    def __init__(self, log: Sequence[Entry], readings: Mapping[str, str], data: Mapping[str, Any] | None) -> None:
        self._log, self._readings, self._pinned = log, dict(readings), usable_edition(log[0])
        self._pinned.game.about.check_has_rules("ruling to judge again")
        self._pinned.game.about.select(readings)
        self._changed = bool(readings) or data is not None
        setup = self._pinned.setup
        self._edition = self._pinned if data is None else Edition(self._pinned.game, with_values(setup, data))

    def answer(self, position: int | None, order: str | None) -> Comparison | Trial:
        return self.comparison(position) if order is None else self.trial(position, order)

    def trial(self, position: int | None, order: str) -> Trial:
        """Try an order after a position. It is the awaited seat's, unless it begins with another seat's name."""
        match = self._suppose(checked_match(self._log, position))
        at = match.position
        first, last = (step_at(self._log, at)[end].position for end in (0, -1))
        if last != at:
            raise UnusableInput(f"Position {at} is in the middle of a step. Try position {first - 1} or {last}.")
        with blaming(at, "the order cannot be judged here"):
            word, _, rest = order.strip().partition(" ")
            named = next((seat for seat in match.seats if seat.casefold() == word.casefold()), None)
            waiting = match.waiting()
            seat = named or (waiting.seat if waiting else None)
            try:
                step = match.decide(seat, rest if named else order)
            except Refusal as refusal:
                cited = match.edition.game.about.glossary.cite(refusal.rule)
                text = f"After position {at}, '{order}' would have been refused by {cited}. {refusal}"
                return Trial(at, order, False, text, refusal.rule, refusal.reading, reason=str(refusal))
            odds = match.rules.odds(match.state, step.order) if isinstance(waiting, Decision) else None
            text = f"After position {at}, '{step.order}' would have been legal{f' for {seat}' if seat else ''}."
            return Trial(at, step.order, True, text, events=_words(step.events, match), odds=odds)

    def comparison(self, position: int | None) -> Comparison:
        """Compare the step at a position, from the order behind it on. With no position, compare every live step."""
        if not self._changed:
            raise UnusableInput("Say what to suppose: another reading, other data, or an order.")
        found = Comparison(self._readings)
        for step, before in self._steps(position):
            again = rejudge_step(self._log, step, self._suppose(before))
            if again.differences and rejudge_step(self._log, step, before).differences:
                found.unchecked.append(step[0].position)
                continue
            found.judged += 1
            if again.differences or position is not None:
                found.pairs.append(_pair(again, before))
            if again.outcome_differs():
                found.parts_at = again.differences[0].position
                found.fork_at = max((order_behind(self._log, step, before) or step[0]).position - 1, 1)
                break
        found.text = self._verdict(found)
        return found

    def _steps(self, position: int | None) -> Iterator[tuple[list[Entry], Match]]:
        log, start, match = self._log, 1, Match.before_play(self._pinned)
        if position is not None:
            wanted = step_at(log, position)
            log, start = log[: wanted[-1].position], (order_behind(log, wanted, match) or wanted[0]).position
        live, _ = live_line(log)
        for step, before, _ in replayed_steps(log, self._pinned):
            first = step[0]
            if first.position >= start and first.position in live and first.type not in NOT_PLAY:
                yield step, before

    def _suppose(self, match: Match) -> Match:
        business = match.seating.business
        seating = replace(match.seating, business=replace(business, readings={**business.readings, **self._readings}))
        return replace(match, edition=self._edition, seating=seating)

    def _verdict(self, found: Comparison) -> str:
        if found.parts_at:
            text = f"It would have mattered: the two part at position {found.parts_at}. "
            text += "Nothing is claimed about the play after that."
        elif not found.judged:
            text = "There is no step here that can be judged again."
        else:
            text = f"It would not have mattered: {counted(found.judged, 'step')} judged again, with the same outcome."
            if reworked := sum(bool(pair.differences) for pair in found.pairs):
                text += f" The arithmetic differs in {reworked}."
        if found.unchecked:
            secret = withheld(self._log, found.unchecked[-1])
            why = "a secret is withheld" if secret else "the log already differs from today's rules there"
            text += f" {counted(len(found.unchecked), 'step')} could not be compared, since {why}."
        return text


def _pair(again: Rejudged, before: Match) -> Pair:
    reader, step = FactReader.of(before.edition), again.step
    refusal = again.fault if isinstance(again.fault, Refusal) else None
    played = _words((Event(reader.fact(entry), ruling_of(entry)) for entry in step), before)
    cite = before.edition.game.about.glossary.cite
    otherwise = [f"Refused by {cite(refusal.rule)}. {refusal}"] if refusal else _words(again.events, before)
    return Pair(
        step[0].position, step[0].order or "set-up", played, otherwise, again.differences, again.outcome_differs()
    )


def _words(events: Iterable[Event], match: Match) -> list[str]:
    return [match.caption(event.fact, event.ruling).text for event in events]
