"""The row that stands for a game in lists."""

from domain.match import Match
from replay.log.codec import plain
from replay.log.store import Listing
from replay.views.state import awaited_or_nobody


def listing_of(game_id: str, match: Match, *, public: bool, listed: bool, read_only: bool = False) -> Listing:
    summary, waiting = match.summary(), awaited_or_nobody(match)
    return Listing(
        id=game_id,
        title=match.seating.title or match.edition.game.about.title,
        game=match.edition.setup.game,
        scenario=match.edition.setup.scenario,
        turn=summary.turn,
        turn_label=summary.turn_label,
        phase=summary.phase,
        waiting=waiting,
        result=plain(summary.result),
        position=match.position,
        read_only=read_only,
        public=public,
        listed=listed,
        bot_due=not read_only and waiting in match.seating.bots and not match.seating.business.pause,
    )
