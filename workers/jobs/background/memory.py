"""The board of a service on SQLite, which is one process."""

import threading
import time
from dataclasses import dataclass

from workers.jobs.background import KEPT_FOR, Job, make_room


@dataclass(frozen=True)
class _Kept:
    job: Job
    content: bytes | None
    until: float


class MemoryBoard:
    def __init__(self, kept_for: float = KEPT_FOR) -> None:
        self._kept_for = kept_for
        self._kept: dict[str, _Kept] = {}
        self._keeping = threading.RLock()

    def admit(self, job: Job) -> None:
        with self._keeping:
            for old in make_room(job, [kept.job for kept in self._unexpired().values()]):
                del self._kept[old.id]
            self.note(job)

    def job(self, job_id: str) -> Job | None:
        kept = self._unexpired().get(job_id)
        return kept.job if kept else None

    def note(self, job: Job, content: bytes | None = None) -> None:
        with self._keeping:
            self._kept[job.id] = _Kept(job, content, time.monotonic() + self._kept_for)

    def content(self, job_id: str) -> bytes | None:
        kept = self._unexpired().get(job_id)
        return kept.content if kept else None

    def beat(self, job_id: str) -> None:
        """Do nothing. This board ends with its server."""

    def swap(self, old: Job, new: Job) -> bool:
        with self._keeping:
            if unchanged := self.job(old.id) == old:
                self.note(new)
            return unchanged

    def _unexpired(self) -> dict[str, _Kept]:
        with self._keeping:
            now = time.monotonic()
            self._kept = {key: kept for key, kept in self._kept.items() if kept.job.open or kept.until > now}
            return self._kept
