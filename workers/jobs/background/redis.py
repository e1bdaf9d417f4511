"""The board of a service on Redis, which all its web processes share. Every key of a job expires.

An open job has a lease, which its server renews. A job whose lease has run out has failed, and is not run again.
"""

from typing import Any

from msgspec import json
from redis import Redis
from redis.client import Pipeline

from replay.log.redis.connection import translating_errors
from workers.jobs.background import KEPT_FOR, Job, make_room

JOBS = "staffride:jobs"
"""The ids, oldest first."""
JOB = "staffride:job:state:"
LEASE = "staffride:job:lease:"
CONTENT = "staffride:job:content:"

LONGEST_SILENCE = 30
"""The seconds for which a lease lasts."""
LAPSED = "The server that had this job has stopped. Ask again."


class RedisBoard:
    def __init__(self, connection: Redis) -> None:
        self._redis = connection

    @translating_errors()
    def admit(self, job: Job) -> None:
        def admit(pipeline: Pipeline) -> None:
            ids: Any = pipeline.lrange(JOBS, 0, -1)
            kept = [found for job_id in ids if (found := self.job(job_id.decode()))]
            dropped = make_room(job, kept)
            pipeline.multi()
            pipeline.delete(JOBS, *(key + old.id for old in dropped for key in (JOB, CONTENT)))
            pipeline.rpush(JOBS, *(other.id for other in kept if other not in dropped), job.id)
            _keep(pipeline, job)

        self._redis.transaction(admit, JOBS)

    @translating_errors()
    def job(self, job_id: str) -> Job | None:
        found: Any = self._redis.mget(JOB + job_id, LEASE + job_id)
        state, lease = found
        if state is None:
            return None
        job = json.decode(state, type=Job)
        return job.failed(LAPSED) if job.open and not lease else job

    @translating_errors()
    def note(self, job: Job, content: bytes | None = None) -> None:
        with self._redis.pipeline() as pipeline:
            if content is not None:
                pipeline.set(CONTENT + job.id, content, ex=KEPT_FOR)
            _keep(pipeline, job)
            pipeline.execute()

    @translating_errors()
    def content(self, job_id: str) -> bytes | None:
        content: Any = self._redis.get(CONTENT + job_id)
        return None if content is None else bytes(content)

    @translating_errors()
    def beat(self, job_id: str) -> None:
        with self._redis.pipeline() as pipeline:
            pipeline.set(LEASE + job_id, 1, ex=LONGEST_SILENCE)
            pipeline.expire(JOB + job_id, KEPT_FOR)
            pipeline.execute()

    @translating_errors()
    def swap(self, old: Job, new: Job) -> bool:
        def swap(pipeline: Pipeline) -> None:
            if self.job(old.id) == old:
                pipeline.multi()
                pipeline.set(JOB + new.id, json.encode(new), ex=KEPT_FOR)

        return bool(self._redis.transaction(swap, JOB + old.id))


def _keep(pipeline: Pipeline, job: Job) -> None:
    pipeline.set(JOB + job.id, json.encode(job), ex=KEPT_FOR)
    pipeline.set(LEASE + job.id, 1, ex=LONGEST_SILENCE)
