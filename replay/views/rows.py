"""A game's row, as the API's lists and ``games --json`` give it."""

from datetime import UTC, datetime
from typing import Any

from domain.games import game_named
from domain.view.scene import Result
from replay.log.store import Listing, Store
from replay.log.titles import title_of

SHOWN = (
    *("id", "title", "game", "scenario", "turn", "turn_label", "phase", "waiting", "result", "position", "read_only"),
    *("kind", "created", "forked_at", "players", "disputes", "last_order"),
)


def row_of(store: Store, listing: Listing) -> dict[str, Any]:
    """Nobody is waited for in a game that is over, or that is only read."""
    since = None if listing.read_only or listing.result is not None else listing.waiting_since
    return {name: getattr(listing, name) for name in SHOWN} | {
        "title": title_of(store, listing),
        "outcome": _outcome(listing),
        "waiting_since": since,
        "days_waiting": max((datetime.now(UTC) - datetime.fromisoformat(since)).days, 0) if since else None,
    }


def _outcome(listing: Listing) -> str | None:
    if listing.result is None:
        return None
    return game_named(listing.game).about.glossary.outcome(Result(listing.result["winner"], listing.result["kind"]))
