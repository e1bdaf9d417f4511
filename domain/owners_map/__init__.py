"""The owner's map of a refereed game: an open table's kit, pinned among the game's data."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.errors import UnusableInput
from domain.game import Setup, Traits
from domain.match import Edition
from domain.owners_map.overlay import LEAST_MATCHES, laid_on
from domain.table.kit import Kit
from domain.table.opening import check_kit
from domain.view.board import Board

KIT = "kit"


def kit_of(data: Mapping[str, Any]) -> Kit | None:
    return Kit.from_data(data[KIT]) if KIT in data else None


def traits_of(edition: Edition) -> Traits:
    """What one game has. A table-side game has surfaces only if it was created with a map."""
    has = edition.game.about.has
    return replace(has, surfaces=True) if has.table_side and KIT in edition.setup.data else has


def with_map(data: Mapping[str, Any], kit: Kit, board: Board, needs_matches: bool = False) -> dict[str, Any]:
    """A new game's data with ``kit`` pinned in it. Raises ``UnusableInput`` if the game cannot be played on that.

    A game that ``needs_matches`` moves every piece by its rules, so the map is only the ground under its own areas.
    """
    if not kit.surfaces:
        raise UnusableInput("Add a picture of the map, or create the game without one.")
    if needs_matches and len(kit.matches) < LEAST_MATCHES:
        raise UnusableInput(f"Match at least {LEAST_MATCHES} {board.area_plural} with their points on the picture.")
    if needs_matches and (len(kit.surfaces) > 1 or kit.counters):
        raise UnusableInput("This game has its own counters and one map. Give one picture, and no counters.")
    if kit.piles or kit.tracks:
        raise UnusableInput("This game keeps its own tracks and draws. Give it only maps, counters and boxes.")
    own = set(map(str.casefold, board.counters))
    if taken := [one.name for one in kit.counters if one.name.casefold() in own]:
        raise UnusableInput(f"The game already has a piece called '{taken[0]}'. Give your counter another name.")
    if not needs_matches:
        check_kit(kit)
    shown_on(board, kit)
    return {**data, KIT: kit.as_data()}


def shown_on(board: Board, kit: Kit | None) -> Board:
    """A game's board as it is shown: with the first of the owner's maps, if it has any."""
    return laid_on(board, kit.surfaces[0], kit.matches) if kit and kit.surfaces else board


def with_values(setup: Setup, data: Mapping[str, Any]) -> Setup:
    """The set-up with other data. It keeps its map, whose places the orders name."""
    return replace(setup, data={**data, **{key: kit for key, kit in setup.data.items() if key == KIT}})
