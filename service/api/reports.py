"""The routes that export a game: at once, or for a report as a job whose progress can be followed."""

import json
import os
import secrets
from contextlib import ExitStack
from dataclasses import asdict
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

from flask import Blueprint, Response, abort, send_file, url_for
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf
from werkzeug.exceptions import Conflict

from replay.aar.options import SECTIONS, SHORTEST_POST, ReportOptions
from replay.export.formats import FORMATS, REPORTS, options_for, taking
from service.api.answers.adding import located
from service.api.answers.notes import Paragraphs, ReportPreview, ReportStatus
from service.api.support import schemas
from service.api.support.access import Visit, shown_token_hash, viewpoint, visit
from service.api.support.backend import backend, client, run_job
from service.api.support.operations import Answer, operation, sent_body, sent_query
from service.api.support.schemas import Text
from workers.commands.messages import Denied
from workers.jobs import background
from workers.jobs.background import KEPT_FOR, Job, OpenJob
from workers.jobs.reading import export_game, list_paragraphs, preview_report

routes = Blueprint("reports", __name__)

GONE = f"You have no such report. One is kept for {KEPT_FOR // 60} minutes at most, so ask for it again."
MOST_DRAFT_BYTES = 24 * 2**20
"""For a request that may hold a draft and its pictures."""
JOB_FORMATS = taking("first_turn")
MEDIA_TYPES = sorted({one.media_type.partition(";")[0] for one in FORMATS.values()})
DOWNLOADS = [Answer(200, one, ("Content-Disposition", "Staffride-Remarks")) for one in MEDIA_TYPES]


def post_length_field() -> schemas.Whole:
    """The least length is only described. The writer refuses a shorter one, and says why."""
    return schemas.Whole(1, metadata={"minimum": SHORTEST_POST})


class Story(Schema):
    first_turn = Text(64)
    last_turn = Text(64)
    depth = fields.String(validate=OneOf(["summary", "standard", "full"]))
    authors = fields.List(Text(200), validate=Length(max=50))
    sections = fields.List(fields.String(validate=OneOf(SECTIONS)), validate=Length(1, len(SECTIONS)))
    seat = Text(64)


class DraftedStory(Story):
    text = fields.String()
    pictures = fields.Dict(keys=Text(255), values=schemas.Base64())


class ExportQuery(Story):
    format = Text(64, among=FORMATS, load_default="archive")
    image_base = Text(500)
    post_length = post_length_field()


class NewReport(ExportQuery, DraftedStory):
    format = Text(64, among=JOB_FORMATS, required=True)


@routes.get("/games/<game_id>/export")
@operation(*DOWNLOADS, query=ExportQuery)
def download(game_id: str) -> Response:
    """Export the game."""
    visitor = visit(game_id)
    chosen = sent_query()
    format = chosen.pop("format")
    options = _options(visitor, format, chosen)
    with ExitStack() as stack:
        content = stack.enter_context(TemporaryFile())
        response = _attachment(content, run_job(export_game, game_id, format, options, write=content.write))
        stack.pop_all()  # The response closes the file.
    return response


@routes.get("/games/<game_id>/paragraphs")
@operation(Paragraphs, query=Story)
def paragraphs(game_id: str) -> dict[str, Any]:
    """A report's generated paragraphs."""
    visitor = visit(game_id)
    options = _options(visitor, REPORTS[0], sent_query())
    return {"paragraphs": run_job(list_paragraphs, game_id, visitor.game.reader, options, brief=True)}


@routes.get("/games/<game_id>/preview")
@operation(ReportPreview, query=Story)
def preview(game_id: str) -> dict[str, Any]:
    """A report as blocks, for the Report tab's preview."""
    return run_job(preview_report, game_id, _options(visit(game_id), REPORTS[0], sent_query()))


@routes.post("/games/<game_id>/preview")
@operation(ReportPreview, body=DraftedStory, most_bytes=MOST_DRAFT_BYTES)
def preview_draft(game_id: str) -> dict[str, Any]:
    """An edited draft as the preview's blocks."""
    visitor = visit(game_id)
    options = _options(visitor, REPORTS[0], sent_body())
    return run_job(preview_report, game_id, options)


@routes.post("/games/<game_id>/reports")
@operation(located(ReportStatus, 202), body=NewReport, most_bytes=MOST_DRAFT_BYTES)
def start(game_id: str) -> ResponseReturnValue:
    """Begin a report in the background."""
    visitor = visit(game_id)
    chosen = sent_body()
    format = chosen.pop("format")
    if format not in JOB_FORMATS:
        raise Denied("unusable", f"There is no report format '{format}'. Choose {', '.join(JOB_FORMATS)}.")
    options = _options(visitor, format, chosen)
    jobs = backend().jobs

    def write(opened: OpenJob) -> None:
        content = BytesIO()
        made = jobs.run(
            export_game, game_id, format, options, client=job.client, progress=opened.progress, write=content.write
        )
        opened.finish(made, content.getvalue())

    job = Job(
        id=secrets.token_hex(16),
        kind="report",
        game_id=game_id,
        asker=shown_token_hash(),
        client=client(),
        result={"format": format},
    )
    background.start(backend().board, job, write)
    return _view(job), 202, {"Location": url_for(".status", game_id=game_id, job_id=job.id)}


@routes.get("/games/<game_id>/reports/<job_id>")
@operation(ReportStatus)
def status(game_id: str, job_id: str) -> dict[str, Any]:
    """How far a report has got."""
    return _view(_own_job(game_id, job_id))


@routes.get("/games/<game_id>/reports/<job_id>/file")
@operation(*DOWNLOADS, conflicts=True)
def file(game_id: str, job_id: str) -> Response:
    """A finished report."""
    job = _own_job(game_id, job_id)
    if job.status != "done":
        raise Conflict(job.detail or "This report is not ready yet.")
    content = backend().board.content(job_id) or abort(404, GONE)
    return _attachment(BytesIO(content), job.result)


def _options(visitor: Visit, format: str, chosen: dict[str, Any]) -> ReportOptions:
    return options_for(format, chosen | asdict(viewpoint(visitor, chosen.get("seat"))))


def _own_job(game_id: str, job_id: str) -> Job:
    visit(game_id)  # A token that has since been replaced must not fetch its seat's secrets.
    job = backend().board.job(job_id)
    if job is None or (job.kind, job.game_id, job.asker) != ("report", game_id, shown_token_hash()):
        abort(404, GONE)
    return job


def _view(job: Job) -> dict[str, Any]:
    url = url_for(".file", game_id=job.game_id, job_id=job.id) if job.status == "done" else None
    state = {name: getattr(job, name) for name in ("id", "status", "percent", "detail")}
    return state | {"format": job.result["format"], "url": url}


def _attachment(content: IO[bytes], made: dict[str, Any]) -> Response:
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    response = send_file(content, made["media_type"], as_attachment=True, download_name=made["filename"])
    response.content_type, response.content_length = made["media_type"], size
    response.headers["Staffride-Remarks"] = json.dumps(made["remarks"])
    return response
