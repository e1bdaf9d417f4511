"""A report as a job: what was asked for, how far it has come, and how it is kept until it is fetched."""

import logging
import traceback
from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from replay.aar.options import ReportOptions
from replay.export.formats import export
from replay.log.store import Store, StoreUnavailable
from replay.projection.stored_game import stored_archive
from workers.commands.handler import REFUSALS, refused

log = logging.getLogger(__name__)

MOST_OPEN = 8
MOST_OPEN_EACH = 2
"""The most open jobs for one token, or for all the visitors of one game who have none."""
MOST_KEPT = 24
"""The most jobs kept. Past that, a new job takes the place of the oldest finished one."""
KEPT_FOR = 30 * 60
"""The seconds for which a finished report is kept."""


class Job(Struct, frozen=True, kw_only=True):
    id: str
    """A random id. It is all that an asker with no token has to show."""
    game_id: str
    asker: str | None
    """The hash of the token that it was asked for with."""
    format: str
    options: ReportOptions
    status: Literal["queued", "working", "done", "failed"] = "queued"
    percent: int = 0
    detail: str | None = None
    """Why it failed."""
    filename: str = ""
    remarks: Sequence[str] = ()
    """What the finished export says of itself."""

    @property
    def open(self) -> bool:
        return self.status in ("queued", "working")

    def failed(self, detail: str) -> "Job":
        return replace(self, status="failed", detail=detail)


class TooManyJobs(Exception):
    """A limit on open reports was met. The message says which."""


class ReportJobs(Protocol):
    def start(self, job: Job) -> None:
        """Queue a job. Raises ``TooManyJobs``."""

    def job(self, job_id: str) -> Job | None: ...

    def content(self, job_id: str) -> bytes | None: ...

    def note(self, job: Job, content: bytes | None = None) -> None:
        """Keep a job's new state, and with its last the report itself."""


def make_room(job: Job, kept: Sequence[Job]) -> list[Job]:
    """The jobs to drop for a new one, from ``kept``, which is oldest first. Raises ``TooManyJobs``."""
    in_hand = [other for other in kept if other.open]
    if sum((other.game_id, other.asker) == (job.game_id, job.asker) for other in in_hand) >= MOST_OPEN_EACH:
        raise TooManyJobs(f"You have {MOST_OPEN_EACH} reports under way. Ask again when one is ready.")
    if len(in_hand) >= MOST_OPEN:
        raise TooManyJobs(f"This server has {MOST_OPEN} reports under way. Ask again in a minute.")
    return [other for other in kept if not other.open][: max(0, len(kept) + 1 - MOST_KEPT)]


def write_report(store: Store, jobs: ReportJobs, job: Job) -> None:
    job = replace(job, status="working")

    def progress(percent: int) -> None:
        jobs.note(replace(job, percent=percent))

    try:
        progress(0)
        made = export(stored_archive(store, job.game_id, job.options.seats), job.format, job.options, progress)
        jobs.note(replace(job, status="done", percent=100, filename=made.filename, remarks=made.remarks), made.content)
    except StoreUnavailable as fault:
        jobs.note(job.failed(str(fault)))
    except REFUSALS as fault:
        jobs.note(job.failed(refused(fault).message))
    except Exception as fault:
        # The exception's message is left out, since it may quote a private note.
        frames = "".join(traceback.format_tb(fault.__traceback__))
        log.error("game %s: a %s report raised %s\n%s", job.game_id, job.format, type(fault).__name__, frames)
        jobs.note(job.failed("The server failed while writing this report. Its operator can find why in the log."))
