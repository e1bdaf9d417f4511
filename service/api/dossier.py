"""The routes that give a ruling's sheet or dossier, and ask what else would have mattered. None writes."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, send_file
from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf, Range

from config.games import load_data
from replay.dossier.gather import dossier
from replay.dossier.model import Claim
from replay.dossier.paper import dossier_html
from replay.dossier.whatif import WhatIf
from replay.log.codec import plain
from replay.ruling.model import Query
from replay.ruling.writers import FORMATS
from service.api.support import schemas
from service.api.support.access import viewpoint, visit
from service.api.support.backend import run_job
from workers.jobs.ruling import rule_on_game, rule_on_record

routes = Blueprint("dossier", __name__)


class Positioned(Schema):
    at = fields.Integer(validate=Range(1, schemas.LARGEST_NUMBER), load_default=None)


class DossierQuery(Positioned):
    format = fields.String(validate=OneOf(["json", "html"]), load_default="json")
    seat = schemas.Text(64, load_default=None)


class WhatIfBody(Positioned, schemas.OwnersFiles):
    readings = fields.Dict(schemas.Text(100), schemas.Text(100), load_default=dict)
    order = schemas.Text(1000, least=1, load_default=None)


class Asked(Positioned):
    format = fields.String(validate=OneOf(["json", *FORMATS]), load_default="json")
    dispute = fields.Integer(validate=Range(1, schemas.LARGEST_NUMBER), load_default=None)
    order = schemas.Text(1000, least=1, load_default=None)
    question = schemas.Text(1000, load_default="")


class Claimed(Schema):
    claims = fields.Dict(
        schemas.Text(64, least=1), fields.String(validate=Length(max=10_000)), validate=Length(max=8), load_default=dict
    )


class RulingQuery(Asked):
    seat = schemas.Text(64, load_default=None)


class RulingBody(RulingQuery, Claimed):
    pass


class RecordRulingBody(Asked, Claimed, schemas.OwnersFiles):
    record = fields.String(required=True)


@routes.get("/games/<game_id>/ruling")
def ruling(game_id: str) -> Response | dict[str, Any]:
    """The ruling sheet. In every format it is a spectator's, unless ``seat`` names the token's own."""
    visitor, wanted = visit(game_id), schemas.query(RulingQuery())
    return _sheet(wanted, rule_on_game, game_id, viewpoint(visitor, wanted["seat"]))


@routes.post("/games/<game_id>/ruling")
def ruling_with_claims(game_id: str) -> Response | dict[str, Any]:
    visitor, wanted = visit(game_id), schemas.body(RulingBody())
    return _sheet(wanted, rule_on_game, game_id, viewpoint(visitor, wanted["seat"]))


@routes.post("/rulings")
def ruling_on_record() -> Response | dict[str, Any]:
    wanted = schemas.body(RecordRulingBody())
    return _sheet(wanted, rule_on_record, wanted["record"], _overlay(wanted))


def _sheet(wanted: dict[str, Any], task: Callable[..., dict[str, Any]], *source: object) -> Response | dict[str, Any]:
    claims = [Claim(who, text) for who, text in wanted.get("claims", {}).items() if text.strip()]
    query = Query(claims=claims, **{name: wanted[name] for name in ("at", "dispute", "order", "question")})
    format, content = wanted["format"], BytesIO()
    made = run_job(task, *source, query, format, write=content.write)
    if format not in FORMATS:
        return made
    content.seek(0)
    return send_file(content, FORMATS[format].media_type, as_attachment=True, download_name=made["filename"])


def _overlay(wanted: dict[str, Any]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in wanted["data"].items()}


@routes.get("/games/<game_id>/dossier")
def explain(game_id: str) -> Response | dict[str, Any]:
    """A ruling's dossier. The JSON shows what the token may see. The HTML is a file to hand on, like any export."""
    visitor = visit(game_id)
    game, wanted = visitor.game, schemas.query(DossierQuery())
    at, view = wanted["at"] or game.head.position, viewpoint(visitor, wanted["seat"])
    for_the_page = wanted["format"] == "json"
    archive = game.archive() if for_the_page and not wanted["seat"] else view.of(game.seen_by(view.seats).archive())
    found = dossier(archive.entries, at)
    if for_the_page:
        return dict(plain(found))
    page = BytesIO(dossier_html(found, game.edition().presenter.board(), archive.view, archive.pictures))
    name = view.name(f"dossier-{found.position}", archive)
    return send_file(page, "text/html", as_attachment=True, download_name=f"{name}.html")


@routes.post("/games/<game_id>/whatif")
def whatif(game_id: str) -> dict[str, Any]:
    game = visit(game_id).game
    wanted = schemas.body(WhatIfBody())
    overlay = _overlay(wanted)
    data = load_data(game.edition().setup.game, overlay) if overlay else None
    what_if = WhatIf(game.archive().entries, wanted["readings"], data)
    return dict(plain(what_if.answer(wanted["at"], wanted["order"])))
