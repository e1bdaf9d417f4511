"""The jobs that import an upload: all at once, or by way of a plan that its uploader can change."""

import dataclasses
import pickle
from collections.abc import Callable, Sequence
from functools import partial
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import IO, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.errors import UnusableInput
from replay.log.store import Stale, StoreUnavailable
from replay.projection.stored_game import StoredGame
from replay.views.failure import Failure
from workers.commands.importing import import_archive, remarks_on
from workers.commands.messages import Accepted, Denied, Issuing, Retry
from workers.commands.seats.retries import issue_once
from workers.commands.seats.tokens import hash_of
from workers.importers.detect import ALLOW_HINT
from workers.importers.uploads import Upload as File
from workers.importers.uploads import holds_play, one_game, unpacked
from workers.importers.vassal.chain import Batch, Choices, plan, read_batch, store_batch
from workers.jobs.background import OpenJob
from workers.jobs.bodies import parted
from workers.jobs.queue import JobQueue, Result
from workers.jobs.work import Work

NO_LOGS = "Only VASSAL logs and saves can be added to a game, and these files hold none."

Answer = dict[str, Any]


class Upload(Struct, frozen=True, kw_only=True):
    """How a request's body is to be read and stored."""

    game_id: str
    boundary: str | None
    """The boundary between its form's parts. With none, the body is one file."""
    adds: bool = False
    """The game is stored already, and these are its next logs."""
    listed: bool = False
    reveal: bool = False
    annotator_hash: str | None = None
    retry: Retry | None = None


def import_files(work: Work, upload: Upload) -> Answer:
    """Store the game at once, with any choices that the form holds."""
    with parted(work.source, upload.boundary) as sent, unpacked(sent.files) as files:
        if retry := upload.retry:
            upload = replace(upload, retry=replace(retry, fingerprint=hash_of(retry.fingerprint + sent.digest())))
        if not holds_play(files):
            return _store_game(work, upload, files)
        choices, batch = _choices(sent.choices or "{}"), _read(work, upload, files)
    return _store_logs(work, upload, batch, choices)


def see_through(jobs: JobQueue, upload: Upload, body: IO[bytes], opened: OpenJob) -> None:
    """Read the body, and then show plans until one is stored. While it waits, it holds no original file."""
    run = partial(jobs.run, client=opened.job.client, progress=opened.progress)
    with body, TemporaryFile() as batch:
        state = run(read_files, upload, source=body, write=batch.write)
        body.close()
        while "game" not in state:
            if (wanted := opened.ask(state)) is None:
                return
            upload = replace(upload, listed=wanted.get("public", upload.listed))
            choices, store = msgspec.json.encode(wanted.get("choices", state["choices"])), wanted["store"]
            try:
                state = run(revise, upload, choices, store, source=batch, brief=not store)
            except (Denied, StoreUnavailable) as fault:
                opened.update(detail=str(fault))
    opened.finish(state)


def read_files(work: Work, upload: Upload) -> Answer:
    """Give the ``plan`` of some logs, and output their batch. Anything else is stored, and gives its ``game``."""
    work.progress(0)
    with parted(work.source, upload.boundary) as sent, unpacked(sent.files) as files:
        if not holds_play(files):
            return {"game": _store_game(work, upload, files)}
        choices, batch = _choices(sent.choices or "{}"), _read(work, upload, files)
    pickle.dump(batch, SimpleNamespace(write=work.write))
    return _planned(work, batch, choices)


def revise(work: Work, upload: Upload, choices: bytes, store: bool) -> Answer:
    """Give the ``plan`` of the batch that ``read_files`` wrote, or store it and give its ``game``."""
    work.progress(0)
    batch = pickle.load(work.source)
    if store:
        return {"game": _store_logs(work, upload, batch, _choices(choices))}
    return _planned(work, batch, _choices(choices))


def _planned(work: Work, batch: Batch, choices: Choices) -> Answer:
    return {"plan": msgspec.to_builtins(plan(work.store, batch, choices)), "choices": msgspec.to_builtins(choices)}


def _choices(text: str | bytes) -> Choices:
    try:
        return msgspec.json.decode(text, type=Choices)
    except (msgspec.DecodeError, RecursionError) as fault:
        raise UnusableInput(f"'choices' must be a JSON object of order, names, sides and title: {fault}.") from None


def _read(work: Work, upload: Upload, files: Sequence[File]) -> Batch:
    def progress(_: str, done: int, total: int) -> None:
        work.progress(100 * done // total)

    into = StoredGame.open(work.store, upload.game_id) if upload.adds else None
    return read_batch(files, reveal=upload.reveal, into=into, progress=progress)


def _store_logs(work: Work, upload: Upload, batch: Batch, choices: Choices) -> Answer:
    stored = _once(work, upload, partial(store_batch, work.store, batch, choices, game_id=upload.game_id))
    shown = stored or plan(work.store, batch, choices)
    return _answer(upload, shown.position) | {"plan": msgspec.to_builtins(replace(shown, id=upload.game_id))}


def _store_game(work: Work, upload: Upload, files: Sequence[File]) -> Answer:
    if upload.adds:
        raise UnusableInput(NO_LOGS)
    with one_game(files) as source:
        archive = dataclasses.replace(source.as_far_as_legal(), id=upload.game_id)
        _once(work, upload, partial(import_archive, work.store, archive, refereed=source.typed))
    answer = _answer(upload, len(archive.entries)) | {"remarks": source.remarks + remarks_on(archive)}
    if error := source.error:
        message = str(Failure.of(error))
        answer["stopped"] = {"line": error.line, "rule": error.rule, "message": message, "hint": ALLOW_HINT}
    return answer


def _once(work: Work, upload: Upload, store: Callable[..., Result]) -> Result | None:
    """Store the game, unless an earlier try of the same request has."""
    stored: Result | None = None

    def run() -> Accepted:
        nonlocal stored
        try:
            stored = store(listed=upload.listed, annotator_hash=upload.annotator_hash, retry=upload.retry)
        except Stale:
            raise Denied("key-reused", "Another request with that idempotency key has made this game.") from None
        return Accepted(0, 0)

    issue_once(work.store, Issuing(upload.game_id, retry=upload.retry), run)
    return stored


def _answer(upload: Upload, position: int) -> Answer:
    return {"id": upload.game_id, "position": position, "remarks": [], "stopped": None, "plan": None}
