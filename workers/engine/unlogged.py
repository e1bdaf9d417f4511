"""A game in memory alone, with no log, hashes or dice proofs: for previews, and for tests that play many games."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from domain.events import Event
from domain.games import game_named
from domain.match import Edition, Match, Step
from domain.seating.state import Created
from domain.waiting import Decision, Draw, Roll
from workers.bots.random_bot import RandomBot, Stuck
from workers.bots.selfplay import ASIDES, MOST_ORDERS
from workers.engine.new_game import founded


def set_up(
    game: str,
    options: Mapping[str, str] | None = None,
    scenario: str | None = None,
    overlay: Mapping[str, bytes] | None = None,
) -> Match:
    """The game as it opens, before any order or throw. ``options`` may name readings too."""
    return opening(founded(game, scenario, (options or {}).items(), overlay))[0]


def opening(created: Created) -> tuple[Match, list[Event]]:
    """The game as it opens, and the events that made it so."""
    match = Match.before_play(Edition(game_named(created.game), created.setup))
    events = [Event(replace(created, dice="declared")), *match.rules.open()]
    remember(match, events)
    return match, events


def take(match: Match, seat: str | None, order: str) -> Step:
    """Judge one order or throw, and move ``match`` on in place. Raises ``Refusal``."""
    step = match.decide(seat, order)
    remember(match, step.events)
    return step


def play_on(match: Match, seed: int, asides: float = ASIDES) -> Iterator[Step]:
    """Let the random bot play every seat to the end, yielding each step once ``match`` has taken it."""
    random = Random(seed)
    bot = RandomBot(random.getrandbits(64))
    for _ in range(MOST_ORDERS):
        waiting = match.waiting()
        if waiting is None:
            return
        if not isinstance(waiting, Decision):
            yield take(match, None, _throw(waiting, random))
        elif waiting.forced:
            yield take(match, waiting.seat, waiting.forced)
        elif aside := bot.aside(match, asides):
            yield take(match, *aside)
        else:
            yield take(match, waiting.seat, bot.choose(match, match.choices(waiting.seat)))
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


def remember(match: Match, events: Iterable[Event], *, secrets: bool = True) -> None:
    for event in events:
        match.remember(event.fact)
        if event.secret and secrets:
            match.remember(event.secret.fact)
        match.position += 1
