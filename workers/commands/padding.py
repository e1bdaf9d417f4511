"""Keeps one player from filling a log. Each has an allowance of idle steps, which grows only as the game is played.

An idle step leaves the game where it was: talk, a proposal, standing orders, an aside, an undo or a new token.
Where there are no rules, whatever is done on the table is play, and ``limits`` gives each seat its share of the log.
The counts are private values, written in the same append as the step.
"""

from collections.abc import Mapping

from domain.errors import UnusableInput
from domain.game import TakesAsides
from domain.match import Match
from domain.seating.disputes.facts import Declined, Proposed, Rewound, Verdict, Withdrawn
from domain.seating.disputes.motions import is_business
from domain.seating.registry import SEATING_FACTS, THROWS
from domain.table.facts import HandedOver
from domain.waiting import Decision, Waiting
from replay.log.entry import Entry
from replay.projection.fold import live_line
from replay.projection.stored_game import StoredGame
from workers.commands.limits import closes
from workers.engine.log_writer import LogWriter

FREE_STEPS = 200
STEPS_PER_EVENT = 2
"""What each event of play adds to every allowance."""

STEPS = "idle-steps:"
"""The prefix of the private value that counts an author's idle steps."""
EVENTS = "idle-events"
"""How many of the log's events are not play."""


def has_allowance(private: Mapping[str, str], author: str, position: int) -> bool:
    played = max(0, position - int(private.get(EVENTS, 0)))
    return int(private.get(STEPS + author, 0)) < FREE_STEPS + STEPS_PER_EVENT * played


def charged(private: Mapping[str, str], author: str, *, steps: int = 1, events: int = 1) -> dict[str, str]:
    added = {STEPS + author: steps, EVENTS: events}
    return {name: str(int(private.get(name, 0)) + more) for name, more in added.items()}


def question_before(match: Match, order: str) -> Waiting:
    """What the game waits for, where that can decide whether ``order`` is play. Working it out takes time."""
    matters = not match.edition.game.about.has.rules or isinstance(match.rules, TakesAsides)
    return match.waiting() if matters and not is_business(order) else None


def charge_order(
    game: StoredGame, private: Mapping[str, str], author: str, asked: Waiting, log_writer: LogWriter
) -> dict[str, str]:
    """The new counts after the order in ``log_writer``. Raises ``UnusableInput`` if the allowance is used up.

    ``asked`` is the ``question_before`` the order.
    """
    first = log_writer.entries[0]
    if _is_play(author, asked, log_writer):
        return {}
    events = len(log_writer.entries) + _dropped(game, first)
    if _is_reply(first):
        return charged(private, author, steps=0, events=events)
    if not (has_allowance(private, author, first.position - 1) or _may_close(author, log_writer)):
        raise UnusableInput(
            f"{author} has used its allowance of steps that do not move the game on, such as talk, proposals, "
            "standing orders, asides and undo. It grows as play goes on, and the game can always be ended."
        )
    return charged(private, author, events=events)


def _is_play(author: str, asked: Waiting, log_writer: LogWriter) -> bool:
    first = log_writer.entries[0]
    if first.type in SEATING_FACTS:
        return first.type in THROWS
    if not log_writer.match.edition.game.about.has.rules:
        hands_over_again = first.type == HandedOver.name and isinstance(asked, Decision) and asked.seat != author
        return not (hands_over_again or "talk" in first.data)
    if not isinstance(asked, Decision):
        return True
    # A table-side referee cannot see the board, so it takes any number of declarations under one question.
    waiting = log_writer.match.waiting()
    same = isinstance(waiting, Decision) and (waiting.seat, waiting.question) == (asked.seat, asked.question)
    return author == asked.seat and (not same or any(entry.type in THROWS for entry in log_writer.entries))


def _is_reply(entry: Entry) -> bool:
    """Whether an order closes a proposal or dispute. That is free, since whoever opened it was charged."""
    agrees = issubclass(SEATING_FACTS.get(entry.type, object), Verdict) and entry.data.get("proposal")
    return bool(agrees) or entry.type in (Declined.name, Withdrawn.name)


def _may_close(author: str, log_writer: LogWriter) -> bool:
    """Whether an order is allowed past the allowance: it ends the game, or offers to but not twice running."""
    first, seating = log_writer.entries[0], log_writer.match.seating
    if first.type != Proposed.name:
        return closes(first, seating)
    latest = [one for one in seating.business.proposals if one.seat == author][-2:]
    return closes(first, seating) and [one.ends_game for one in latest] != [True, True]


def _dropped(game: StoredGame, first: Entry) -> int:
    """How many events of play an order has taken back, if it is a rewind."""
    if first.type != Rewound.name:
        return 0
    passed = game.slim_entries(first.data["to"], game.head.position)
    live, _ = live_line(passed, first.data["to"])
    return sum(entry.position in live and entry.type not in SEATING_FACTS for entry in passed)
