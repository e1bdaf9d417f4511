"""Decides whether an order may be judged although the log has moved on since its sender last looked."""

from collections.abc import Sequence

from domain.chance.throws import is_throw
from domain.match import Match
from domain.seating.disputes.facts import Verdict
from domain.seating.disputes.motions import is_business, read_motion
from domain.seating.registry import SEATING_FACTS, THROWS
from domain.seating.standing_orders import StandingChanged, text_in
from domain.seating.state import DiceCommitted, Joined, TokenReplaced
from domain.waiting import Decision
from replay.log.entry import Entry
from replay.log.store import Stale
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Order
from workers.commands.same_piece import HARMLESS_MOTIONS, check_pieces, entries_since, goes_by_piece

BOOKKEEPING = (Joined.name, TokenReplaced.name, DiceCommitted.name, StandingChanged.name)
"""The events that change nothing on the table."""


def check_expected(game: StoredGame, match: Match, command: Order) -> None:
    """Refuse an order that may rest on an old view of ``match``. Raises ``Stale``, or ``Denied`` with the pieces."""
    if command.expected == match.position:
        return
    if command.by_piece and goes_by_piece(match, command.order):
        check_pieces(game, match, command)
    elif not (command.lenient and _means_the_same(game, match, command)):
        raise Stale(match.position)


def _means_the_same(game: StoredGame, match: Match, command: Order) -> bool:
    missed = [entry for entry in entries_since(game, command.expected) if entry.type not in BOOKKEEPING]
    if not missed or text_in(command.order) is not None:
        return True
    if any(entry.author == command.seat or _is_verdict(entry) for entry in missed):
        return False
    if is_business(command.order):
        return read_motion(command.order).verb in (*HARMLESS_MOTIONS, "resign")
    if is_throw(command.order) and _has_throw(missed):
        return False  # Either seat may declare some throws, and the next may have the same purpose.
    return _question(game.match(command.expected), command.seat) == _question(match, command.seat)


def _is_verdict(entry: Entry) -> bool:
    return issubclass(SEATING_FACTS.get(entry.type, object), Verdict)


def _has_throw(entries: Sequence[Entry]) -> bool:
    return any(entry.type in THROWS for entry in entries)


def _question(match: Match, seat: str) -> tuple[str, str] | None:
    """The rule and words of what ``seat`` is asked, if anything. The other seat's question may be a secret."""
    waiting = match.waiting()
    if waiting is None or waiting.seat not in (seat, None):
        return None
    return waiting.rule, waiting.question if isinstance(waiting, Decision) else waiting.purpose
