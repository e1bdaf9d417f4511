"""What today's rules make of the entry that begins a recorded step. The audit, the dossier and forks all ask this."""

from collections.abc import Sequence
from dataclasses import dataclass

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
from replay.audit.report import Difference
from replay.audit.standing_orders import as_given
from replay.log.codec import FactReader
from replay.log.entry import Entry
from replay.projection.history import LogPast
from replay.projection.untrusted import in_words

_BUSINESS = {name for name, fact in SEATING_FACTS.items() if issubclass(fact, BusinessFact)}


@dataclass(frozen=True, slots=True)
class Retrial:
    events: Sequence[Event]
    objection: Difference | None = None
    """Why the step would not be taken as it was. Its events are then not worth comparing."""
    fault: Exception | None = None
    """The rules' ``Refusal``, or whatever else they raised."""


def rejudge(log: Sequence[Entry], first: Entry, before: Match) -> Retrial:
    """Raises only if ``first`` itself cannot be read."""
    unordered = _unordered_event(first, before)
    past = LogPast(lambda: log[: first.position - 1], first.time, _under_old_rules(log, first))
    try:
        events = unordered + _consequences(first, before, past)
        if first.forced and before.forced() != first.order:
            return Retrial(events, Difference(first.position, "forced order", first.order, before.forced()))
    except Refusal as refusal:
        judged = f"refused by rule {refusal.rule}: {refusal}"
        return Retrial([], Difference(first.position, "order", first.order, judged), refusal)
    except Exception as fault:
        judged = f"failed with {in_words(fault)}"
        return Retrial([], Difference(first.position, "order", first.order or "set-up", judged), fault)
    return Retrial(events)


def _under_old_rules(log: Sequence[Entry], first: Entry) -> bool:
    """Whether ``first`` is business from before the table's rules changed. A log never goes back to the old ones."""
    if first.type not in _BUSINESS:
        return False
    return all(entry.version == OLD_RULES for entry in log[: first.position] if entry.type in _BUSINESS)


def _unordered_event(first: Entry, before: Match) -> list[Event]:
    """The entry that begins a step, if it may stand with no order behind it. The table's business never may."""
    fact = FactReader.of(before.edition).fact(first)
    return [] if first.order is not None or isinstance(fact, BusinessFact) else [Event(fact)]


def _consequences(first: Entry, before: Match, past: Past) -> list[Event]:
    """Nothing follows from a lone fact of the table."""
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
