"""The text's three options, and the calendar."""

from collections.abc import Mapping

from domain.games.ocs_korea.calendar import FIRST, LATEST, USUAL_DAYS, USUAL_LAST, Calendar, Day, read_days
from domain.games.ocs_korea.catalogue import CALENDAR, LATE, SECRECY, TRACE
from domain.options import Option
from domain.waiting import Parameter

BLOCKED_TRACE, LATE_INFILTRATION, SECRET_ROLLS = "blocked-trace", "late-infiltration", "secret-rolls"
TURN_DAYS, LAST_TURN = "turn-days", "last-turn"


class _Days(Parameter):
    def fault(self, text: str) -> str:
        return "" if read_days(text) else f"List days of the month in rising order from the 1st, like {USUAL_DAYS}."

    def value(self, text: str) -> str:
        return "/".join(map(str, read_days(text) or ()))


class _Date(Parameter):
    def fault(self, text: str) -> str:
        day = Day.read(text)
        return "" if day and FIRST <= day <= LATEST else f"Give a date from {FIRST.iso} to {LATEST.iso}, in that form."

    def value(self, text: str) -> str:
        return (Day.read(text) or USUAL_LAST).iso


OPTIONS = [
    Option(
        BLOCKED_TRACE,
        TRACE,
        "UN units block infiltration",
        "The Intervention Force may not trace its distance into or through a hex with an attack-capable UN unit.",
        "Intervention",
    ),
    Option(
        LATE_INFILTRATION,
        LATE,
        "No infiltration bonus in October",
        "Before 1 November the infiltration distance is the bare dice, without +4 or +8.",
        "Intervention",
    ),
    Option(
        SECRET_ROLLS,
        SECRECY,
        "Secret rolls",
        "Only the Communist sees the dice and the modifier. The UN can check every roll when the game ends.",
        "Intervention",
    ),
    Option(
        TURN_DAYS,
        CALENDAR,
        "Days of the turns",
        "The days of each month on which a turn falls. The usual ones are reconstructed.",
        "Calendar",
        typed=_Days("days", "Days of the month", "text", likely=("1/8/15/22",)),
        usual=USUAL_DAYS,
    ),
    Option(
        LAST_TURN,
        CALENDAR,
        "Last turn",
        "No turn falls after this date. The usual one, a year into the war, is reconstructed.",
        "Calendar",
        typed=_Date("date", "Year, month and day", "text", likely=("1950-12-29",)),
        usual=USUAL_LAST.iso,
    ),
]


def calendar_of(options: Mapping[str, str]) -> Calendar:
    days = read_days(options.get(TURN_DAYS, USUAL_DAYS))
    return Calendar(days or [FIRST.day], Day.read(options.get(LAST_TURN, "")) or USUAL_LAST)
