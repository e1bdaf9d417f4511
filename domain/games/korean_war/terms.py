"""The variant's sides and figures, and what a game sets because the text leaves it to the base game."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from domain.options import Option
from domain.tableside import number

NK, UN = "NK", "UN"
ENEMY = {NK: UN, UN: NK}
NAMES = {NK: "North Korea", UN: "the UN"}
POINTS, TALLY = "Political points", "Intervention tally"
NONE, LIMITED, FULL = "none", "limited", "full"

SUPPLY_RANGE = 30  # S1
EARLY_TURNS = 4  # V3b, C2
PERMANENT = -1  # C1
TURNS_AFTER_INTERVENTION = 7  # C6

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DICE = {"d10": (1, 10), "d10-zero": (1, 10), "d6": (1, 6), "2d6": (2, 6)}
PARTS = {"whole": 1, "halves": 2, "thirds": 3, "sixths": 6}

_BASE = "From the base game (reconstructed)"
OPTIONS = (
    Option(
        "turns",
        "calendar",
        "Turns",
        "How many turns the game lasts if the Chinese never intervene.",
        _BASE,
        typed=number("turns", "Turns", 1, 36),
        usual="12",
    ),
    Option(
        "phases",
        "calendar",
        "Action phases",
        "How many action phases a turn has.",
        _BASE,
        typed=number("phases", "Action phases", 1, 4),
        usual="2",
    ),
    Option(
        "first-month",
        "calendar",
        "First month",
        "The month of 1950 that turn 1 stands for.",
        _BASE,
        {month.lower(): month for month in MONTHS[5:]},
    ),
    Option(
        "die",
        "intervention",
        "Intervention die",
        "What is rolled for the Chinese intervention.",
        _BASE,
        {
            "d10": "One die, 1 to 10",
            "d10-zero": "One die, 0 to 9 (a 10 counts as 0)",
            "d6": "One die, 1 to 6",
            "2d6": "Two dice",
        },
    ),
    Option(
        "count-in",
        "base",
        "Divisional equivalents",
        "What DE are declared in. With thirds, two divisions and a third of one are declared as 7.",
        _BASE,
        {"whole": "Whole DE", "halves": "Halves of a DE", "thirds": "Thirds of a DE", "sixths": "Sixths of a DE"},
    ),
)


@dataclass(frozen=True)
class Terms:
    """The options as figures. Action phases are counted from 1 through the whole game."""

    turns: int
    phases: int
    first_month: int
    die: str
    count_in: str

    @classmethod
    def of(cls, options: Mapping[str, str]) -> "Terms":
        month = MONTHS.index(options["first-month"].title())
        return cls(int(options["turns"]), int(options["phases"]), month, options["die"], options["count-in"])

    def turn_of(self, phase: int) -> int:
        return (phase - 1) // self.phases + 1

    def within_turn(self, phase: int) -> int:
        return (phase - 1) % self.phases + 1

    def when(self, phase: int) -> str:
        return f"Turn {self.turn_of(phase)}, phase {self.within_turn(phase)}"

    def date(self, turn: int) -> str:
        years, month = divmod(self.first_month + turn - 1, 12)
        return f"{MONTHS[month]} {1950 + years}"

    def divisions(self, declared: int) -> Fraction:
        return Fraction(declared, PARTS[self.count_in])

    def read_die(self, faces: int) -> int:
        return faces % 10 if self.die == "d10-zero" else faces


def mixed(amount: Fraction) -> str:
    """Such as ``2 1/3``."""
    whole, part = divmod(amount, 1)
    return " ".join(str(figure) for figure in (whole, part) if figure) or "0"
