"""A worker process: RQ's loop, begun again whenever Redis breaks it, and a heartbeat that rescues lost jobs."""

import logging
import secrets
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from redis import Redis, RedisError
from redis.client import Pipeline
from rq import Queue, SimpleWorker, worker_registration
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException
from rq.worker import WorkerStatus

from config.settings.notices import notice_settings
from replay.log.store import StoreUnavailable
from workers.queue import jobs
from workers.queue.jobs import JobRunner
from workers.queue.tickets import JOB, JOB_TIMEOUT, QUEUES, SLOW

log = logging.getLogger(__name__)

PAUSE = 0.5
"""Seconds between attempts to reach Redis."""
SLOWEST_BEAT = 1.0
MISSED_BEATS = 4
"""The number of missed heartbeats after which a worker is taken for dead."""
RENEW_EVERY = 5.0
"""Seconds between renewals of RQ's record of a worker, which lasts 80."""


class _Loop(SimpleWorker):
    """Runs jobs in this process, so that what it has folded of a game is still there for the next order.

    RQ would note its progress in some twenty writes for each job, and Redis syncs each to disk. Tickets and the
    heartbeat thread already say who holds what, so those notes are left out.
    """

    max_connection_wait_time = PAUSE
    told_to_stop = False
    _renew_at = 0.0

    def __init__(self, connection: Redis, reserved: threading.Event) -> None:
        self._reserved = reserved
        # RQ blocks for worker_ttl less 15 seconds at a time, and gives a silent server 10 more.
        super().__init__(
            QUEUES, connection=connection, serializer=JSONSerializer, worker_ttl=20, maintenance_interval=60
        )

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        """RQ calls this before each wait for a job, so the queues to wait on are chosen here."""
        self._ordered_queues = [queue for queue in self.queues if queue.name != SLOW or not self._reserved.is_set()]
        if time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + RENEW_EVERY
            super().heartbeat(timeout, pipeline)

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Run a ticket's job with no record but the ticket. Any other, such as an earlier release's, is left to RQ."""
        if job.func_name != JOB:
            super().execute_job(job, queue)
            return
        self.set_state(WorkerStatus.BUSY)
        with self.death_penalty_class(JOB_TIMEOUT, JobTimeoutException, job_id=job.id):
            job.perform()
        self.set_state(WorkerStatus.IDLE)

    def set_state(self, state: str, pipeline: Pipeline | None = None) -> None:
        """Keep it in this process, where RQ reads it to let a busy worker finish before it stops."""
        self._state = state

    def check_for_suspension(self, burst: bool) -> None:
        """Do nothing: ``rq suspend`` is one of the remote controls."""

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        self.told_to_stop = True
        super().request_stop(signum, frame)  # type: ignore[no-untyped-call]

    def subscribe(self) -> None:
        """Do nothing. RQ's remote controls are not used, so they need no thread and no connection."""

    def run_maintenance_tasks(self) -> None:
        # RQ registers a worker only at its birth, and Redis may since have forgotten it.
        worker_registration.register(self)
        super().run_maintenance_tasks()  # type: ignore[no-untyped-call]


def work(runner: JobRunner, url: str, rescue_after: float, ready: Callable[[], None]) -> None:
    """Run jobs until Ctrl-C or SIGTERM, and then finish the job in hand."""
    notice_settings()  # A wrong setting stops the worker from starting, and not an order.
    # RQ notes each job three times over, and the handler's one line says more.
    for name in ("rq.worker", "rq.job"):
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.getLogger("rq.worker").addFilter(_is_no_false_alarm)
    jobs.runner.set(runner)
    # A connection of its own, because RQ lengthens the time-out of the one that it is given.
    with suppress(KeyboardInterrupt, StopRequested), Redis.from_url(url, socket_connect_timeout=2) as connection:
        _interrupt_on_signals()
        with _heartbeat(runner, rescue_after) as reserved:
            ready()
            while not _stopped(connection, reserved):
                _interrupt_on_signals()
                time.sleep(PAUSE)


def _is_no_false_alarm(record: logging.LogRecord) -> bool:
    """A log filter that drops RQ's traceback when Redis goes away. This worker carries on."""
    return not (record.exc_info and isinstance(record.exc_info[1], RedisError))


def _interrupt_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def _stopped(connection: Redis, reserved: threading.Event) -> bool:
    """Run RQ's loop until it ends, and say whether that was asked for."""
    loop = None
    try:
        loop = _Loop(connection, reserved)
        loop.work(logging_level="WARNING")
    except RedisError as fault:
        log.warning("Redis cannot be used just now (%s). Trying again.", type(fault).__name__)
    return loop is not None and loop.told_to_stop


@contextmanager
def _heartbeat(runner: JobRunner, rescue_after: float) -> Iterator[threading.Event]:
    """Mark this worker alive and rescue lost jobs, from a thread so that a long job is not taken for a dead one.

    It gives whether this worker is reserved for orders. One of several is, so that no order waits for a slow one.
    """
    name, stop, reserved = secrets.token_hex(8), threading.Event(), threading.Event()
    interval = min(SLOWEST_BEAT, rescue_after / MISSED_BEATS)
    lasts = MISSED_BEATS * interval

    def beat() -> None:
        while not stop.wait(interval):
            with suppress(StoreUnavailable):
                living = runner.tickets.beat(name, lasts, runner.held)
                if len(living) > 1 and name == min(living):
                    reserved.set()
                else:
                    reserved.clear()
                for ticket in runner.tickets.rescue(rescue_after):
                    log.warning("command %s was left unanswered, and is queued again", ticket)

    runner.tickets.beat(name, lasts)
    thread = threading.Thread(target=beat, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield reserved
    finally:
        stop.set()
        thread.join()
        with suppress(StoreUnavailable):
            runner.tickets.beat(name, lasts=0)
