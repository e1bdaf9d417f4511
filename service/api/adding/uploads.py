"""The routes that take files: in one request, or as an upload whose plan is seen and changed before it is stored."""

import re
import secrets
import shutil
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from msgspec.structs import replace
from werkzeug.exceptions import Conflict, RequestEntityTooLarge

from service.api.answers.adding import BegunUpload, Imported, Stored, UploadStatus, located
from service.api.support import schemas
from service.api.support.access import commenter, shown_token_hash
from service.api.support.backend import backend, client, run_job, sender_gone
from service.api.support.creation import added, invitations, link_to, new_id
from service.api.support.gate import gate
from service.api.support.idempotency import retry
from service.api.support.operations import Answer, operation, sent_body, sent_query
from service.api.support.schemas import MOST_UPLOAD_BYTES, Text
from workers.commands.messages import Denied
from workers.commands.seats.tokens import ANNOTATOR, hash_of, new_token
from workers.jobs import background
from workers.jobs.background import KEPT_FOR, Job
from workers.jobs.uploads import Upload, import_files, see_through
from workers.jobs.work import Abandoned

routes = Blueprint("uploads", __name__)

TAKES_FILES = re.compile(r"\A/api/v1/(imports|uploads|tables(/maps|/counters)?|games/[^/]+/logs)\Z")
MOST_SENT_BYTES = 500_000_000
ZIP = b"PK\x03\x04"

TOO_LARGE = f"An upload may have up to {MOST_SENT_BYTES:,} bytes. Send the first logs now, and add the rest afterwards."
TOO_LARGE_ALONE = f"A file that is sent alone may have up to {MOST_UPLOAD_BYTES:,} bytes, unless it is a zip."
GONE = f"You have no such upload. A plan is kept for {KEPT_FOR // 60} minutes at most, so send the files again."


class ImportQuery(Schema):
    public = fields.Boolean(load_default=False)
    reveal = fields.Boolean(load_default=False)


class UploadQuery(ImportQuery):
    into = Text(64, least=1)


class Choices(Schema):
    order = fields.List(Text(500))
    names = fields.Dict(fields.String(), Text(100))
    sides = fields.Dict(fields.String(), Text(100))
    title = Text(200)


class Choosing(Schema):
    choices = fields.Nested(Choices)
    store = fields.Boolean(truthy={True}, falsy={False}, load_default=False)
    public = fields.Boolean(truthy={True}, falsy={False})


@routes.post("/imports")
@operation(
    located(Imported),
    query=ImportQuery,
    takes_files=True,
    choices=Choices,
    headers=schemas.IssuingHeaders,
    needs_key=True,
    id="acting_upload",
)
def import_at_once() -> ResponseReturnValue:
    """Import a record, an archive, a bundle, or VASSAL's files.

    The game gets a new id. A file's own is ignored, so no upload can add to a game or take another's name.
    """
    gate().check_create_key()
    token = new_token()
    upload = _new_game(new_id(), token, **sent_query())
    stored = _wait_for(replace(upload, retry=retry({ANNOTATOR: hash_of(token)}, body=b"")))
    return added({**stored, "link": link_to(stored["id"]), **invitations(stored["id"], {ANNOTATOR: token})})


@routes.post("/games/<game_id>/logs")
@operation(Stored, takes_files=True, choices=Choices, needs_token=True, conflicts=True)
def add_logs(game_id: str) -> dict[str, Any]:
    """Add the next logs to an imported game."""
    stored = _wait_for(_addition(game_id))
    return stored | {"link": link_to(stored["id"])}


@routes.post("/uploads")
@operation(located(BegunUpload, 202), query=UploadQuery, takes_files=True, choices=Choices, needs_key=True)
def start() -> ResponseReturnValue:
    """Send files, and see their plan before it is stored."""
    asked, answer = sent_query(), {}
    if "into" in asked:
        upload = _addition(asked["into"])
    else:
        gate().check_create_key()
        answer["annotator"] = token = new_token()
        upload = _new_game(secrets.token_hex(8), token, **asked)
    asker = upload.annotator_hash or shown_token_hash()
    job = Job(id=secrets.token_hex(16), kind="upload", game_id=upload.game_id, asker=asker, client=client())
    with ExitStack() as stack:
        body = received(stack.enter_context(TemporaryFile()))
        if sender_gone()():
            raise Abandoned
        background.start(backend().board, job, partial(see_through, backend().jobs, upload, body))
        stack.pop_all()  # The job closes the body.
    return _view(job) | answer, 202, {"Location": url_for(".status", job_id=job.id)}


@routes.get("/uploads/<job_id>")
@operation(UploadStatus, needs_token=True)
def status(job_id: str) -> dict[str, Any]:
    """How far an upload has got, and its plan."""
    return _view(_own_job(job_id))


@routes.post("/uploads/<job_id>")
@operation(Answer(202, UploadStatus), body=Choosing, needs_token=True, conflicts=True)
def choose(job_id: str) -> ResponseReturnValue:
    """Change an upload's plan, or store it."""
    job, wanted = _own_job(job_id), sent_body()
    return _answer_plan(job, replace(job, status="queued", percent=0, detail=None, request=wanted)), 202


@routes.delete("/uploads/<job_id>")
@operation(UploadStatus, needs_token=True, conflicts=True)
def discard(job_id: str) -> dict[str, Any]:
    """Give up an upload's plan."""
    job = _own_job(job_id)
    return _answer_plan(job, replace(job.failed("This upload was given up."), result={}))


def _new_game(game_id: str, token: str, *, public: bool, reveal: bool) -> Upload:
    return Upload(
        game_id=game_id, boundary=form_boundary(), listed=public, reveal=reveal, annotator_hash=hash_of(token)
    )


def _addition(game_id: str) -> Upload:
    if commenter(game_id).seat != ANNOTATOR:
        raise Denied("not-your-token", "Only whoever uploaded a game can add logs to it. Send its annotator's token.")
    return Upload(game_id=game_id, boundary=form_boundary(), adds=True)


def form_boundary() -> str | None:
    return request.mimetype_params.get("boundary") if request.mimetype == "multipart/form-data" else None


def _wait_for(upload: Upload) -> dict[str, Any]:
    with TemporaryFile() as body:
        return run_job(import_files, upload, source=received(body))


def received(file: IO[bytes]) -> IO[bytes]:
    """The request's body in ``file``, which has no name on the disk and so cannot outlast this process."""
    request.max_content_length = MOST_SENT_BYTES
    try:
        opening = request.stream.read(len(ZIP))
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(TOO_LARGE) from None
    if (request.content_length or 0) > MOST_UPLOAD_BYTES and opening != ZIP and form_boundary() is None:
        raise RequestEntityTooLarge(TOO_LARGE_ALONE)
    file.write(opening)
    shutil.copyfileobj(request.stream, file, 2**20)
    return file


def _own_job(job_id: str) -> Job:
    if shown_token_hash() is None:
        raise Denied("bad-token", "Send the token that this upload gave, or the one that it was sent with.")
    job = backend().board.job(job_id)
    if job is None or (job.kind, job.asker) != ("upload", shown_token_hash()):
        abort(404, GONE)
    return job


def _answer_plan(job: Job, answered: Job) -> dict[str, Any]:
    if job.status != "planned" or not backend().board.swap(job, answered):
        raise Conflict("This upload has no plan that waits for an answer. Ask for its status.")
    return _view(answered)


def _view(job: Job) -> dict[str, Any]:
    game = job.result.get("game")
    state = {name: getattr(job, name) for name in ("id", "status", "percent", "detail")}
    return state | {"plan": job.result.get("plan"), "game": game and game | {"link": link_to(game["id"])}}
