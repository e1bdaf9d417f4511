"""The row that stands for a game in lists."""

from domain.match import Match
from replay.log.store import Listing
from replay.views.state import state_view


def listing_of(game_id: str, match: Match, *, public: bool, listed: bool, read_only: bool = False) -> Listing:
    state = state_view(match)
    return Listing(
        id=game_id,
        title=match.seating.title or match.edition.game.about.title,
        **{name: state[name] for name in ("game", "scenario", "turn", "phase", "waiting", "result", "position")},
        turn_label=match.summary().turn_label,
        read_only=read_only,
        public=public,
        listed=listed,
        bot_due=not read_only and state["waiting"] in match.seating.bots and not match.seating.business.pause,
    )
