"""A ticket for each queued command: what was asked, who holds it, and the answer.

An RQ job only names a ticket. RQ can lose a job with its worker, but the ticket stays open until it is answered, and
is given another job. That may run a command twice, which the handler makes harmless. The same rescue runs a ticket
whose job an earlier release queued under a function name that no longer exists.
"""

import secrets
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import Struct, json
from redis import Redis
from redis.client import Pipeline
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer

from replay.log.redis.connection import translating_errors
from workers.commands.messages import Accepted, Command, Refused

SLOW = "bots"
"""The queue of bots' turns and other slow commands."""
QUEUES = ("orders", SLOW, "reports")
"""The queues, by priority. A free worker takes from the first that holds a job."""

OPEN = "staffride:queue:open"
"""The unanswered tickets, each scored with when it was last known to be in a queue or with a live worker."""
WORKERS = "staffride:queue:workers"
"""The workers, each scored with when it is taken for dead."""
TICKET = "staffride:queue:ticket:"
ANSWER = "staffride:queue:answer:"

JOB = "workers.queue.jobs.run_ticket"
JOB_TIMEOUT = 120
DAY = 24 * 60 * 60
KEPT_BRIEFLY = 60
KEPT_IF_PROMISED = 7 * DAY

# Every time is Redis's own, so the clocks of the hosts need not agree.
_PRELUDE = f"""
local open, workers, tickets, answers = '{OPEN}', '{WORKERS}', '{TICKET}', '{ANSWER}'
local jobs, queues = '{Job.redis_job_namespace_prefix}', '{Queue.redis_queue_namespace_prefix}'
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
"""
_ISSUE = """
local id, command, queue, job = unpack(ARGV)
if redis.call('ZSCORE', open, id) then
    redis.call('LREM', queues .. queue, -1, job)
    redis.call('DEL', jobs .. job)
else
    local promised = redis.call('HGET', tickets .. id, 'promised') or 0
    redis.call('DEL', tickets .. id, answers .. id)
    redis.call('HSET', tickets .. id, 'command', command, 'queue', queue, 'job', job, 'promised', promised)
    redis.call('ZADD', open, now, id)
end
"""
_CLAIM = """
local id, job = unpack(ARGV)
if not redis.call('ZSCORE', open, id) or redis.call('HGET', tickets .. id, 'job') ~= job then
    redis.call('DEL', jobs .. job)
    return nil
end
-- A full Redis refuses a script only if its first write takes memory, so the deletion must not come first.
redis.call('ZADD', open, now, id)
redis.call('DEL', jobs .. job)
return {redis.call('HGET', tickets .. id, 'command'), redis.call('HINCRBY', tickets .. id, 'starts', 1)}
"""
_PUT_BACK = """
local id, job = unpack(ARGV)
if redis.call('HGET', tickets .. id, 'job') ~= job then return end
redis.call('HINCRBY', tickets .. id, 'starts', -1)
redis.call('ZADD', open, 'XX', 0, id)
"""
_ANSWER = """
local id, job, answer, briefly, if_promised = unpack(ARGV)
if redis.call('HGET', tickets .. id, 'job') ~= job or redis.call('ZREM', open, id) == 0 then return end
local kept = redis.call('HGET', tickets .. id, 'promised') == '1' and if_promised or briefly
redis.call('XADD', answers .. id, '*', 'answer', answer)
redis.call('EXPIRE', answers .. id, kept)
redis.call('EXPIRE', tickets .. id, kept)
"""
_PROMISE = """
local id, kept = unpack(ARGV)
if redis.call('EXISTS', tickets .. id) == 0 then return end
redis.call('HSET', tickets .. id, 'promised', 1)
if redis.call('EXPIRE', answers .. id, kept) == 1 then redis.call('EXPIRE', tickets .. id, kept) end
"""
_BEAT = """
local worker, lasts, held = unpack(ARGV)
redis.call('ZADD', workers, now + lasts, worker)
redis.call('ZREMRANGEBYSCORE', workers, '-inf', now)
redis.call('ZADD', open, 'XX', now, held)
return redis.call('ZRANGE', workers, 0, -1)
"""
_ORPHANS = """
local after, suffix = unpack(ARGV)
local orphans = {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', open, '-inf', now - after, 'LIMIT', 0, 100)) do
    local queue, job = unpack(redis.call('HMGET', tickets .. id, 'queue', 'job'))
    if not queue then
        redis.call('ZREM', open, id)
    else
        redis.call('ZADD', open, now, id)
        if not redis.call('LPOS', queues .. queue, job) then
            redis.call('HSET', tickets .. id, 'job', id .. suffix)
            redis.call('DEL', jobs .. job)
            table.insert(orphans, {id, queue})
        end
    end
end
return orphans
"""
_ALIVE = "return redis.call('ZCOUNT', workers, now, '+inf')"


class Failed(Struct, frozen=True, tag=str.lower):
    """The command raised, or kept killing its worker. The worker's log says more."""


Answer = Accepted | Refused | Failed


@dataclass(frozen=True)
class Claim:
    """A ticket in a worker's hands. It is void once the ticket has been given another job."""

    ticket: str
    job: str
    command: bytes
    starts: int


class Tickets:
    """The tickets in Redis. Threads may share it, and any method may raise ``StoreUnavailable``."""

    def __init__(self, connection: Redis) -> None:
        self.connection = connection
        self._script = cache(connection.register_script)
        self._queues = {name: Queue(name, connection=connection, serializer=JSONSerializer) for name in QUEUES}

    @translating_errors()
    def issue(self, ticket: str, command: Command, queue: str) -> int:
        """Open a ticket and queue its job, in one write to disk, and give the number of workers.

        An answered ticket is opened afresh. One that is still open keeps its job, and the new one is taken back.
        """
        job = ticket + _suffix()
        with self.connection.pipeline() as transaction:
            self._enqueue(ticket, queue, job, transaction)
            # In full: before a transaction that names a script by its hash, redis-py asks whether Redis has it.
            transaction.eval(_PRELUDE + _ISSUE + _ALIVE, 0, ticket, json.encode(command), queue, job)
            return int(transaction.execute()[-1])

    @translating_errors()
    def answer_to(self, ticket: str, wait: float = 0) -> Answer | None:
        """The ticket's answer, waiting up to ``wait`` seconds, which must be under the connection's time-out."""
        reply: Any = self.connection.xread({ANSWER + ticket: 0}, count=1, block=round(wait * 1000) or None)
        if not reply:
            return None
        [(_, [(_, fields)])] = reply
        answer: Answer = json.decode(fields[b"answer"], type=Answer)
        return answer

    @translating_errors()
    def command_of(self, ticket: str) -> Command | None:
        command: Any = self.connection.hget(TICKET + ticket, "command")
        return None if command is None else read_command(command)

    def promise(self, ticket: str) -> None:
        """Keep the answer for a sender who will come back for it."""
        self._run(_PROMISE, ticket, KEPT_IF_PROMISED)

    def claim(self, ticket: str, job: str) -> Claim | None:
        """Take the ticket, if this is still its job. Either way the job is spent, and RQ's record of it is deleted."""
        found = self._run(_CLAIM, ticket, job)
        return Claim(ticket, job, *found) if found else None

    def put_back(self, claim: Claim) -> None:
        """Leave the ticket to the next rescue, without counting this start against it."""
        self._run(_PUT_BACK, claim.ticket, claim.job)

    def answer(self, claim: Claim, answer: Answer) -> None:
        self._run(_ANSWER, claim.ticket, claim.job, json.encode(answer), KEPT_BRIEFLY, KEPT_IF_PROMISED)

    def beat(self, worker: str, lasts: float, held: str | None = None) -> list[str]:
        """Count a worker as alive for ``lasts`` seconds, keep its ticket from being rescued, and name all who live."""
        return [name.decode() for name in self._run(_BEAT, worker, lasts, held or "")]

    def rescue(self, after: float) -> list[str]:
        """Give a new job to each open ticket that is in no queue, and that no worker has held for so many seconds."""
        suffix = _suffix()
        found = self._run(_ORPHANS, after, suffix)
        orphans = {ticket.decode(): queue.decode() for ticket, queue in found}
        for ticket, queue in orphans.items():
            self._enqueue(ticket, queue, ticket + suffix)
        return list(orphans)

    def workers(self) -> int:
        return int(self._run(_ALIVE))

    @translating_errors()
    def depths(self) -> dict[str, int]:
        return {name: queue.count for name, queue in self._queues.items()}

    @translating_errors()
    def _enqueue(self, ticket: str, queue: str, job: str, transaction: Pipeline | None = None) -> None:
        # The job needs no lifetime: its record is deleted when it is claimed, or else when its ticket is rescued.
        self._queues[queue].enqueue_call(
            JOB, (ticket, job), job_id=job, timeout=JOB_TIMEOUT, result_ttl=0, failure_ttl=DAY, pipeline=transaction
        )

    @translating_errors()
    def _run(self, script: str, *arguments: str | bytes | float) -> Any:
        return self._script(_PRELUDE + script)(args=arguments)


def read_command(encoded: bytes) -> Command:
    command: Command = json.decode(encoded, type=Command)
    return command


def _suffix() -> str:
    """A random ending for a job's id. Ids are never reused, so a worker that was taken for dead cannot answer late."""
    return f"-{secrets.token_hex(4)}"
