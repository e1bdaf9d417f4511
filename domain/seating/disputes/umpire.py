"""Accepting the umpire, whose verdicts bind only once each human seat has done so.

The server cannot tell who holds a token, so each seat gives the check word of the person who joined. The worker checks
that word, since it is a secret and no part of the log.
"""

from domain.errors import Refusal
from domain.match import Match
from domain.seating.disputes.facts import UmpireAccepted
from domain.seating.disputes.state import RULE, UMPIRE
from domain.seating.state import Seating

ACCEPTING = "accept umpire"
"""The order as it is logged: without its word, which each seat must get from the umpire in person."""


def has_joined(seating: Seating, holder: str) -> bool:
    """Whether ``holder`` has a token of its own, and not an invitation that somebody else has seen."""
    return holder in seating.entropy and not seating.reseated.get(holder)


def yet_to_accept(match: Match) -> list[str]:
    seating = match.seating
    return [seat for seat in match.seats if seat not in seating.bots and seat not in seating.business.accepted]


def acceptance(match: Match, seat: str) -> UmpireAccepted:
    seating = match.seating
    if not seating.business.umpire:
        raise Refusal(RULE, "This game has no umpire.", "One seat orders 'propose umpire', and the other agrees.")
    if not has_joined(seating, UMPIRE):
        raise Refusal(RULE, "The umpire has not joined yet, so there is nobody to accept.")
    if not has_joined(seating, seat):
        raise Refusal(RULE, f"An invitation cannot accept the umpire for {seat}.", "Join the game first.")
    if seat in seating.business.accepted:
        raise Refusal(RULE, f"{seat} has already accepted this umpire.")
    return UmpireAccepted(seat)


def check_accepted(match: Match) -> None:
    if seats := yet_to_accept(match):
        hint = f"Join, and tell each seat your check word. Each then orders '{ACCEPTING} WORD'."
        raise Refusal(RULE, f"The umpire cannot rule until accepted by {' and '.join(seats)}.", hint)
