"""A game in memory alone, with no log, hashes or dice proofs: for previews, and for tests that play many games."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from config.games import load_data
from domain.choosing import sorted_out
from domain.events import Event
from domain.games import game_named
from domain.match import Edition, Match, Step
from domain.table import Created
from domain.waiting import Decision, Draw, Roll
from workers.bots.random_bot import RandomBot, Stuck
from workers.selfplay import ASIDES, MOST_ORDERS


def set_up(
    game: str,
    options: Mapping[str, str] | None = None,
    scenario: str | None = None,
    overlay: Mapping[str, bytes] | None = None,
) -> Match:
    """The game as it opens, before any order or throw. ``options`` may name readings too."""
    rules = game_named(game)
    about = rules.about
    readings, taken = sorted_out(about, (options or {}).items())
    data = load_data(game, overlay)
    created = Created(game, about.scenario(scenario), about.rules_version, data, readings, taken, dice="declared")
    match = Match.before_play(Edition(rules, created.setup))
    _remember(match, [Event(created), *match.rules.open()])
    return match


def take(match: Match, seat: str | None, order: str) -> Step:
    """Judge one order or throw, and move ``match`` on in place. Raises ``Refusal``."""
    step = match.decide(seat, order)
    _remember(match, step.events)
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


def _remember(match: Match, events: Iterable[Event]) -> None:
    for event in events:
        match.remember(event.fact)
        if event.secret:
            match.remember(event.secret.fact)
        match.position += 1
