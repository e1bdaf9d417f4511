"""How large a stored game may grow. Files are read whatever their length: these limits protect a store."""

from collections.abc import Sequence

import msgspec

from domain.errors import UnusableInput
from domain.games import has_no_rules
from domain.seating.disputes.facts import Concluded, Proposed
from domain.seating.lineage import Forked, Resumed
from domain.seating.state import DiceCommitted, Joined, Seating, TokenReplaced
from replay.log.archive_limits import OPEN_TABLE
from replay.log.entry import Entry

LONGEST_GAME = 30_000
"""The most events in a stored game: about ten whole games' worth."""
LONGEST_TABLE = 250_000
"""The most in one that has no rules, where each drag of a piece is an event."""
ROOM_FOR_NOTES = 50_000_000
"""The bytes of such a game's archive that its events may not take."""
RESERVE = 1_000
"""Room past ``LONGEST_GAME``, for ending a full game, seating its players, restoring it and forking it."""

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


def check_table_length(events: int) -> None:
    if events > LONGEST_TABLE:
        raise UnusableInput(
            f"An open table may have {LONGEST_TABLE:,} events, and this would have {events:,}. "
            "Keep it as two games, with the later logs in the second."
        )


def _check_table(log: Sequence[Entry]) -> None:
    """Refuse an open table that is too long, or whose archive could not be read back."""
    check_table_length(len(log))
    size, most = 0, OPEN_TABLE.size - ROOM_FOR_NOTES
    for entry in log:
        size += (line := len(msgspec.json.encode(entry)))
        if line > OPEN_TABLE.longest_line or size > most:
            raise UnusableInput(
                f"Position {entry.position}: an open table's events may take {most:,} bytes, and any one of them "
                f"{OPEN_TABLE.longest_line:,}. This one goes past that. Import fewer logs as one game."
            )


def check_log(log: Sequence[Entry]) -> None:
    """Refuse a whole log that is too long. It may use the reserve only for what that is meant for."""
    if log and has_no_rules(str(log[0].data.get("game"))):
        _check_table(log)
        return
    closes = all(entry.type in CLOSING for entry in log[LONGEST_GAME:])
    forked = any(entry.type in (Forked.name, Resumed.name) for entry in log[max(0, LONGEST_GAME - RESERVE) :])
    if len(log) > LONGEST_GAME + RESERVE or not (closes or forked):
        check_length(len(log))
