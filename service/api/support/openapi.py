"""The API's description of itself, made from its routes and the schemas that read their requests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Blueprint, current_app, request
from marshmallow import Schema
from werkzeug.routing import Rule

from service import publishing
from service.api import catalogue, dossier, mail, notes, pictures, remedies, reports
from service.api.adding import forks, uploads
from service.api.adding.tables import designs
from service.api.lists import owning
from service.api.support import schemas
from service.api.support.gate import KEY_HEADER
from service.api.support.problems import Problem

routes = Blueprint("openapi", __name__)

JSON, FILE = "application/json", "application/octet-stream"
FORM = "multipart/form-data"
FILES = {
    "type": "object",
    "properties": {
        "files": {"type": "array", "items": {"type": "string", "contentMediaType": FILE}},
        "choices": {"type": "string", "contentMediaType": JSON},
    },
}
_PLACEHOLDER = re.compile(r"<(?:(\w+):)?(\w+)>")


@dataclass(frozen=True)
class Operation:
    summary: str
    body: type[Schema] | None = None
    query: type[Schema] | None = None
    headers: type[Schema] | None = None
    status: int = 200
    answer: str = JSON
    takes_file: bool = False
    form: type[Schema] | None = None
    """The schema of JSON that is sent alone, or with files as a form's ``choices``."""
    adds_game: bool = False
    keyed: bool = False
    """The operator may require the key for creating games, as for any route that adds one."""
    id: str = ""
    """The ``operationId``, where it is not the endpoint's name. Generated clients use it, so it never changes."""

    @property
    def header_schema(self) -> type[Schema] | None:
        return schemas.IssuingHeaders if self.adds_game else self.headers


OPERATIONS = {
    "new_games.create": Operation("Create a game", schemas.NewGame, status=201, adds_game=True, id="acting_create"),
    "uploads.import_at_once": Operation(
        "Import a record, an archive, a bundle, or VASSAL's files",
        query=uploads.ImportQuery,
        status=201,
        takes_file=True,
        adds_game=True,
        id="acting_upload",
    ),
    "uploads.add_logs": Operation("Add the next logs to an imported game", takes_file=True),
    "uploads.start": Operation(
        "Send files, and see their plan before it is stored",
        query=uploads.UploadQuery,
        status=202,
        takes_file=True,
        keyed=True,
    ),
    "uploads.status": Operation("How far an upload has got, and its plan"),
    "uploads.choose": Operation("Change an upload's plan, or store it", uploads.Choosing, status=202),
    "uploads.discard": Operation("Give up an upload's plan"),
    "tables.symbols": Operation("What a counter can be drawn with"),
    "tables.preview_map": Operation("A map, upright and straightened", form=designs.MapPreview, keyed=True),
    "tables.preview_grid": Operation("The grid through two or three cells", designs.GridPreview, keyed=True),
    "tables.preview_matches": Operation("A game's areas, laid over a map", designs.MatchesPreview, keyed=True),
    "tables.preview_counters": Operation("Counters and their faces", form=designs.CountersPreview, keyed=True),
    "tables.create": Operation(
        "Create a game with its maps and counters", form=designs.NewTable, status=201, adds_game=True
    ),
    "tables.again": Operation("Create a game with this one's set-up", schemas.Terms, status=201, adds_game=True),
    "tables.lacks": Operation("What playing on from an import would lack", query=schemas.StateQuery),
    "tables.play_on": Operation("Play on from a position of an import", designs.PlayingOn, status=201, adds_game=True),
    "seats.join": Operation(
        "Take a seat, and swap its invitation for a token",
        schemas.Joining,
        headers=schemas.IssuingHeaders,
        id="acting_join",
    ),
    "seats.replace_token": Operation(
        "Replace a token", schemas.NewToken, headers=schemas.IssuingHeaders, id="acting_replace_token"
    ),
    "orders.order": Operation("Give an order", schemas.NewOrder, headers=schemas.OrderHeaders, id="acting_order"),
    "pending.outcome": Operation("A queued command's answer"),
    "rows.games": Operation("The listed games, newest first", query=schemas.GamesQuery, id="reading_games"),
    "rows.examples": Operation("The example games, the best first"),
    "rows.thumbnail": Operation("A small map of the game as it stands", answer="image/webp"),
    "owning.rename": Operation("Rename an import, a copy or a sandbox", owning.NewTitle, headers=owning.OwnersHeaders),
    "owning.delete": Operation("Delete an import, a copy or a sandbox", headers=owning.OwnersHeaders),
    "games.state": Operation("The state at a position", query=schemas.StateQuery, id="reading_state"),
    "games.orders": Operation("What this seat may do now", id="reading_orders"),
    "games.odds": Operation("An order's exact chances", query=schemas.OddsQuery, id="reading_odds"),
    "games.events": Operation("A stretch of the log", query=schemas.EventsQuery, id="reading_events"),
    "games.replay": Operation("What the viewer draws", query=schemas.ReplayQuery, id="reading_replay"),
    "catalogue.catalogue": Operation("What each game can be created with", id="terms_catalogue"),
    "catalogue.setup": Operation("The set-up that some options give", schemas.NewSetup, id="terms_setup"),
    "seats.seat": Operation("Who this token is", id="terms_seat"),
    "catalogue.record": Operation("Write the record of one disputed moment", catalogue.RecordDraft),
    "catalogue.terms": Operation("The dice, data, readings and options in force", id="terms_terms"),
    "dossier.explain": Operation("The dossier of a position", query=dossier.DossierQuery),
    "dossier.ruling": Operation("The ruling sheet of a position or a dispute", query=dossier.RulingQuery),
    "dossier.ruling_with_claims": Operation("The same, with claims that the log does not hold", dossier.RulingBody),
    "dossier.ruling_on_record": Operation(
        "The ruling sheet of a record, which is not stored", dossier.RecordRulingBody
    ),
    "dossier.whatif": Operation("Whether another reading, value or order would have mattered", dossier.WhatIfBody),
    "remedies.consequences": Operation(
        "What an order risks, and whether it is final", query=remedies.ConsequencesQuery
    ),
    "remedies.rewind": Operation("What a rewind would drop and keep", query=remedies.RewindQuery),
    "remedies.remedy": Operation("What a remedy would change", query=remedies.RemedyQuery),
    "remedies.corrections": Operation("The declared facts, and the forms that correct them or the board"),
    "luck.luck": Operation("The luck ledger"),
    "luck.verification": Operation("Check the hash chain, the dice proofs and the secrets"),
    "findings.findings": Operation("An import's logs, and what is odd in them"),
    "findings.pictures": Operation("Before and after pictures of the pieces that differ where a log begins"),
    "forks.fork": Operation("Fork a sandbox", forks.Forking, status=201, adds_game=True),
    "forks.resume": Operation("Make a playable copy of an imported game", forks.Resuming, status=201, adds_game=True),
    "mail.arrangements": Operation("A seat's standing orders and notice address"),
    "mail.set_address": Operation("Set a seat's notice address", mail.NewAddress),
    "mail.send_test": Operation("Send a test notice to a seat's address"),
    "mail.confirm": Operation("Confirm an email address with the code that was mailed to it", mail.Confirming),
    "notes.commentary": Operation("The notes that this reader may see"),
    "notes.write": Operation("Write or edit a note", notes.NewRemark, headers=schemas.OrderHeaders, status=201),
    "notes.withdraw": Operation("Withdraw a note", query=notes.WithdrawalQuery, headers=schemas.OrderHeaders),
    "notes.picture": Operation("A note's picture", answer="image/*"),
    "notes.copy": Operation("Make a copy to annotate", status=201, adds_game=True),
    "pictures.overviews": Operation("Small pictures, and large ones in small", query=pictures.PicturesQuery),
    "pictures.tile": Operation("A tile of a picture", answer="image/webp"),
    "reports.download": Operation("Export the game", query=reports.ExportQuery, answer="*/*"),
    "publishing.show": Operation("This author's published report"),
    "publishing.publish": Operation("Publish the report, and get its forum posts", publishing.NewPublication),
    "publishing.withdraw": Operation("Withdraw the published report"),
    "games.position_as_record": Operation("One position as a short record", query=schemas.StateQuery),
    "reports.preview_draft": Operation("An edited draft as the preview's blocks", reports.DraftedStory),
    "reports.preview": Operation("A report as blocks, for the Report tab's preview", query=reports.Story),
    "reports.paragraphs": Operation("A report's generated paragraphs", query=reports.Story),
    "reports.start": Operation("Begin a report in the background", reports.NewReport, status=202),
    "reports.status": Operation("How far a report has got"),
    "reports.file": Operation("A finished report", answer="*/*"),
    "news.news": Operation("Whether there is anything new to fetch"),
    "health.health": Operation("The store, the workers and the queues"),
    "openapi.description": Operation("This description"),
}
"""Each route's description, by endpoint. A test checks it against the schemas that the route really loads."""


@routes.get("/openapi.json")
def description() -> dict[str, Any]:
    root = request.path.removesuffix("/openapi.json")
    spec = APISpec("staffride", version("staffride"), "3.1.0", [MarshmallowPlugin()], servers=[{"url": root}])
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.response("Problem", _content("A refusal or a failure", "application/problem+json", Problem))
    for rule in current_app.url_map.iter_rules():
        if rule.rule.startswith(root):
            [method] = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            path = _PLACEHOLDER.sub(r"{\2}", rule.rule.removeprefix(root))
            spec.path(path, operations={method.lower(): _described(rule, method)})
    return spec.to_dict()


def _described(rule: Rule, method: str) -> dict[str, Any]:
    operation = OPERATIONS[rule.endpoint]
    answer = _content(operation.summary, operation.answer, {"type": "object"} if operation.answer == JSON else {})
    described: dict[str, Any] = {
        "operationId": operation.id or rule.endpoint.replace(".", "_"),
        "summary": operation.summary,
        "parameters": list(_parameters(rule, operation)),
        "responses": {str(operation.status): answer, "default": "Problem"},
    }
    if operation.adds_game or (
        method != "GET" and rule.endpoint.startswith(("orders", "seats", "notes", "mail", "owning"))
    ):
        queued = _content("Queued: no worker has answered yet", JSON, {"type": "object"})
        described["responses"]["202"] = queued
    if rule.arguments:
        # A public game is read without a token.
        described["security"] = [{"token": []}, {}]
    if operation.body:
        described["requestBody"] = {"content": {JSON: {"schema": operation.body}}}
    if operation.form:
        described["requestBody"] = {"content": {JSON: {"schema": operation.form}, FORM: {"schema": FILES}}}
    if operation.takes_file:
        described["requestBody"] = {"required": True, "content": {FILE: {}, FORM: {"schema": FILES}}}
    return described


def _parameters(rule: Rule, operation: Operation) -> Iterator[dict[str, Any]]:
    for converter, name in _PLACEHOLDER.findall(rule.rule):
        kind = "integer" if converter == "int" else "string"
        yield {"in": "path", "name": name, "required": True, "schema": {"type": kind}}
    for place, schema in (("query", operation.query), ("header", operation.header_schema)):
        if schema:
            yield {"in": place, "schema": schema}
    if operation.adds_game or operation.keyed:
        yield {"in": "header", "name": KEY_HEADER, "schema": {"type": "string"}}


def _content(description: str, media_type: str, schema: object) -> dict[str, Any]:
    return {"description": description, "content": {media_type: {"schema": schema}}}
