"""Judges one recorded step again by today's rules, for the audit, the dossier, what-ifs and forks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from domain.chance import secret_throws
from domain.errors import Refusal
from domain.events import Event
from domain.match import Match
from domain.seating.disputes.facts import OLD_RULES, BusinessFact
from domain.seating.disputes.history import Past
from domain.seating.disputes.judge import judge
from domain.seating.disputes.state import BOTH, UMPIRE
from domain.seating.lineage import Redealt
from domain.seating.registry import SEATING_FACTS, THROWS
from domain.seating.state import Created
from replay.audit.compare import compare
from replay.audit.report import Difference
from replay.audit.standing_orders import as_given
from replay.log.codec import FactReader
from replay.log.entry import Entry
from replay.projection.history import LogPast
from replay.projection.untrusted import in_words

_BUSINESS = {name for name, fact in SEATING_FACTS.items() if issubclass(fact, BusinessFact)}


@dataclass(frozen=True, slots=True)
class Rejudged:
    """What today's rules make of a recorded step. Read it before the match in ``before`` moves on."""

    step: Sequence[Entry]
    before: Match
    events: Sequence[Event]
    differences: list[Difference]
    rejected: bool = False
    """The step would not be taken as it was. The one difference says why, and the events were not compared."""
    fault: Exception | None = None
    """The rules' ``Refusal``, or whatever else they raised."""

    def outcome_differs(self) -> bool:
        """Whether something else happens. If only the arithmetic differs, it does not."""
        if self.rejected or not self.differences:
            return self.rejected
        recorded = [msgspec.structs.replace(entry, ruling=None) for entry in self.step]
        return bool(compare(recorded, [replace(event, ruling=None) for event in self.events], self.before))

    def is_cut_short(self) -> bool:
        """Whether the recorded step agrees with the rules as far as it goes, but lacks their last events."""
        recorded = len(self.step)
        if self.rejected or len(self.events) <= recorded:
            return False
        return not compare(self.step, self.events[:recorded], self.before)


def rejudge(log: Sequence[Entry], step: Sequence[Entry], before: Match) -> Rejudged:
    """Judge a step's order or throw again, from the match before it. Raises only if the step itself is unreadable."""
    first = step[0]
    unordered = _unordered_event(first, before)
    past = LogPast(lambda: log[: first.position - 1], first.time, _under_old_rules(log, first))
    try:
        events = unordered + _consequences(first, before, past)
        if first.forced and (due := before.forced()) != first.order:
            return Rejudged(step, before, events, [Difference(first.position, "forced order", first.order, due)], True)
    except Refusal as refusal:
        judged = f"refused by {before.edition.game.about.glossary.cite(refusal.rule)}: {refusal}"
        return Rejudged(step, before, [], [Difference(first.position, "order", first.order, judged)], True, refusal)
    except Exception as fault:
        judged = f"failed with {in_words(fault)}"
        difference = Difference(first.position, "order", first.order or "set-up", judged)
        return Rejudged(step, before, [], [difference], True, fault)
    return Rejudged(step, before, events, compare(step, events, before))


def _under_old_rules(log: Sequence[Entry], first: Entry) -> bool:
    """Whether ``first`` falls under the dispute rules of 0.2.0. Once a log has left them, it never goes back."""
    if first.type not in _BUSINESS:
        return False
    return all(entry.version == OLD_RULES for entry in log[: first.position] if entry.type in _BUSINESS)


def _unordered_event(first: Entry, before: Match) -> list[Event]:
    """The step's first event, if it may stand with no order behind it. A dispute's events never may."""
    fact = FactReader.of(before.edition).fact(first)
    return [] if first.order is not None or isinstance(fact, BusinessFact) else [Event(fact)]


def _consequences(first: Entry, before: Match, past: Past) -> list[Event]:
    """The events that the rules give for the step. A seating fact with no order, such as a joining, gives none."""
    if first.order is not None:
        author = first.author if first.author in _voices(first, before) else None
        order = as_given(first, before)
        if first.forced or (first.type in THROWS and author is None):
            step = before.decide(author, order)  # The referee's own steps go on even in a pause.
        else:
            step = judge(before, author, order, past, frozenset(first.waived))
        return secret_throws.sealed(before.waiting() if first.type in THROWS else None, step).events
    if first.type == Redealt.name and isinstance(before.rules, secret_throws.Redeals):
        return before.rules.redeal(before.state)
    return before.rules.open() if first.type == Created.name else []


def _voices(first: Entry, before: Match) -> tuple[str, ...]:
    """Who could have given an order. Only a typed record, which has no times, may name an umpire or both at will."""
    if first.time is None:
        return (*before.seats, UMPIRE, BOTH)
    return (*before.seats, UMPIRE) if before.seating.business.umpire else before.seats
