"""The bots, and which of them can play which game and seat."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from domain.errors import UnusableInput
from domain.game import About
from domain.match import Match
from domain.seating.state import DiceMode
from domain.waiting import Choice
from workers.bots.coree1950 import General
from workers.bots.pacific_storm import Admiral
from workers.bots.random_bot import RandomBot


class Bot(Protocol):
    def choose(self, match: Match, choices: Sequence[Choice]) -> str:
        """An order for the decision that ``match`` waits for. It leaves the match as it is."""


BotMaker = Callable[[int], Bot]
"""Makes a bot from a seed that settles all its choices."""

SPECIALISTS = (General, Admiral)
"""The bots that play one game each. Each names its ``game`` and its ``kind``."""


def bots_for(game: str) -> dict[str, BotMaker]:
    """The kinds of bot that can play a game, the best first."""
    specialists: dict[str, BotMaker] = {bot.kind: bot for bot in SPECIALISTS if bot.game == game}
    return {**specialists, "random": RandomBot}


def check_bots(about: About, bots: Mapping[str, str], options: Mapping[str, str] | None = None) -> None:
    """Raises ``UnusableInput`` unless each is a seat of the game and a kind of bot that plays it."""
    if bots and not about.has.rules:
        raise UnusableInput("No bot plays at the open table, since it has no rules to play by.")
    seats = about.seats_for(options or {})
    for seat, kind in bots.items():
        if seat not in seats:
            raise UnusableInput(f"{about.title} has no seat '{seat}'. Its seats are {', '.join(seats)}.")
        if kind not in bots_for(about.id):
            raise UnusableInput(f"There is no bot called '{kind}'. The bots are: {', '.join(bots_for(about.id))}.")


def check_live_seating(
    about: About, bots: Mapping[str, str], dice: DiceMode, options: Mapping[str, str] | None = None
) -> None:
    """``check_bots``, for a game with people in it: it also needs a seat for a person, and server dice."""
    check_bots(about, bots, options)
    if bots and len(bots) == len(about.seats_for(options or {})):
        raise UnusableInput("Leave a seat for a person. For a game between bots, use 'staffride selfplay'.")
    if bots and dice == "declared":
        raise UnusableInput("A bot has no dice of its own to declare. Choose server dice.")
