"""What each remedy does, once it has been granted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from domain.business import facts
from domain.business.motions import Motion
from domain.business.past import Past
from domain.business.state import UMPIRE
from domain.errors import Refusal, Unreadable, Untimely, UnusableInput
from domain.events import Event
from domain.game import Reconsiders
from domain.match import Match, Step
from domain.waiting import Decision

RULE = "dispute"
"""What a refusal of business names, in place of a rule of the game."""


class _Terms(TypedDict):
    by: Sequence[str]
    remedy: str
    reason: str
    dispute: int | None
    proposal: int | None


def pinned_down(remedy: Motion, past: Past) -> Motion:
    """``rewind before N`` as the position that it means now, so that a later ``agree`` cannot mean another."""
    if remedy.verb != "rewind" or not remedy.detail.casefold().startswith("before"):
        return remedy
    orders = [step for step in past.steps() if step.kind in ("order", "verdict") and step.first <= remedy.number]
    if not orders or remedy.number > past.steps()[-1].last:
        raise Refusal(RULE, f"No order led to position {remedy.number}.", "Name a position to go back to instead.")
    return replace(remedy, detail=str(orders[-1].first - 1))


def grant(match: Match, remedy: Motion, by: Sequence[str], past: Past, proposal: int | None = None) -> list[Event]:
    terms = _Terms(by=by, remedy=remedy.remedy, reason=remedy.reason, dispute=remedy.dispute, proposal=proposal)
    if remedy.verb == "stand":
        if remedy.dispute is None:
            raise Refusal(RULE, "Say which dispute this settles.", "Write it like 'stand for 1'.")
        return [Event(facts.LetStand(**terms))]
    if remedy.verb == "umpire":
        if match.table.business.umpire:
            raise Refusal(RULE, "This game already has an umpire.")
        return [Event(facts.UmpireCalled(**terms))]
    if conclusion := match.table.business.conclusion:
        raise Refusal(RULE, f"The players have ended this game ({conclusion.kind}), so it can no longer be changed.")
    match remedy.verb:
        case "rewind":
            return [Event(facts.Rewound(to=_step_end(remedy.number, past), **terms))]
        case "correct":
            return [Event(facts.CorrectionOrdered(**terms)), *match.rules.correct(match.state, remedy.unquoted)]
        case "allow":
            waived, step = _overlooking(match, remedy.unquoted)
            return [Event(facts.Allowed(waived=waived, **terms)), *step.events]
        case "adopt":
            reading, choice = _reading(match, remedy.detail)
            rules = match.edition.adopting({**match.table.business.readings, reading: choice}).rules
            following = rules.reconsider(match.state, reading) if isinstance(rules, Reconsiders) else []
            return [Event(facts.ReadingAdopted(reading=reading, choice=choice, **terms)), *following]
    if UMPIRE in by or match.summary().result:
        raise Refusal(RULE, "Only the players agree a draw, and only while the game goes on.")
    return [Event(facts.Concluded(kind="agreed draw", winner=None, **terms))]


def _step_end(position: int, past: Past) -> int:
    ends = [step.last for step in past.steps()]
    if position >= ends[-1]:
        raise Refusal(RULE, f"Position {position} is not in the past.")
    if position not in ends:
        near = max((end for end in ends if end < position), default=ends[0])
        hint = f"Go back to {near}, or write 'rewind before {position}' to take back the order that led there."
        raise Refusal(RULE, f"Position {position} is in the middle of a step.", hint)
    return position


def _overlooking(match: Match, order: str) -> tuple[list[str], Step]:
    """Waive each rule that objects, until the order is taken or one objects that cannot be overlooked."""
    waiting = match.waiting()
    if not isinstance(waiting, Decision):
        raise Refusal(RULE, "The game is not waiting for an order, so there is none to allow.")
    seat, _, rest = order.partition(" ")
    seat, order = (seat.upper(), rest) if seat.upper() in match.seats else (waiting.seat, order)
    waived: list[str] = []
    while True:
        try:
            return waived, match.decide(seat, order, frozenset(waived))
        except (Unreadable, Untimely):
            raise
        except Refusal as refusal:
            if refusal.rule in waived:
                hint = "That cannot be overlooked. Use 'correct' to put the pieces where they were."
                raise Refusal(refusal.rule, refusal.reason, hint) from None
            waived.append(refusal.rule)


def _reading(match: Match, detail: str) -> tuple[str, str]:
    reading, choice = (part.strip() for part in detail.casefold().split("="))
    try:
        selectable = match.edition.game.about.select({reading: choice})
    except UnusableInput as fault:
        raise Refusal(RULE, str(fault)) from None
    if reading not in selectable or match.readings.get(reading) == choice:
        raise Refusal(RULE, f"The reading '{reading}' is already '{choice}'.")
    return reading, choice
