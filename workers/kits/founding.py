"""The first event of a game that has a kit."""

from dataclasses import replace

from domain.games import game_named
from domain.games.open_table import ABOUT
from domain.match import Edition
from domain.owners_map import with_map
from domain.seating.state import Created
from domain.table.kit import Kit
from domain.table.opening import check_kit

OPEN_TABLE = ABOUT.id


def open_table(kit: Kit) -> Created:
    check_kit(kit)
    return Created(ABOUT.id, ABOUT.scenario(None), ABOUT.rules_version, kit.as_data())


def on_owners_map(founding: Created, kit: Kit) -> Created:
    """A refereed game's first event, with the map that it is to be shown on."""
    game = game_named(founding.game)
    board = Edition(game, founding.setup).presenter.board()
    return replace(founding, data=with_map(founding.data, kit, board, needs_matches=not game.about.has.table_side))
