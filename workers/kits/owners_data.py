"""The jobs that read an owner's data files, which may take seconds."""

from collections.abc import Iterable, Mapping
from typing import Any

from workers.commands.handler import handle
from workers.commands.messages import Create, unless_refused
from workers.engine.new_game import founded
from workers.engine.preview import preview
from workers.jobs.work import Work


def preview_setup(
    work: Work, game: str, scenario: str | None, choices: Iterable[tuple[str, str]], overlay: Mapping[str, bytes]
) -> dict[str, Any]:
    return preview(founded(game, scenario, choices, overlay))


def create_game(work: Work, command: Create) -> int:
    """Store the game, and give its position."""
    return unless_refused(handle(work.store, command)).position
