"""Reports for a service on Redis: jobs in the ``reports`` queue, whose state and result are keys that expire.

An open job has a lease, which its worker renews as it goes. A job whose lease has run out has failed. Unlike a command
it is not run again: it changes nothing, and its asker can ask again.
"""

import logging
from typing import Any

from msgspec import json
from redis import Redis
from redis.client import Pipeline
from rq import Queue
from rq.serializers import JSONSerializer

from replay.log.redis.connection import translating_errors
from replay.log.store import StoreUnavailable
from workers.queue.jobs import runner
from workers.reports.jobs import KEPT_FOR, Job, make_room, write_report

log = logging.getLogger(__name__)

JOBS = "staffride:reports"
"""The ids, oldest first."""
JOB = "staffride:report:job:"
LEASE = "staffride:report:lease:"
CONTENT = "staffride:report:content:"

LONGEST_WAIT = 5 * 60
"""The most seconds that a job may wait in the queue."""
LONGEST_SILENCE = 60
"""The most seconds between two steps of the work."""
LONGEST_WORK = 10 * 60
LAPSED = {
    "queued": "No worker came for this report. Ask again, and tell the server's operator if none does.",
    "working": "The worker that was writing this report has stopped. Ask again.",
}


class RedisReportJobs:
    """Report jobs in Redis. Any method may raise ``StoreUnavailable``."""

    def __init__(self, connection: Redis) -> None:
        self._redis = connection

    @translating_errors()
    def start(self, job: Job) -> None:
        def admit(pipeline: Pipeline) -> None:
            ids: Any = pipeline.lrange(JOBS, 0, -1)
            kept = [found for job_id in ids if (found := self.job(job_id.decode()))]
            dropped = make_room(job, kept)
            pipeline.multi()
            pipeline.delete(JOBS, *(key + old.id for old in dropped for key in (JOB, CONTENT)))
            pipeline.rpush(JOBS, *(other.id for other in kept if other not in dropped), job.id)
            _keep(pipeline, job)

        self._redis.transaction(admit, JOBS)
        Queue("reports", connection=self._redis, serializer=JSONSerializer).enqueue_call(
            run_report, (job.id,), timeout=LONGEST_WORK, ttl=LONGEST_WAIT, result_ttl=0, failure_ttl=KEPT_FOR
        )

    @translating_errors()
    def job(self, job_id: str) -> Job | None:
        found: Any = self._redis.mget(JOB + job_id, LEASE + job_id)
        state, lease = found
        if state is None:
            return None
        job = json.decode(state, type=Job)
        return job.failed(LAPSED[job.status]) if job.open and not lease else job

    @translating_errors()
    def content(self, job_id: str) -> bytes | None:
        content: Any = self._redis.get(CONTENT + job_id)
        return None if content is None else bytes(content)

    @translating_errors()
    def note(self, job: Job, content: bytes | None = None) -> None:
        with self._redis.pipeline() as pipeline:
            if content is not None:
                pipeline.set(CONTENT + job.id, content, ex=KEPT_FOR)
            _keep(pipeline, job)
            pipeline.execute()


def _keep(pipeline: Pipeline, job: Job) -> None:
    pipeline.set(JOB + job.id, json.encode(job), ex=KEPT_FOR)
    pipeline.set(LEASE + job.id, 1, ex=LONGEST_WAIT if job.status == "queued" else LONGEST_SILENCE)


def run_report(job_id: str) -> None:
    """Write a queued report. RQ calls this in a worker."""
    jobs = RedisReportJobs(runner.get().tickets.connection)
    try:
        if (job := jobs.job(job_id)) and job.status == "queued":
            write_report(runner.get().store, jobs, job)
    except StoreUnavailable as fault:
        log.warning("A report is given up. %s", fault)
