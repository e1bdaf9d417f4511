"""Ending a game because the other seat has gone silent: with no winner, or as a win for the seat that waits."""

from collections.abc import Iterable

from domain.errors import Refusal
from domain.match import Match
from domain.seating.disputes.awaited import has_the_move, owed_by
from domain.seating.disputes.facts import Challenged, Concluded, Proposed
from domain.seating.disputes.history import Past, PastStep
from domain.seating.disputes.state import RULE, UMPIRE, Dispute
from domain.seating.disputes.umpire import has_joined, yet_to_accept
from domain.seating.standing_orders import StandingChanged

_UNASKED = (Challenged.name, Proposed.name, StandingChanged.name)
"""What a seat may log that the other cannot have been waiting for."""


def abandonment(match: Match, seat: str, past: Past) -> Concluded:
    days, paused = _agreed_days(match), match.seating.business.pause
    _check_waiting(match, seat)
    # One's own talk does not break the other's silence. In a pause it does, or the seat that was itself
    # silent could pause the game and close it in the same breath.
    _check_silent(past, days, (step for step in past.steps() if paused or step.author != seat or step.kind != "other"))
    return Concluded(kind="abandoned", winner=None, by=[seat], remedy="abandon")


def win_by_silence(match: Match, seat: str, past: Past) -> Concluded:
    """The win of a seat that owes nothing, over one that does. It closes the dispute that has paused the game."""
    other = next((one for one in match.seats if one != seat and one not in match.seating.bots), None)
    if other is None:
        raise Refusal(RULE, "Only a person can fall silent, and no other plays in this game.")
    _check_waiting(match, seat)
    if owed := owed_by(match, seat):
        found = f"{owed.kind.capitalize()} {owed.number} awaits your answer, so it is not your opponent who is silent."
        raise Refusal(RULE, found, "Answer it. The days of silence run from then.")
    pause = match.seating.business.pause
    if pause and _awaits_verdict(match, pause, other):
        raise Refusal(RULE, f"Dispute {pause.number} awaits the umpire, and not {other}.", "The umpire can award it.")
    if not (pause or has_the_move(match, other)):
        raise Refusal(RULE, f"The game is not waiting for {other}.", "Order 'abandon' to close it with no winner.")
    if past.now or any(step.time for step in past.steps()):  # A typed record has no clock, so its word is taken.
        signs = (step for step in past.steps() if pause or step.author != seat or step.fact not in _UNASKED)
        _check_silent(past, _agreed_days(match), signs)
    return Concluded(
        kind="silence", winner=seat, by=[seat], remedy="win-by-silence", dispute=pause.number if pause else None
    )


def _awaits_verdict(match: Match, dispute: Dispute, other: str) -> bool:
    """Whether ``other`` has put its case to an umpire who can rule."""
    can_rule = match.seating.business.umpire and has_joined(match.seating, UMPIRE) and not yet_to_accept(match)
    return can_rule and other in (dispute.seat, *(author for author, _ in dispute.answers))


def _agreed_days(match: Match) -> int:
    if not (days := match.seating.business.silence_days):
        raise Refusal(RULE, "This game was created with no limit on silence.", "Resign, or propose a tie.")
    return days


def _check_waiting(match: Match, seat: str) -> None:
    if has_the_move(match, seat):
        raise Refusal(RULE, "The game is waiting for you, so it is not your opponent who is silent.")


def _check_silent(past: Past, days: int, signs_of_life: Iterable[PastStep]) -> None:
    silence = min((past.days_since(step.time) for step in signs_of_life if step.time), default=0)
    if silence < days:
        raise Refusal(RULE, f"The game has been silent for {int(silence)} of the {days} days that were agreed.")
