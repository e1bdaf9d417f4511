"""Who has the move, and who owes an answer to a dispute or a proposal."""

from dataclasses import dataclass
from typing import Literal

from domain.match import Match
from domain.seating.disputes.state import UMPIRE, Business, Dispute


@dataclass(frozen=True, slots=True)
class OwedAnswer:
    """An open proposal or dispute that awaits ``holder``, which is a seat or the umpire."""

    holder: str
    kind: Literal["proposal", "dispute"]
    number: int


def has_the_move(match: Match, seat: str) -> bool:
    """Whether ``seat`` has an order or a throw to give. False if the rules raise, so that the game can still end."""
    try:
        return bool(match.choices(seat)) or (match.awaited() == seat and not match.seating.business.pause)
    except Exception:
        return False


def owed_answers(match: Match) -> list[OwedAnswer]:
    """Every answer that is owed, proposals first. A dispute awaits the umpire, and a seat that did not speak last."""
    business = match.seating.business
    holders = [seat for seat in match.seats if seat not in match.seating.bots] + [UMPIRE] * business.umpire
    proposals = [
        OwedAnswer(holder, "proposal", one.number)
        for one in business.proposals
        for holder in holders
        if one.open and holder != one.seat and (holder, one.remedy) != (UMPIRE, "tie")
    ]
    disputes = [
        OwedAnswer(holder, "dispute", one.number)
        for one in business.disputes
        for holder in holders
        if one.outcome is None and (holder == UMPIRE or holder != _spoke_last(business, one))
    ]
    return proposals + disputes


def owed_by(match: Match, holder: str | None) -> OwedAnswer | None:
    """The first answer that ``holder`` owes."""
    return next((one for one in owed_answers(match) if one.holder == holder), None)


def _spoke_last(business: Business, dispute: Dispute) -> str:
    """An open proposal to settle a dispute counts as its last word."""
    proposers = [one.seat for one in business.proposals if one.open and one.dispute == dispute.number]
    return [dispute.seat, *(author for author, _ in dispute.answers), *proposers][-1]
