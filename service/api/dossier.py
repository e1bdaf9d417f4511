"""The routes that give a ruling's sheet or dossier, and ask what else would have mattered. None writes."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, send_file
from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf

from replay.dossier.model import Claim, Dossier
from replay.dossier.whatif import Comparison, Trial
from replay.ruling.model import Query
from replay.ruling.writers import FORMATS
from service.api.answers.disputes import RulingSheet
from service.api.support import schemas
from service.api.support.access import viewpoint, visit
from service.api.support.backend import run_job
from service.api.support.operations import operation, sent_body, sent_query
from workers.jobs.disputes import ask_what_if, gather_dossier, print_dossier
from workers.jobs.ruling import rule_on_game, rule_on_record

routes = Blueprint("dossier", __name__)

SHEETS: tuple[type | str, ...] = (RulingSheet, *(one.media_type for one in FORMATS.values()))


class Positioned(Schema):
    at = schemas.Whole(1, load_default=None)


class DossierQuery(Positioned):
    format = fields.String(validate=OneOf(["json", "html"]), load_default="json")
    seat = schemas.Text(64, load_default=None)


class WhatIfBody(Positioned, schemas.OwnersFiles):
    readings = fields.Dict(schemas.Text(100), schemas.Text(100), load_default=dict)
    order = schemas.Text(1000, least=1, load_default=None)


class Asked(Positioned):
    format = fields.String(validate=OneOf(["json", *FORMATS]), load_default="json")
    dispute = schemas.Whole(1, load_default=None)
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
@operation(*SHEETS, query=RulingQuery)
def ruling(game_id: str) -> Response | dict[str, Any]:
    """The ruling sheet of a position or a dispute.

    In every format it is a spectator's, unless ``seat`` names the token's own.
    """
    visitor, wanted = visit(game_id), sent_query()
    return _sheet(wanted, rule_on_game, game_id, viewpoint(visitor, wanted["seat"]))


@routes.post("/games/<game_id>/ruling")
@operation(*SHEETS, body=RulingBody)
def ruling_with_claims(game_id: str) -> Response | dict[str, Any]:
    """A ruling sheet, with claims that the log does not hold."""
    visitor, wanted = visit(game_id), sent_body()
    return _sheet(wanted, rule_on_game, game_id, viewpoint(visitor, wanted["seat"]))


@routes.post("/rulings")
@operation(*SHEETS, body=RecordRulingBody)
def ruling_on_record() -> Response | dict[str, Any]:
    """The ruling sheet of a record, which is not stored."""
    wanted = sent_body()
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
@operation(Dossier, "text/html", query=DossierQuery)
def explain(game_id: str) -> Response | dict[str, Any]:
    """The dossier of a position.

    The JSON shows what the token may see. The HTML is a file to hand on, like any export.
    """
    visitor = visit(game_id)
    game, wanted = visitor.game, sent_query()
    at, view = wanted["at"] or game.head.position, viewpoint(visitor, wanted["seat"])
    if wanted["format"] == "json":
        return run_job(gather_dossier, game_id, game.reader, view if wanted["seat"] else None, at, brief=True)
    page = BytesIO()
    name = run_job(print_dossier, game_id, view, at, write=page.write, brief=True)
    page.seek(0)
    return send_file(page, "text/html", as_attachment=True, download_name=name)


@routes.post("/games/<game_id>/whatif")
@operation(Comparison, Trial, body=WhatIfBody)
def whatif(game_id: str) -> dict[str, Any]:
    """Whether another reading, value or order would have mattered."""
    seats, wanted = visit(game_id).game.reader, sent_body()
    return run_job(ask_what_if, game_id, seats, wanted, _overlay(wanted), brief=wanted["order"] is not None)
