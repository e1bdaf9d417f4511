"""What a player is offered: the legal orders that are worth giving, and why an expected one is missing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.errors import Refusal, Unreadable, Untimely
from domain.game import VariesOrders
from domain.match import Match
from domain.waiting import Choice, Decision

END = "end"


@dataclass(frozen=True, slots=True)
class Barred:
    """An order that a player would look for, with the refusal that it would get now."""

    order: str
    label: str
    rule: str
    reason: str
    hint: str


def offered(match: Match, seat: str) -> list[Choice]:
    """The seat's choices, without those that spend something to no effect. Those stay legal."""
    rules, choices = match.rules, match.choices(seat)
    if not isinstance(rules, VariesOrders):
        return choices
    return [one for one in choices if not (one.variant and rules.is_wasteful(match.state, one.order))]


def barred(match: Match, seat: str | None, choices: Sequence[Choice]) -> list[Barred]:
    """The end of the phase, and any other order without values, where the seat may not give it yet."""
    waiting = None if match.seating.business.pause else match.waiting()
    if not isinstance(waiting, Decision) or waiting.seat != seat:
        return []
    prompts = match.asked(waiting, waiting.seat, choices).prompts
    expected = {END: "End the phase"} | {one.form: one.label for one in prompts if not one.parameters}
    legal = {choice.order for choice in choices}
    return [one for order, label in expected.items() if order not in legal for one in _refused(match, order, label)]


def _refused(match: Match, order: str, label: str) -> Iterator[Barred]:
    try:
        match.rules.decide(match.state, order)
    except (Untimely, Unreadable):
        return  # It is no answer to this question, so nobody looks for it.
    except Refusal as refusal:
        yield Barred(order, label, refusal.rule, refusal.reason, refusal.hint)
