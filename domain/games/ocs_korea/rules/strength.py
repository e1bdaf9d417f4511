"""Proportional strength in whole numbers."""

from collections.abc import Mapping
from fractions import Fraction

from domain.errors import Refusal
from domain.games.ocs_korea.arithmetic import proportional
from domain.games.ocs_korea.catalogue import STRENGTH
from domain.games.ocs_korea.material import OcsPlay
from domain.games.ocs_korea.state import STRENGTH_TOPIC
from domain.tableside import Answer, Form, choice, number

_UNIT = [
    number("printed", "Its printed strength", 1, 99, [10, 12, 14, 18]),
    number("left", "Steps left", 1, 12, [1, 2, 3]),
    number("steps", "Steps when whole", 1, 12, [3, 4]),
]
_FACTOR = choice("factor", "Terrain, DG and OOS together", [f"1/{part}" for part in (2, 3, 4, 6, 8, 12, 16)], ["1/2"])
FORMS = PLAIN, WEAKENED = [
    Form(words, label, parameters, STRENGTH, declares=STRENGTH_TOPIC, voidable=True)
    for words, label, parameters in [
        ("strength {printed} steps {left} of {steps}", "Work out a unit's strength", _UNIT),
        ("strength {printed} steps {left} of {steps} times {factor}", "The same, weakened", [*_UNIT, _FACTOR]),
    ]
]


def worked_out(answer: Answer, readings: Mapping[str, str]) -> tuple[int, Fraction]:
    """The whole number, and what terrain, DG and OOS leave of it."""
    printed, left, steps = (answer.number(one.name) for one in _UNIT)
    whole = proportional(printed, left, steps, halves_up=readings["rounding"] == "half-up")
    return whole, whole * Fraction(answer.word("factor", "1"))


def mixed(value: Fraction) -> str:
    whole, part = divmod(value, 1)
    return " ".join(str(term) for term in (whole, part) if term) or "0"


def rule_on(play: OcsPlay, answer: Answer) -> None:
    printed, left, steps = (answer.number(one.name) for one in _UNIT)
    if left > steps:
        raise Refusal(STRENGTH, f"A unit of {steps} steps cannot have {left} left.", "Give the steps left first.")
    whole, final = worked_out(answer, {"rounding": play.reading("rounding")})
    factor = answer.word("factor")
    play.rule(
        STRENGTH, "strength", printed=printed, left=left, steps=steps, whole=whole, factor=factor, strength=mixed(final)
    )
