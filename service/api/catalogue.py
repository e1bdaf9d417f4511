"""The routes that list the playable games, preview a set-up or a record, and give a stored game's settings."""

from functools import cache
from typing import Any

from flask import Blueprint
from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf

from config.games import bundled_files, differences
from domain import pieces
from domain.game import About, Reading
from domain.games import GAMES, PLAYABLE
from domain.options import Option
from domain.owners_map import traits_of
from domain.view.board import Board
from domain.view.position_form import OffersPositions
from replay.log.codec import plain
from replay.views.names import invents
from service.api.answers.catalogue import Catalogue, Setup, TermsInForce
from service.api.answers.disputes import DraftedRecord
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import run_job
from service.api.support.gate import gate
from service.api.support.operations import operation, sent_body
from workers.bots import bots_for
from workers.engine.new_game import founded, set_up
from workers.engine.preview import preview
from workers.importers.drafting import REMEDIES, Draft, Verdict
from workers.jobs.disputes import play_draft
from workers.kits.owners_data import preview_setup

routes = Blueprint("catalogue", __name__)


class DraftVerdict(Schema):
    remedy = fields.String(required=True, validate=OneOf(list(REMEDIES)))
    reason = schemas.Text(900)


class RecordDraft(Schema):
    game = schemas.Text(64, among=GAMES, required=True)
    position = fields.List(schemas.Text(1000, least=1), required=True, validate=Length(max=400))
    play = fields.List(schemas.Text(1000, least=1), validate=Length(max=100))
    readings = fields.Dict(schemas.Text(100), schemas.Text(100), validate=Length(max=100))
    question = schemas.Text(1000)
    claims = fields.Dict(schemas.Text(64), schemas.Text(900, least=1))
    verdict = fields.Nested(DraftVerdict)


@routes.get("/catalogue")
@operation(Catalogue, id="terms_catalogue")
def catalogue() -> dict[str, Any]:
    """What each game can be created with."""
    return {"needs_key": gate().needs_key, "games": [_entry(name) for name in PLAYABLE]}


@routes.post("/setups")
@operation(Setup, body=schemas.NewSetup, id="terms_setup")
def setup() -> dict[str, Any]:
    """The set-up that some options give.

    It stores nothing, and is a POST only because an owner's files may come with it.
    """
    wanted = sent_body()
    overlay = {name: text.encode() for name, text in wanted.get("data", {}).items()}
    terms = wanted["game"], wanted.get("scenario"), list(schemas.choices_in(wanted))
    return run_job(preview_setup, *terms, overlay, brief=True) if overlay else preview(founded(*terms))


@routes.post("/records")
@operation(DraftedRecord, body=RecordDraft)
def record() -> dict[str, Any]:
    """Write the record of one disputed moment."""
    wanted = sent_body()
    verdict = wanted.pop("verdict", None)
    return run_job(play_draft, Draft(**wanted, verdict=verdict and Verdict(**verdict)), brief=True)


@routes.get("/games/<game_id>/terms")
@operation(TermsInForce, id="terms_terms")
def terms(game_id: str) -> dict[str, Any]:
    """The dice, data, readings and options in force."""
    match = visit(game_id).game.match()
    about, setup = match.edition.game.about, match.edition.setup
    return {
        "dice": match.seating.dice,
        "differences": plain(differences(about.id, setup.data)) if about.has.rules else [],
        "readings": [
            _described(about, reading) | {"chosen": chosen}
            for reading in about.readings
            if (chosen := match.readings.get(reading.id, reading.default)) != reading.default
        ],
        "options": [
            _described(about, option) | {"chosen": setup.options[option.id]}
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
    presenter = set_up(name).presenter
    board = presenter.board()
    return {
        "id": name,
        "title": about.title,
        "credit": about.credit,
        "sides": plain(board.sides),
        # Lists, since JavaScript reorders an object's numeric keys.
        "scenarios": [{"id": scenario, "title": title} for scenario, title in about.scenarios.items()],
        "readings": [_described(about, one) for one in about.readings if len(one.choices) > 1],
        "options": [_described(about, one) | {"values": list(one.choices)} for one in about.options],
        "seats": about.seats,
        "bots": list(bots_for(name)),
        "bots_invent": invents(about),
        "own_map": {"areas": [] if about.has.table_side else _to_match(board)},
        "data_files": list(bundled_files(name)),
        "position_form": plain(presenter.position_form()) if isinstance(presenter, OffersPositions) else None,
    }


def _described(about: About, one: Reading | Option) -> dict[str, Any]:
    return {**plain(one), "default": one.default, "cited": about.glossary.cite(one.rule)}


def _to_match(board: Board) -> list[dict[str, str]]:
    """The areas whose centres can be matched with points on the owner's map."""
    return [{"id": area.id, "name": area.label} for area in board.areas if not area.off_map]
