"""What each remedy does, once it has been granted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from domain.chance.throws import states_result
from domain.errors import Refusal, Unreadable, Untimely, UnusableInput
from domain.events import Event
from domain.game import KeepsFacts, Reconsiders
from domain.match import Match, Step
from domain.seating.disputes import facts
from domain.seating.disputes.history import Past
from domain.seating.disputes.motions import Motion
from domain.seating.disputes.rewinds import aftermath, destination
from domain.seating.disputes.state import BOTH, RULE, UMPIRE
from domain.spelling import leading_name, spelt_as
from domain.waiting import Decision


class _Terms(TypedDict):
    by: Sequence[str]
    remedy: str
    reason: str
    dispute: int | None
    proposal: int | None


def grant(
    match: Match, remedy: Motion, by: Sequence[str], past: Past, author: str = BOTH, proposal: int | None = None
) -> list[Event]:
    """The events that carry out a remedy. ``author`` put it forward, and ``by`` granted it. Raises ``Refusal``."""
    terms = _Terms(by=by, remedy=remedy.remedy, reason=remedy.reason, dispute=remedy.dispute, proposal=proposal)
    if remedy.verb == "stand":
        if remedy.dispute is None:
            raise Refusal(RULE, "Say which dispute this settles.", "Write it like 'stand for 1'.")
        return [Event(facts.LetStand(**terms))]
    if remedy.verb == "umpire":
        if match.seating.business.umpire:
            raise Refusal(RULE, "This game already has an umpire.")
        return [Event(facts.UmpireCalled(**terms))]
    if conclusion := match.seating.business.conclusion:
        raise Refusal(RULE, f"The players have ended this game ({conclusion.kind}), so it can no longer be changed.")
    match remedy.verb:
        case "rewind":
            to = destination(match, remedy, past)
            after = aftermath(match, to, past, remedy)
            return [Event(facts.Rewound(to=to, kept=after.kept, lost=after.lost, **terms)), *after.events]
        case "correct":
            logged, events = _correction(match, remedy, None if past.old_rules else author)
            terms["remedy"] = logged.remedy
            return [Event(facts.CorrectionOrdered(**terms)), *events]
        case "allow":
            waived, step = _overlooking(match, remedy.unquoted)
            return [Event(facts.Allowed(waived=waived, **terms)), *step.events]
        case "award":
            winner = _awarded_seat(match, remedy.unquoted, by)
            terms["remedy"] = f"award {winner}"
            return [Event(facts.Concluded(kind="award", winner=winner, **terms))]
        case "adopt":
            reading, choice = _reading(match, remedy.detail)
            rules = match.edition.adopting({**match.seating.business.readings, reading: choice}).rules
            following = rules.reconsider(match.state, reading) if isinstance(rules, Reconsiders) else []
            return [Event(facts.ReadingAdopted(reading=reading, choice=choice, **terms)), *following]
    if UMPIRE in by or match.summary().result:
        raise Refusal(RULE, "Only the players agree a draw, and only while the game goes on.")
    return [Event(facts.Concluded(kind="agreed draw", winner=None, **terms))]


def _awarded_seat(match: Match, name: str, by: Sequence[str]) -> str:
    if UMPIRE not in by and len(by) < 2:
        raise Refusal(RULE, "Only an umpire, or two seats together, can award a game.")
    if (seat := spelt_as(name, match.seats)) is None:
        raise Refusal(RULE, f"This game has no seat '{name}'.", f"Award it to {' or '.join(match.seats)}.")
    return seat


def _correction(match: Match, remedy: Motion, author: str | None) -> tuple[Motion, list[Event]]:
    """The remedy as it is to be logged, and what follows from it."""
    rules = match.rules
    if author is None or not isinstance(rules, KeepsFacts):
        return remedy, rules.correct(match.state, remedy.unquoted)
    whole = rules.completed(match.state, remedy.unquoted, author)
    remedy = replace(remedy, detail=remedy.detail.replace(remedy.unquoted, whole))
    return remedy, rules.correct(match.state, whole, author)


def _overlooking(match: Match, order: str) -> tuple[list[str], Step]:
    """Waive each rule that objects, until the order is taken or one objects that cannot be overlooked."""
    named, order = leading_name(order, match.seats)
    if states_result(order):
        if match.seating.dice == "server":
            raise Refusal(RULE, "The server throws the dice in this game, so no roll can be stated.", "Use 'correct'.")
        return [], match.decide(None, order)
    waiting = match.waiting()
    if not isinstance(waiting, Decision):
        raise Refusal(RULE, "The game is not waiting for an order, so there is none to allow.")
    seat = named or waiting.seat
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
