"""Whole games between random bots, with no log, seals or standing orders, for tests that play many games."""

from collections.abc import Iterator, Mapping
from random import Random

from domain.match import Match, Step
from domain.waiting import Decision, Draw, Roll
from workers.bots.random_bot import RandomBot, Stuck
from workers.bots.selfplay import ASIDES, MOST_ORDERS
from workers.engine.new_game import set_up


def play_on(match: Match, seed: int, asides: float = ASIDES) -> Iterator[Step]:
    """Let the random bot play every seat to the end, yielding each step once ``match`` has taken it."""
    random = Random(seed)
    bot = RandomBot(random.getrandbits(64))
    for _ in range(MOST_ORDERS):
        waiting = match.waiting()
        if waiting is None:
            return
        if not isinstance(waiting, Decision):
            yield _take(match, None, _throw(waiting, random))
        elif waiting.forced:
            yield _take(match, waiting.seat, waiting.forced)
        elif aside := bot.aside(match, asides):
            yield _take(match, *aside)
        else:
            yield _take(match, waiting.seat, bot.choose(match, match.choices(waiting.seat)))
    raise Stuck(f"The game is not over after {MOST_ORDERS} steps")


def play_out(game: str, options: Mapping[str, str] | None = None, seed: int = 1, scenario: str | None = None) -> Match:
    """A whole game between random bots, at its end."""
    match = set_up(game, options, scenario)
    for _ in play_on(match, seed):
        pass
    return match


def _throw(waiting: Roll | Draw, random: Random) -> str:
    if isinstance(waiting, Draw):
        return f"draw {random.choice(waiting.among)}"
    return " ".join(["roll", *(str(random.randint(1, waiting.sides)) for _ in range(waiting.dice))])


def _take(match: Match, seat: str | None, order: str) -> Step:
    step = match.decide(seat, order)
    match.apply_all(step.events)
    return step
