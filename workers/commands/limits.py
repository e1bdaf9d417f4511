"""How large a stored game may grow. Files are read whatever their length: these limits protect a store."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

import msgspec

from domain.chance.throws import is_throw
from domain.errors import UnusableInput
from domain.games import game_named, has_no_rules
from domain.record import Record, RecordError
from domain.seating.disputes.facts import Concluded, Proposed, UmpireAccepted
from domain.seating.disputes.motions import is_business
from domain.seating.lineage import Forked, Resumed
from domain.seating.standing_orders import text_in
from domain.seating.state import DiceCommitted, Joined, Seating, TokenReplaced
from domain.table.facts import ResultGiven
from replay.log.archive_limits import OPEN_TABLE
from replay.log.entry import Entry
from replay.log.store import Listing
from workers.engine.log_writer import REFEREE, LogWriter

LONGEST_GAME = 30_000
"""The most events in a stored game: about ten whole games' worth."""
LONGEST_TABLE = 250_000
"""The most in one that has no rules, where each drag of a piece is an event."""
ROOM_FOR_NOTES = 50_000_000
"""The bytes of such a game's archive that its events may not take."""
RESERVE = 1_000
"""Room past either length, for ending a full game, seating its players, restoring it and forking it."""
RESERVE_BYTES = 5_000_000
SHARE = 0.8
"""How much of a table's events, and of its bytes, one of two seats may fill. No rule limits what it does there."""

WROTE_EVENTS, WROTE_BYTES = "wrote-events:", "wrote-bytes:"
"""The prefixes of the private values that count what each author has added to a table."""
STILL_POSSIBLE = "A full game can still be resigned, drawn, awarded, won by silence, abandoned or forked."

CLOSING = (Concluded.name, Proposed.name, UmpireAccepted.name, Joined.name, TokenReplaced.name, DiceCommitted.name)
"""What the reserve may hold. Of proposals, it takes only each seat's offers to end the game."""


def longest(game: str) -> int:
    return LONGEST_TABLE if has_no_rules(game) else LONGEST_GAME


def has_room(head: Listing) -> bool:
    return head.position < longest(head.game)


def closes(entry: Entry, after: Seating) -> bool:
    """Whether an order ends the game, offers to, or accepts an umpire who could.

    A seat can have one offer of a draw open, and one of an award.
    """
    if entry.type != Proposed.name:
        return entry.type in (Concluded.name, UmpireAccepted.name)
    *earlier, offer = after.business.proposals
    return offer.ends_game and not any(one.open and (one.seat, one.verb) == (offer.seat, offer.verb) for one in earlier)


def _agrees_result(entry: Entry) -> bool:
    return entry.type == ResultGiven.name and entry.data["agreed"]


def check_length(events: int, most: int | None = None) -> None:
    most = most or LONGEST_GAME
    if events > most:
        raise UnusableInput(f"A stored game may have {most:,} events, and this would have {events:,}. {STILL_POSSIBLE}")


def charge_room(private: Mapping[str, str], author: str, log_writer: LogWriter) -> dict[str, str]:
    """The new counts after the order in ``log_writer``. Raises ``UnusableInput`` if the game has no room for it."""
    match, entries = log_writer.match, log_writer.entries
    if closes(entries[0], match.seating) or _agrees_result(entries[0]):
        return {}
    if match.edition.game.about.has.rules:
        check_length(match.position)
        return {}
    check_length(match.position, LONGEST_TABLE)
    added, most = sum(map(_size, entries)), _table_bytes() - RESERVE_BYTES
    if added + sum(int(size) for name, size in private.items() if name.startswith(WROTE_BYTES)) > most:
        raise UnusableInput(
            f"An open table's events may take {most:,} bytes, and this goes past that. {STILL_POSSIBLE}"
        )
    events = int(private.get(WROTE_EVENTS + author, 0)) + len(entries)
    size = int(private.get(WROTE_BYTES + author, 0)) + added
    if len(match.seats) > 1 and (events > SHARE * LONGEST_TABLE or size > SHARE * most):
        raise UnusableInput(
            f"{author} has filled {SHARE:.0%} of this table's log, and the rest is kept for the other side. "
            + STILL_POSSIBLE
        )
    return {WROTE_EVENTS + author: str(events), WROTE_BYTES + author: str(size)}


def opening_counts(log_writer: LogWriter) -> dict[str, str]:
    """The counts that a new game begins with. Its set-up, or the log that it was forked from, is no seat's."""
    if log_writer.match.edition.game.about.has.rules:
        return {}
    return {WROTE_BYTES + REFEREE: str(sum(map(_size, log_writer.entries)))}


def check_log(log: Sequence[Entry]) -> None:
    """Refuse a whole log that is too long. It may use the reserve only for what that is meant for."""
    game = str(log[0].data.get("game")) if log else ""
    most = longest(game)
    closes = all(entry.type in CLOSING or _agrees_result(entry) for entry in log[most:])
    forked = any(entry.type in (Forked.name, Resumed.name) for entry in log[max(0, most - RESERVE) :])
    if len(log) > most + RESERVE or not (closes or forked):
        (check_table_length if has_no_rules(game) else check_length)(len(log))
    if has_no_rules(game):
        _check_table_size(log)


class RecordGauge:
    """Refuses a record once what has been played, with the least that the rest could add, is too much to store."""

    def __init__(self, record: Record) -> None:
        """Raises ``RecordError`` if its lines alone are too many."""
        self._orders, self._longest = record.orders, longest(record.headers.game)
        has = game_named(record.headers.game).about.has
        # What follows the last line of play may end the game, for which there is the reserve.
        play = next((count for count in range(len(self._orders), 0, -1) if _is_play(self._orders[count - 1].text)), 0)
        fewest = (_fewest_events(order.text, has.table_side) for order in self._orders[: min(play, self._longest)])
        self._fewest = list(accumulate(fewest, initial=0))
        """The fewest events that so many of the first lines make."""
        self._is_table, self._weighed, self._bytes = not has.rules, 0, 0
        self._check_rest(0, 1)

    def check(self, log: Sequence[Entry], lines: int, events: int) -> None:
        """Raises ``RecordError``. So many ``lines`` made the log, and no later one matches its first ``events``."""
        self._check_rest(lines, events)
        if len(log) > self._longest + RESERVE:
            raise self._too_long(lines, f"{self._longest:,} events")
        if self._is_table:
            self._weighed, self._bytes = len(log), self._bytes + sum(map(_size, log[self._weighed :]))
            if self._bytes > _table_bytes():
                raise self._too_long(lines, f"{_table_bytes():,} bytes of events")

    def _check_rest(self, lines: int, events: int) -> None:
        if lines < len(self._fewest) - 1:
            beyond = bisect_right(self._fewest, self._longest - events + self._fewest[lines], lines + 1)
            if beyond < len(self._fewest):
                raise self._too_long(beyond, f"{self._longest:,} events")

    def _too_long(self, lines: int, most: str) -> RecordError:
        return RecordError(
            self._orders[lines - 1].line,
            f"This record is too long. A stored game may have {most}, "
            "and by this line it would have more. Import a shorter record.",
        )


def _is_play(order: str) -> bool:
    return not is_business(order) and text_in(order) is None


def _fewest_events(order: str, table_side: bool) -> int:
    """A table-side step is its order and what is due next. A throw also notes what it relied on."""
    if not (table_side and _is_play(order)):
        return 1
    return 3 if is_throw(order) else 2


def check_table_length(events: int) -> None:
    if events > LONGEST_TABLE:
        raise UnusableInput(
            f"An open table may have {LONGEST_TABLE:,} events, and this would have {events:,}. "
            "Keep it as two games, with the later logs in the second."
        )


def _check_table_size(log: Sequence[Entry]) -> None:
    """Refuse an open table whose archive could not be read back."""
    size, most = 0, _table_bytes()
    for entry in log:
        size += (line := _size(entry))
        if line > OPEN_TABLE.longest_line or size > most:
            raise UnusableInput(
                f"Position {entry.position}: an open table's events may take {most:,} bytes, and any one of them "
                f"{OPEN_TABLE.longest_line:,}. This one goes past that. Import fewer logs as one game."
            )


def _table_bytes() -> int:
    return OPEN_TABLE.size - ROOM_FOR_NOTES


def _size(entry: Entry) -> int:
    return len(msgspec.json.encode(entry))
