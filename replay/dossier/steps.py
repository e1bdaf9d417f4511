"""Finds a step in a log, with the order and the throw behind it."""

from collections.abc import Sequence

from domain.errors import Refusal, UnusableInput
from domain.match import Match
from domain.seating.registry import THROWS
from replay.audit.rejudge import Rejudged, rejudge
from replay.audit.standing_orders import hides_play
from replay.log.entry import Entry
from replay.projection.causes import cause_of
from replay.projection.fold import WholeLog, live_line, steps
from replay.projection.untrusted import blaming
from replay.views.captions import caption_of


def step_at(log: Sequence[Entry], position: int) -> list[Entry]:
    if not 1 <= position <= len(log):
        raise UnusableInput(f"There is no event at position {position}: this game's run from 1 to {len(log)}.")
    return next(step for step in steps(log) if step[-1].position >= position)


def line_to(log: Sequence[Entry], position: int) -> list[Entry]:
    """The entries that led to a position, without those that a rewind had dropped by then."""
    live, _ = live_line(log[:position])
    return [entry for entry in log[:position] if entry.position in live]


def order_behind(log: Sequence[Entry], step: Sequence[Entry], match: Match) -> Entry | None:
    """The last order that somebody chose to give. For a combat it is the attack, whatever the defender then said."""
    combat = next((entry for entry in step if caption_of(entry, match).kind == "combat"), None)
    cause = cause_of(WholeLog(log), match, (combat or step[0]).position)
    position = cause.origin if combat else cause.order
    return log[position - 1] if position else None


def throw_behind(log: Sequence[Entry], step: Sequence[Entry]) -> Entry | None:
    """The throw behind a step in which a player declares what a printed table gave for it."""
    if not _is_declaration(step[0]):
        return None
    for earlier in reversed(list(steps(line_to(log, step[0].position - 1)))):
        if any(entry.ruling and not _is_declaration(entry) for entry in earlier):
            return None
        if earlier[0].type in THROWS:
            return earlier[0]
        if not _is_declaration(earlier[0]):
            return None
    return None


def _is_declaration(entry: Entry) -> bool:
    return (entry.ruling or {}).get("kind") == "declaration"


def withheld(log: Sequence[Entry], position: int) -> bool:
    """Whether the referee knew something by then that this copy of the log does not."""
    return any(map(hides_play, log[:position]))


def rejudge_step(log: Sequence[Entry], step: Sequence[Entry], before: Match) -> Rejudged:
    """``rejudge``, but a crash in the rules is an error, where the audit would list it as a difference."""
    with blaming(step[0].position, "the step that begins here cannot be judged"):
        rejudged = rejudge(log, step, before)
        if rejudged.fault and not isinstance(rejudged.fault, Refusal):
            raise rejudged.fault
        return rejudged
