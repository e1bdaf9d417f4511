"""The first event of a game, from what its creator chose. Every way of creating a game checks the choices here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from config.games import load_data
from domain.events import Event
from domain.games import game_named
from domain.match import Edition, Match
from domain.option_names import sorted_out
from domain.seating.state import Created


def founded(
    game: str,
    scenario: str | None = None,
    choices: Iterable[tuple[str, str]] = (),
    overlay: Mapping[str, bytes] | None = None,
    data_version: str | None = None,
) -> Created:
    """A game's first event. ``choices`` are readings and options. Raises ``UnusableInput`` or ``DataError``."""
    about = game_named(game).about
    about.check_playable()
    readings, options = sorted_out(about, choices)
    data = load_data(about.id, overlay or None, data_version)
    return Created(about.id, about.scenario(scenario), about.rules_version, data, readings, options)


def set_up(game: str, options: Mapping[str, str] | None = None, scenario: str | None = None) -> Match:
    """The game as it opens, before any order or throw. ``options`` may name readings too."""
    created = replace(founded(game, scenario, (options or {}).items()), dice="declared")
    match = Match.before_play(Edition(game_named(created.game), created.setup))
    match.apply_all([Event(created), *match.rules.open()])
    return match
