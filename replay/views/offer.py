"""What a seat may do now, as the API gives it."""

from typing import Any

from domain.match import Match
from domain.offers import barred, offered
from domain.view.aids import OffersAids
from domain.view.presenter import ShowsSeats
from domain.waiting import Choice, Decision, Draw, Roll
from replay.log.codec import plain
from replay.projection.stored_game import StoredGame
from replay.projection.undo import can_undo


def offer_view(game: StoredGame, match: Match, seat: str | None) -> dict[str, Any]:
    """``match`` is at the head of ``game``. A reader with no seat is offered nothing."""
    choices = offered(match, seat) if seat else []
    pause = match.seating.business.pause
    return {
        "position": match.position,
        "seat": seat,
        "waiting": match.awaited(),
        "orders": [choice.order for choice in choices],
        "choices": plain(choices),
        "barred": plain(barred(match, seat, choices)),
        "undo": seat is not None and can_undo(game, match, seat),
        "pause": pause and pause.number,
        **_asked(match, seat, choices),
        **_table(match, seat),
    }


def _table(match: Match, seat: str | None) -> dict[str, Any]:
    """The seat's hand, the piles and the pieces that are off the table, where the players handle those themselves."""
    presenter = match.presenter
    view = presenter.seat_view(match.state, seat) if isinstance(presenter, ShowsSeats) else None
    return {"table": plain(view)} if view else {}


def _asked(match: Match, seat: str | None, choices: list[Choice]) -> dict[str, Any]:
    """What ``seat`` is asked, and what it may say unasked."""
    asked: dict[str, Any] = {"question": None, "rule": None, "prompts": [], "asides": [], "throw": None}
    waiting = None if match.seating.business.pause or seat not in match.seats else match.waiting()
    if seat and isinstance(waiting, Decision):
        waiting = match.asked(waiting, seat, choices)
        asked["asides"] = plain(waiting.asides)
        if waiting.seat == seat:
            asked |= {"question": waiting.question, "rule": waiting.rule, "prompts": plain(waiting.prompts)}
            if isinstance(match.rules, OffersAids):
                asked["aids"] = plain(match.rules.aids(match.state))
    elif isinstance(waiting, Roll | Draw) and match.seating.dice == "declared" and waiting.seat in (seat, None):
        asked |= {"question": f"Declare the throw for {waiting.purpose}.", "rule": waiting.rule}
        asked["throw"] = {"dice": waiting.dice, "sides": waiting.sides} if isinstance(waiting, Roll) else None
    return asked
