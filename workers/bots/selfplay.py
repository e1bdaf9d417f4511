"""Bots play a whole game, with server dice and their proofs. The same seed gives the same bytes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from domain.game import About
from domain.games import game_named
from domain.seating.state import Created, Joined
from domain.waiting import Choice, Decision
from replay.log.archive import Archive
from replay.views.names import bot_name, invents
from workers.bots import Bot, bots_for, check_bots
from workers.bots.random_bot import RandomBot, Stuck
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter
from workers.engine.new_game import founded

__all__ = ["ASIDES", "MOST_ORDERS", "BotGame", "Stuck", "selfplay"]

MOST_ORDERS = 50_000
ASIDES = 0.03
"""How often an aside comes before an order, in a game that takes them."""


@dataclass
class BotGame:
    log_writer: LogWriter
    bots: Mapping[str, Bot]
    bystander: RandomBot
    """Gives the asides, for any seat."""

    @classmethod
    def begin(
        cls,
        game: str,
        scenario: str | None,
        seed: int,
        bots: Mapping[str, str] | None = None,
        writer_type: type[LogWriter] = LogWriter,
        options: Mapping[str, str] | None = None,
    ) -> "BotGame":
        about = game_named(game).about
        created = _created(about, about.scenario(scenario), seed, bots or {}, options or {})
        random = Random(f"{game} {created.scenario} {seed}")
        players = {seat: bots_for(game)[kind](random.getrandbits(64)) for seat, kind in created.bots.items()}
        log_writer = writer_type.create(created, DiceCup({}, lambda: random.randbytes(32).hex()))
        for seat, kind in created.bots.items():
            log_writer.note(Joined(seat, bot_name(kind, about), random.randbytes(16).hex()), seat)
        return cls(log_writer, players, RandomBot(seed))

    def play(self) -> Iterator[tuple[str, list[Choice]]]:
        """Play to the end, pausing before each order to show the seat and its choices."""
        match = self.log_writer.match
        for _ in range(MOST_ORDERS):
            waiting = match.waiting()
            if waiting is None:
                return
            if not isinstance(waiting, Decision):
                raise Stuck(f"At position {match.position} nothing answers {waiting}")
            if aside := self.bystander.aside(match, ASIDES):
                self.log_writer.order(*aside)
                continue
            if not (choices := match.choices(waiting.seat)) and not waiting.prompts:
                raise Stuck(f"At position {match.position} nothing answers {waiting}")
            yield waiting.seat, choices
            self.log_writer.order(waiting.seat, self.bots[waiting.seat].choose(match, choices))
        raise Stuck(f"The game is not over after {MOST_ORDERS} orders")


def selfplay(
    game: str,
    scenario: str | None,
    seed: int,
    bots: Mapping[str, str] | None = None,
    options: Mapping[str, str] | None = None,
) -> Archive:
    """Play a whole game. ``bots`` names a kind by seat, by default the best. ``options`` may name readings."""
    bot_game = BotGame.begin(game, scenario, seed, bots, options=options)
    for _ in bot_game.play():
        pass
    return Archive.of(bot_game.log_writer.entries)


def _created(about: About, scenario: str, seed: int, bots: Mapping[str, str], wanted: Mapping[str, str]) -> Created:
    created = founded(about.id, scenario, wanted.items())
    check_bots(about, bots, created.options)
    best = next(iter(bots_for(about.id)))
    players = "bots that invent plausible facts" if invents(about) else "bots"
    return replace(
        created,
        title=f"{about.title}, scenario {scenario}, played by {players} (seed {seed})",
        bots={seat: bots.get(seat, best) for seat in about.seats_for(created.options)},
    )
