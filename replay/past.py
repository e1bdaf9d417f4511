"""A log as the table's business sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from domain.business.facts import Allowed, CorrectionOrdered, Rewound
from domain.business.past import PastStep
from domain.chance import is_throw
from domain.table_facts import TABLE_FACTS
from replay.log.entry import Entry
from replay.projection import live_line, steps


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
        live, _ = live_line(self.log)
        return [
            PastStep(
                first=step[0].position,
                last=step[-1].position,
                author=step[0].author,
                time=step[0].time,
                kind=_kind(step[0]),
                sealed=any(entry.seal for entry in step),
                live=step[0].position in live,
            )
            for step in steps(self.log)
        ]

    def days_since(self, time: str) -> float:
        return (datetime.fromisoformat(self.now or time) - datetime.fromisoformat(time)) / timedelta(days=1)


def _kind(first: Entry) -> Literal["order", "forced", "throw", "verdict", "other"]:
    if first.type in (Allowed.name, CorrectionOrdered.name, Rewound.name):
        return "other" if first.data["remedy"] == "undo" else "verdict"
    if first.forced:
        return "forced"
    if is_throw(first.order or ""):
        return "throw"
    return "other" if first.type in TABLE_FACTS else "order"
