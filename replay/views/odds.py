"""An order's exact chances, as ``odds --json`` and the API give them."""

from typing import Any

from domain.errors import Refusal
from domain.match import Match
from domain.waiting import Decision
from replay.log.codec import plain
from replay.projection.untrusted import blaming


def odds_view(match: Match, order: str) -> dict[str, Any]:
    """The order's odds, which are null if it risks nothing. Raises ``Refusal`` for an illegal order."""
    match.edition.game.about.check_has_rules("odds to work out")
    if not isinstance(match.waiting(), Decision):
        raise Refusal("sequence", f"At position {match.position} the game is not waiting for an order.")
    # An imported log has been replayed, but its pinned tables are first consulted here.
    with blaming(match.position, "the odds cannot be worked out here"):
        order = match.rules.spell(order)
        return {"position": match.position, "order": order, "odds": plain(match.rules.odds(match.state, order))}
