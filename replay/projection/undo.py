"""Whether a seat may take back an order. Every list of orders asks this, so it reads as little as it can."""

from dataclasses import replace

from domain.errors import Refusal
from domain.match import Match
from domain.seating.disputes.history import PastStep, last_act, last_word
from domain.seating.disputes.judge import step_to_undo
from replay.projection.fold import History, live_line
from replay.projection.history import LogPast

RECENT = 40


class _Recent(LogPast):
    """The end of a log, without its first step, whose beginning may be missing."""

    def steps(self) -> list[PastStep]:
        live, _ = live_line(self.log, self.log[0].position - 1)
        return [replace(step, live=step.first in live) for step in super().steps()[1:]]


def can_undo(history: History, match: Match, seat: str) -> bool:
    if seat not in match.seats:
        return False
    past: LogPast = _Recent(lambda: history.entries(max(match.position - RECENT, 0), match.position), None)
    alone = len(match.seats) == 1
    if (last_word(past, declared_dice=match.seating.dice == "declared") if alone else last_act(past)) is None:
        past = LogPast(lambda: history.entries(0, match.position), None)
    try:
        step_to_undo(match, seat, past)
    except Refusal:
        return False
    return True
