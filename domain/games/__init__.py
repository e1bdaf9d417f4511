"""The games that can be refereed or kept."""

from typing import Any

from domain.errors import UnusableInput, did_you_mean
from domain.game import Game
from domain.games.coree1950 import Coree1950
from domain.games.korean_war import KOREAN_WAR
from domain.games.ocs_korea import OCS_KOREA
from domain.games.open_table import OpenTable
from domain.games.pacific_storm import PACIFIC_STORM
from domain.games.red_beach_one import RED_BEACH_ONE

_GAMES: list[Game[Any]] = [
    Coree1950(),
    OCS_KOREA,
    KOREAN_WAR,
    RED_BEACH_ONE,
    PACIFIC_STORM,
    OpenTable(),
]
GAMES = {game.about.id: game for game in _GAMES}
PLAYABLE = [name for name, game in GAMES.items() if game.about.seats]
"""Those that can be created from their name alone."""


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        hint = did_you_mean(name, GAMES) or f"The games are: {', '.join(GAMES)}."
        raise UnusableInput(f"There is no game called '{name}'. {hint}")
    return GAMES[name]


def has_no_rules(game: str) -> bool:
    """Whether a name that has not been checked yet is that of a game with no rules."""
    return game in GAMES and not GAMES[game].about.has.rules
