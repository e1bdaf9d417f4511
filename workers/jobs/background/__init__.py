"""Jobs that no request waits for. Their state is kept on a board, where any web process can look it up."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from replay.log.store import StoreUnavailable
from workers.commands.messages import Denied
from workers.jobs.queue import TooManyJobs
from workers.jobs.work import FAULT, JobFailed

log = logging.getLogger(__name__)

MOST_OPEN = 8
"""The most open jobs of a kind. A new one takes the place of one that only waits for its asker."""
MOST_OPEN_EACH = 2
"""The most open jobs for one asker in one game."""
MOST_OPEN_EACH_CLIENT = 4
"""The most jobs of a kind under way for one address, since anybody can get a new token."""
MOST_KEPT = 24
"""The most jobs kept. Past that, a new job takes the place of a finished one."""
KEPT_FOR = 30 * 60
"""The seconds for which a finished job is kept."""
LISTENING = 0.1
"""The seconds between two looks for the answer to a plan."""
BEAT = 5.0
"""The seconds between two signs that an open job's server is alive."""

UNANSWERED = f"This plan was not stored within {KEPT_FOR // 60} minutes. Send the files again."


class Job(Struct, frozen=True, kw_only=True):
    id: str
    """A random id. An asker with no token needs only this to follow the job."""
    kind: Literal["report", "upload"]
    game_id: str = ""
    asker: str | None = None
    """The hash of the token that it was asked for with."""
    client: str = ""
    """The address whose share of the queue it uses."""
    status: Literal["queued", "working", "planned", "done", "failed"] = "queued"
    percent: int = 0
    detail: str | None = None
    """Why it failed."""
    result: dict[str, Any] = {}
    """What is known of it so far, such as a report's file name or an upload's plan."""
    request: dict[str, Any] = {}
    """What its asker answered when it was ``planned``. The web process that heard that need not be the job's."""

    @property
    def open(self) -> bool:
        return self.status not in ("done", "failed")

    def failed(self, detail: str) -> "Job":
        return replace(self, status="failed", detail=detail)


class Board(Protocol):
    """Where jobs' states are kept. Any method may raise ``StoreUnavailable``."""

    def admit(self, job: Job) -> None:
        """Keep a new job. Raises ``TooManyJobs``."""

    def job(self, job_id: str) -> Job | None: ...

    def note(self, job: Job, content: bytes | None = None) -> None:
        """Keep a job's new state. Its final state comes with any file that it made."""

    def content(self, job_id: str) -> bytes | None: ...

    def beat(self, job_id: str) -> None:
        """Record that the job's server is alive."""

    def swap(self, old: Job, new: Job) -> bool:
        """Keep a job's new state, unless it is no longer ``old``."""


def make_room(job: Job, kept: Sequence[Job]) -> list[Job]:
    """The jobs to drop for a new one, from ``kept``, which is oldest first. Raises ``TooManyJobs``."""
    in_hand = [other for other in kept if other.status in ("queued", "working") and other.kind == job.kind]
    if sum((other.game_id, other.asker) == (job.game_id, job.asker) for other in in_hand) >= MOST_OPEN_EACH:
        raise TooManyJobs(f"You have {MOST_OPEN_EACH} {job.kind}s under way. Ask again when one has ended.")
    if sum(other.client == job.client for other in in_hand) >= MOST_OPEN_EACH_CLIENT:
        raise TooManyJobs(f"You have {MOST_OPEN_EACH_CLIENT} {job.kind}s under way. Ask again when one has ended.")
    if len(in_hand) >= MOST_OPEN:
        raise TooManyJobs(f"This server has {MOST_OPEN} {job.kind}s under way. Ask again in a minute.")
    planned = [other for other in kept if other.status == "planned" and other.kind == job.kind]
    finished = [other for other in kept if not other.open]
    too_open, too_many = len(in_hand) + len(planned) + 1 - MOST_OPEN, len(kept) + 1 - MOST_KEPT
    return _first_to_go(planned, too_open) + _first_to_go(finished, too_many)


def _first_to_go(jobs: Sequence[Job], count: int) -> list[Job]:
    """The oldest jobs of the client that has most, so that one client cannot push out the others'."""
    held = Counter(job.client for job in jobs)
    return sorted(jobs, key=lambda job: -held[job.client])[: max(0, count)]


class OpenJob:
    """A job that is under way, as its own thread sees it."""

    def __init__(self, board: Board, job: Job) -> None:
        self.board, self.job = board, job

    def update(self, content: bytes | None = None, **changes: Any) -> None:
        self.job = replace(self.job, **changes)
        self.board.note(self.job, content)

    def progress(self, percent: int) -> None:
        if (self.job.status, self.job.percent) != ("working", percent):
            self.update(status="working", percent=percent)

    def ask(self, result: dict[str, Any]) -> dict[str, Any] | None:
        """Show a plan, and wait for the asker's request. ``None`` if the job is given up, or none comes in time."""
        self.update(status="planned", percent=100, result=self.job.result | result)
        deadline = time.monotonic() + KEPT_FOR
        while (now := self.board.job(self.job.id)) and now.status == "planned":
            if time.monotonic() > deadline:
                self.board.swap(now, now.failed(UNANSWERED))
            time.sleep(LISTENING)
        if now is None or not now.open:
            return None
        self.job = now
        return now.request

    def finish(self, result: dict[str, Any], content: bytes | None = None) -> None:
        self.update(content, status="done", percent=100, result=self.job.result | result)


def start(board: Board, job: Job, steps: Callable[[OpenJob], None]) -> None:
    """Run ``steps`` in a thread, and note any failure. They do their heavy work in the queue. Raises as ``admit``."""
    board.admit(job)
    ended = threading.Event()

    def see_through() -> None:
        opened = OpenJob(board, job)
        with suppress(StoreUnavailable):  # The job's lease then runs out, and it counts as failed.
            try:
                steps(opened)
            except (Denied, JobFailed, StoreUnavailable) as fault:
                board.note(opened.job.failed(str(fault)))
            except Exception:
                log.exception("the job %s broke", job.kind)
                board.note(opened.job.failed(FAULT))
            finally:
                ended.set()

    def beat() -> None:
        while not ended.wait(BEAT):
            with suppress(StoreUnavailable):
                board.beat(job.id)

    # Daemons, so that Ctrl-C does not wait for a job that nobody could then follow.
    for target in (see_through, beat):
        threading.Thread(target=target, name=job.kind, daemon=True).start()
