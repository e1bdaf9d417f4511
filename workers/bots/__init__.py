"""Players that need no person."""

from collections.abc import Callable, Sequence
from typing import Protocol

from domain.errors import UnusableInput
from domain.match import Match
from domain.waiting import Choice
from workers.bots.random_bot import RandomBot


class Bot(Protocol):
    def choose(self, match: Match, choices: Sequence[Choice]) -> str:
        """An order for the decision that ``match`` waits for. It leaves the match as it is."""


BOTS: dict[str, Callable[[int], Bot]] = {"random": RandomBot}
"""Each kind of bot, made from a seed that settles all its choices."""


def bot_named(kind: str, seed: int) -> Bot:
    if kind not in BOTS:
        raise UnusableInput(f"There is no bot called '{kind}'. The bots are: {', '.join(BOTS)}.")
    return BOTS[kind](seed)
