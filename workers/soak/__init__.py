"""Plays a bot game and checks all that must hold of any game. A failure raises ``Breach`` or ``Stuck``."""

from replay.log.archive import Archive
from workers.soak.history import LOG_CHECKS
from workers.soak.witness import Breach, Played, play

__all__ = ["LOG_CHECKS", "Breach", "Played", "play", "soak"]


def soak(game: str, scenario: str | None, seed: int, stride: int = 1) -> Archive:
    played = play(game, scenario, seed, stride)
    for check in LOG_CHECKS:
        check(played)
    return played.archive
