"""The three things that can be due: a question, a throw, or a step that the referee takes alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.assumptions import Lookup
from domain.games.coree1950.orders import Order
from domain.games.coree1950.situation import Situation
from domain.waiting import Choice, Decision, Draw, Roll

Handler = Callable[[Situation, Order], None]


@dataclass(frozen=True)
class Ask:
    decision: Decision
    choices: Callable[[], Iterable[Choice]]
    verbs: Mapping[str, Handler]


@dataclass(frozen=True)
class Throw:
    chance: Roll | Draw
    then: Callable[[Any], None]
    """Takes the sum of the dice, or what was drawn."""
    as_stated: Callable[[int, Lookup], None] | None = None
    """Takes the sum and what the players' table made of it, if this roll's result can be stated."""


Automatic = Callable[[], None]
Due = Ask | Throw | Automatic | None


def pick_one(seat: str, rule: str, question: str, choices: Sequence[Choice], **verbs: Handler) -> Ask:
    """A question whose answers are all listed, and which is not put if it has only one."""
    forced = choices[0].order if len(choices) == 1 else None
    return Ask(Decision(seat, rule, question, forced), lambda: choices, verbs)
