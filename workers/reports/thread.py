"""Reports for a service with no workers: written one at a time in the background, and kept in memory."""

import threading
import time
from dataclasses import dataclass

from replay.log.store import Store
from workers.reports.jobs import KEPT_FOR, Job, make_room, write_report


@dataclass(frozen=True)
class _Kept:
    job: Job
    content: bytes | None
    until: float


class ThreadReportJobs:
    def __init__(self, store: Store, kept_for: float = KEPT_FOR) -> None:
        self._store, self._kept_for = store, kept_for
        self._kept: dict[str, _Kept] = {}
        self._keeping, self._writing = threading.RLock(), threading.Lock()

    def start(self, job: Job) -> None:
        with self._keeping:
            for old in make_room(job, [kept.job for kept in self._unexpired().values()]):
                del self._kept[old.id]
            self.note(job)
        # A daemon, so that Ctrl-C does not wait for a report that nobody could then fetch.
        threading.Thread(target=self._write, args=(job,), name="report", daemon=True).start()

    def job(self, job_id: str) -> Job | None:
        kept = self._unexpired().get(job_id)
        return kept.job if kept else None

    def content(self, job_id: str) -> bytes | None:
        kept = self._unexpired().get(job_id)
        return kept.content if kept else None

    def note(self, job: Job, content: bytes | None = None) -> None:
        with self._keeping:
            self._kept[job.id] = _Kept(job, content, time.monotonic() + self._kept_for)

    def _write(self, job: Job) -> None:
        with self._writing:
            write_report(self._store, self, job)

    def _unexpired(self) -> dict[str, _Kept]:
        with self._keeping:
            now = time.monotonic()
            self._kept = {key: kept for key, kept in self._kept.items() if kept.job.open or kept.until > now}
            return self._kept
