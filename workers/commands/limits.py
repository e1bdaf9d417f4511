"""How large a stored game may grow. Files are read whatever their length: these limits protect a store."""

from collections.abc import Sequence

from domain.errors import UnusableInput
from domain.seating.disputes.facts import Concluded, Proposed
from domain.seating.lineage import Forked, Resumed
from domain.seating.state import DiceCommitted, Joined, Seating, TokenReplaced
from replay.log.entry import Entry

LONGEST_GAME = 30_000
"""The most events in a stored game: about ten whole games' worth."""
RESERVE = 1_000
"""Room past that, for ending a full game, seating its players, restoring it and forking it."""

CLOSING = (Concluded.name, Proposed.name, Joined.name, TokenReplaced.name, DiceCommitted.name)
"""What the reserve may hold. Of proposals, it takes only one offer of a draw from each seat."""


def has_room(position: int) -> bool:
    return position < LONGEST_GAME


def closes(entry: Entry, after: Seating) -> bool:
    """Whether an order ends the game or offers a draw. A seat that has such an offer open cannot make another."""
    offers = [one for one in after.business.proposals if one.open and one.remedy == "tie" and one.seat == entry.author]
    offers_draw = entry.type == Proposed.name and entry.data["remedy"] == "tie" and len(offers) == 1
    return offers_draw or entry.type == Concluded.name


def check_length(events: int) -> None:
    if events > LONGEST_GAME:
        raise UnusableInput(
            f"A stored game may have {LONGEST_GAME:,} events, and this would have {events:,}. "
            "A full game can still be resigned, drawn, abandoned or forked."
        )


def check_log(log: Sequence[Entry]) -> None:
    """Refuse a whole log that is too long. It may use the reserve only for what that is meant for."""
    closes = all(entry.type in CLOSING for entry in log[LONGEST_GAME:])
    forked = any(entry.type in (Forked.name, Resumed.name) for entry in log[max(0, LONGEST_GAME - RESERVE) :])
    if len(log) > LONGEST_GAME + RESERVE or not (closes or forked):
        check_length(len(log))
