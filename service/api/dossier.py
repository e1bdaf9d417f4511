"""The routes that explain a ruling, and ask whether something else would have mattered. Neither writes."""

from io import BytesIO
from typing import Any

from flask import Blueprint, Response, send_file
from marshmallow import Schema, fields
from marshmallow.validate import OneOf, Range

from config.games import load_data
from replay.dossier.gather import dossier
from replay.dossier.paper import dossier_html
from replay.dossier.whatif import WhatIf
from replay.log.codec import plain
from service.api.support import schemas
from service.api.support.access import viewpoint, visit

routes = Blueprint("dossier", __name__)


class Positioned(Schema):
    at = fields.Integer(validate=Range(1, schemas.LARGEST_NUMBER), load_default=None)


class DossierQuery(Positioned):
    format = fields.String(validate=OneOf(["json", "html"]), load_default="json")
    seat = schemas.Text(64, load_default=None)


class WhatIfBody(Positioned, schemas.OwnersFiles):
    readings = fields.Dict(schemas.Text(100), schemas.Text(100), load_default=dict)
    order = schemas.Text(1000, least=1, load_default=None)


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
    overlay = {name: text.encode() for name, text in wanted["data"].items()}
    data = load_data(game.edition().setup.game, overlay) if overlay else None
    what_if = WhatIf(game.archive().entries, wanted["readings"], data)
    return dict(plain(what_if.answer(wanted["at"], wanted["order"])))
