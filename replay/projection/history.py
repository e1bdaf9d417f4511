"""A log's steps, in the form that the dispute rules need to judge a challenge, a rewind or an undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from domain.chance.throws import is_throw
from domain.match import Match
from domain.seating.disputes.facts import Allowed, CorrectionOrdered, Rewound
from domain.seating.disputes.history import PastStep
from domain.seating.registry import SEATING_FACTS
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, live_line, match_at, steps


@dataclass
class LogPast:
    read: Callable[[], Sequence[Entry]]
    """The whole log so far. It is called at most once."""
    now: str | None
    old_rules: bool = False

    @cached_property
    def log(self) -> Sequence[Entry]:
        return self.read()

    def steps(self) -> list[PastStep]:
        return self._steps

    @cached_property
    def _steps(self) -> list[PastStep]:
        live, _ = live_line(self.log)
        return [
            PastStep(
                first=step[0].position,
                last=step[-1].position,
                fact=step[0].type,
                author=step[0].author,
                time=step[0].time,
                kind=_kind(step[0]),
                sealed=any(entry.seal for entry in step),
                live=step[0].position in live,
            )
            for step in steps(self.log)
        ]

    def line_to(self, position: int) -> list[PastStep]:
        line, _ = live_line(self.log[:position])
        return [step for step in self.steps() if step.first in line]

    def at(self, position: int) -> Match:
        return match_at(WholeLog(self.log), position)

    def days_since(self, time: str) -> float:
        return (datetime.fromisoformat(self.now or time) - datetime.fromisoformat(time)) / timedelta(days=1)


def _kind(first: Entry) -> Literal["order", "forced", "throw", "verdict", "other"]:
    if first.type in (Allowed.name, CorrectionOrdered.name, Rewound.name):
        return "other" if first.data["remedy"] == "undo" else "verdict"
    if first.forced:
        return "forced"
    if is_throw(first.order or ""):
        return "throw"
    return "other" if first.type in SEATING_FACTS else "order"
