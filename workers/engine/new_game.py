"""The first event of a game, from what its creator chose. Every way of creating a game checks the choices here."""

from collections.abc import Iterable, Mapping

from config.games import load_data
from domain.games import game_named
from domain.option_names import sorted_out
from domain.seating.state import Created


def founded(
    game: str,
    scenario: str | None = None,
    choices: Iterable[tuple[str, str]] = (),
    overlay: Mapping[str, bytes] | None = None,
    data_version: str | None = None,
) -> Created:
    """``choices`` are readings and options, by name and value. Raises ``UnusableInput`` or ``DataError``."""
    about = game_named(game).about
    readings, options = sorted_out(about, choices)
    data = load_data(about.id, overlay or None, data_version)
    return Created(about.id, about.scenario(scenario), about.rules_version, data, readings, options)
