"""Whether a seat may take back an order. Every list of orders asks this, so it reads as little as it can."""

from dataclasses import dataclass, replace

from domain.errors import Refusal
from domain.match import Match
from domain.seating.disputes.history import PastStep, last_act, last_word
from domain.seating.disputes.judge import step_to_undo
from replay.projection.fold import History, live_line, match_at
from replay.projection.history import LogPast

RECENT = 40


@dataclass(kw_only=True)
class _Recent(LogPast):
    """The end of a log, without its first step, whose beginning may be missing."""

    history: History

    def steps(self) -> list[PastStep]:
        live, _ = live_line(self.log, self.log[0].position - 1)
        return [replace(step, live=step.first in live) for step in super().steps()[1:]]

    def at(self, position: int) -> Match:
        return match_at(self.history, position)


def past_for_undo(history: History, match: Match, now: str | None = None) -> LogPast:
    """The log's last few events, if the step that an undo would take back is among them. Otherwise all of it."""
    last = match.position
    past = _Recent(lambda: history.entries(max(last - RECENT, 0), last), now, history=history)
    alone = len(match.seats) == 1
    step = last_word(past, declared_dice=match.seating.dice == "declared") if alone else last_act(past)
    return past if step else LogPast(lambda: history.entries(0, last), now)


def can_undo(history: History, match: Match, seat: str) -> bool:
    if seat not in match.seats:
        return False
    try:
        step_to_undo(match, seat, past_for_undo(history, match))
    except Refusal:
        return False
    return True
