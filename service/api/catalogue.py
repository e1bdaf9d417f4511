"""The routes that list the games that can be played, preview a set-up, and give a stored game's settings."""

from functools import cache
from typing import Any

from flask import Blueprint

from config.games import bundled_files, differences
from domain import pieces
from domain.games import GAMES, PLAYABLE
from domain.owners_map import traits_of
from domain.view.board import Board
from replay.log.codec import plain
from replay.views.names import invents
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.gate import gate
from workers.bots import bots_for
from workers.engine.new_game import founded, set_up
from workers.engine.preview import preview

routes = Blueprint("catalogue", __name__)


@routes.get("/catalogue")
def catalogue() -> dict[str, Any]:
    return {"needs_key": gate().needs_key, "games": [_entry(name) for name in PLAYABLE]}


@routes.post("/setups")
def setup() -> dict[str, Any]:
    """Preview a set-up. It stores nothing, and is a POST only because an owner's files may come with it."""
    wanted = schemas.body(schemas.NewSetup())
    overlay = {name: text.encode() for name, text in wanted.get("data", {}).items()}
    return preview(founded(wanted["game"], wanted.get("scenario"), schemas.choices_in(wanted), overlay))


@routes.get("/games/<game_id>/terms")
def terms(game_id: str) -> dict[str, Any]:
    match = visit(game_id).game.match()
    about, setup = match.edition.game.about, match.edition.setup
    return {
        "dice": match.seating.dice,
        "differences": plain(differences(about.id, setup.data)) if about.has.rules else [],
        "readings": [
            {**plain(reading), "default": reading.default, "chosen": chosen}
            for reading in about.readings
            if (chosen := match.readings.get(reading.id, reading.default)) != reading.default
        ],
        "options": [
            {**plain(option), "default": option.default, "chosen": setup.options[option.id]}
            for option in about.options
            if option.id in setup.options
        ],
        "seats": match.seats,
        "verbs": {**(pieces.VERBS if traits_of(match.edition).surfaces else {}), **about.verbs},
        "rules": {one.rule: one.summary for one in about.rules},
    }


@cache
def _entry(name: str) -> dict[str, Any]:
    about = GAMES[name].about
    board = set_up(name).presenter.board()
    return {
        "id": name,
        "title": about.title,
        "credit": about.credit,
        "sides": plain(board.sides),
        # Lists, since JavaScript reorders an object's numeric keys.
        "scenarios": [{"id": scenario, "title": title} for scenario, title in about.scenarios.items()],
        "readings": [{**plain(one), "default": one.default} for one in about.readings if len(one.choices) > 1],
        "options": [{**plain(one), "default": one.default, "values": list(one.choices)} for one in about.options],
        "seats": about.seats,
        "bots": list(bots_for(name)),
        "bots_invent": invents(about),
        "own_map": {"areas": [] if about.has.table_side else _to_match(board)},
        "data_files": list(bundled_files(name)),
    }


def _to_match(board: Board) -> list[dict[str, str]]:
    """The areas whose centres can be matched with points on the owner's map."""
    return [{"id": area.id, "name": area.label} for area in board.areas if not area.off_map]
