"""The turns. The text gives only 1 October and 1 November; the rest is reconstructed, and a game may set it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
USUAL_DAYS = "1/5/8/12/15/19/22/26/29"


def _days_in(year: int, month: int) -> int:
    if month == 2:
        return 28 if year % 4 else 29
    return 30 if month in (4, 6, 9, 11) else 31


class Day(NamedTuple):
    year: int
    month: int
    day: int

    @classmethod
    def read(cls, text: str) -> "Day | None":
        """The day written as ``1950-11-26``, if there is one."""
        if not (found := re.fullmatch(r"(19[0-9]{2})-([0-9]{1,2})-([0-9]{1,2})", text.strip())):
            return None
        year, month, day = map(int, found.groups())
        return cls(year, month, day) if 1 <= month <= 12 and 1 <= day <= _days_in(year, month) else None

    @classmethod
    def of_turn(cls, name: str) -> "Day":
        """The day whose ``short`` form is a turn's name. Before the first turn there is no name."""
        day, month, year = (name or FIRST.short).split()
        return cls(int(year), [one[:3] for one in MONTHS].index(month) + 1, int(day))

    @property
    def iso(self) -> str:
        return f"{self.year}-{self.month:02}-{self.day:02}"

    @property
    def short(self) -> str:
        return f"{self.day} {MONTHS[self.month - 1][:3]} {self.year}"

    @property
    def period(self) -> str:
        return f"{MONTHS[self.month - 1]} {self.year}"


FIRST, NOVEMBER = Day(1950, 10, 1), Day(1950, 11, 1)
USUAL_LAST, LATEST = Day(1951, 6, 29), Day(1953, 7, 27)


def read_days(text: str) -> list[int] | None:
    """The days of a month on which turns fall, if the text lists them in order from the 1st."""
    words = re.split(r"[/,;\s]+", text.strip())
    if not all(re.fullmatch(r"[0-9]{1,2}", word) for word in words):
        return None
    days = [int(word) for word in words]
    return days if days == sorted(set(days)) and days[0] == 1 and days[-1] <= 31 else None


@dataclass(frozen=True, slots=True)
class Calendar:
    days: Sequence[int]
    last: Day

    def after(self, turn: Day) -> Day | None:
        year, month, today = turn
        later = [day for day in self.days if today < day <= _days_in(year, month)]
        following = Day(year, month, later[0]) if later else Day(year + month // 12, month % 12 + 1, self.days[0])
        return following if following <= self.last else None

    def onwards(self, turn: Day | None, most: int) -> list[Day]:
        """This turn and those that follow it."""
        turns: list[Day] = []
        while turn and len(turns) < most:
            turns.append(turn)
            turn = self.after(turn)
        return turns
