"""Bots play a whole game, with server dice and their proofs. The seed settles every byte."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from config.games import load_data
from domain.game import About
from domain.games import game_named
from domain.table import Created, Joined
from domain.waiting import Choice, Decision
from replay.log.archive import Archive
from workers.bots import Bot, bot_name, bots_for, check_seating
from workers.dice import DiceCup
from workers.scribe import Scribe

MOST_ORDERS = 50_000


class Stuck(RuntimeError):
    """A game that cannot go on, or will not end. It is a fault in the rules code."""


@dataclass
class BotGame:
    scribe: Scribe
    bots: Mapping[str, Bot]

    @classmethod
    def begin(
        cls,
        game: str,
        scenario: str | None,
        seed: int,
        bots: Mapping[str, str] | None = None,
        scribe_type: type[Scribe] = Scribe,
    ) -> "BotGame":
        about = game_named(game).about
        created = _created(about, about.scenario(scenario), seed, bots or {})
        random = Random(f"{game} {created.scenario} {seed}")
        players = {seat: bots_for(game)[kind](random.getrandbits(64)) for seat, kind in created.bots.items()}
        scribe = scribe_type.create(created, DiceCup({}, lambda: random.randbytes(32).hex()))
        for seat, kind in created.bots.items():
            scribe.note(Joined(seat, bot_name(kind), random.randbytes(16).hex()), seat)
        return cls(scribe, players)

    def play(self) -> Iterator[tuple[str, list[Choice]]]:
        """Play to the end, pausing before each order to show the seat and its choices."""
        match = self.scribe.match
        for _ in range(MOST_ORDERS):
            waiting = match.waiting()
            if waiting is None:
                return
            if not isinstance(waiting, Decision) or not (choices := match.choices(waiting.seat)):
                raise Stuck(f"At position {match.position} nothing answers {waiting}")
            yield waiting.seat, choices
            self.scribe.order(waiting.seat, self.bots[waiting.seat].choose(match, choices))
        raise Stuck(f"The game is not over after {MOST_ORDERS} orders")


def selfplay(game: str, scenario: str | None, seed: int, bots: Mapping[str, str] | None = None) -> Archive:
    """``bots`` gives the kind of bot by seat; by default, the best that the game has."""
    table = BotGame.begin(game, scenario, seed, bots)
    for _ in table.play():
        pass
    return Archive.of(table.scribe.entries)


def _created(about: About, scenario: str, seed: int, bots: Mapping[str, str]) -> Created:
    check_seating(about, bots)
    best = next(iter(bots_for(about.id)))
    return Created(
        game=about.id,
        scenario=scenario,
        rules_version=about.rules_version,
        data=load_data(about.id),
        readings=about.select({}),
        title=f"{about.title}, scenario {scenario}, played by bots (seed {seed})",
        bots={seat: bots.get(seat, best) for seat in about.seats},
    )
