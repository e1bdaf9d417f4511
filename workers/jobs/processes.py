"""Runs jobs in child processes, at low priority, so that one which dies or takes all memory fails alone.

The server sends a pickled call with its files' names and sizes, and then the files' bytes. The child answers with
pickled pairs: any number of ``progress`` and ``output``, and then one that says how the job ended.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from replay.log.store import Store, StoreUnavailable
from workers.commands.messages import Denied
from workers.jobs.work import Call, Channels, JobFailed, SentFile, Work, perform

log = logging.getLogger(__name__)

LONGEST_WORK = 20 * 60
"""The seconds after which a job is stopped."""
REUSED_WITHIN = 3.0
"""A process is kept for the next job if this one took fewer seconds. A longer job's ends, and frees its memory."""
MOST_MEMORY = 4 * 2**30
NICENESS = 5
CHUNK = 2**20

DIED = "This job was stopped before it ended, perhaps for want of memory. Try again, or ask for less at once."


class ProcessRunner:
    """Starts ``command``, which calls ``take_jobs``, whenever a job finds no idle process."""

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str] | None = None, longest: float = LONGEST_WORK
    ) -> None:
        self._command, self._environment, self._longest = command, environment, longest
        self._idle: list[subprocess.Popen[bytes]] = []
        self._started: set[subprocess.Popen[bytes]] = set()

    def run(self, call: Call, channels: Channels) -> Any:
        child, began, ending = self._child(), time.monotonic(), None
        timer = threading.Timer(self._longest, child.kill)
        timer.daemon = True
        timer.start()
        try:
            ending, value = _converse(child, call, channels)
        except (EOFError, OSError, pickle.UnpicklingError):
            log.error("the process of the job %s has gone", call.task.__name__)
            overdue = f"This job was stopped after {self._longest:g} seconds. Ask for less at once."
            raise JobFailed(overdue if time.monotonic() - began >= self._longest else DIED) from None
        finally:
            timer.cancel()
            if ending in ("result", "refused") and time.monotonic() - began < REUSED_WITHIN:
                self._idle.append(child)
            else:
                self._end(child)
        if ending == "refused":
            raise Denied(value.ground, value.message, **value.details)
        if ending == "failed":
            raise value
        return value

    def close(self) -> None:
        for child in list(self._started):
            child.kill()
        while self._idle:
            self._end(self._idle.pop())

    def _child(self) -> subprocess.Popen[bytes]:
        with suppress(IndexError):
            while (child := self._idle.pop()).poll() is not None:
                self._end(child)
            return child
        child = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self._environment)
        self._started.add(child)
        return child

    def _end(self, child: subprocess.Popen[bytes]) -> None:
        with suppress(OSError), child:
            child.kill()
        self._started.discard(child)


def _converse(child: subprocess.Popen[bytes], call: Call, channels: Channels) -> Any:
    assert child.stdin
    assert child.stdout
    files = channels.files
    sizes = [(file.name, file.content.seek(0, os.SEEK_END)) for file in files]
    pickle.dump((call, sizes), child.stdin)
    for file, (_, size) in zip(files, sizes, strict=True):
        file.content.seek(0)
        _copy(file.content, child.stdin, size)
    child.stdin.flush()
    listeners: dict[str, Callable[[Any], object]] = {"progress": channels.progress, "output": channels.write}
    while (said := pickle.load(child.stdout))[0] in listeners:
        listeners[said[0]](said[1])
    return said


def take_jobs(store: Store) -> None:
    """The child's side: do the jobs that come on standard input, until the server closes it."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the answers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    _give_way()

    def say(kind: str, value: Any) -> None:
        try:
            pickle.dump((kind, value), answers)
            answers.flush()
        except OSError:
            os._exit(1)  # The server has gone, so nobody wants this job.

    while True:
        with ExitStack() as stack:
            try:
                call, sizes = pickle.load(sys.stdin.buffer)
                files = [SentFile(name, stack.enter_context(TemporaryFile())) for name, _ in sizes]
                for file, (_, size) in zip(files, sizes, strict=True):
                    _copy(sys.stdin.buffer, file.content, size)
                    file.content.seek(0)
            except EOFError:
                return
            try:
                say("result", perform(call, Work(store, partial(say, "progress"), files, partial(say, "output"))))
            except Denied as denied:
                say("refused", denied.refused)
            except (StoreUnavailable, JobFailed) as fault:
                say("failed", fault)


def _give_way() -> None:
    """Let orders have the processor first. On Linux, also bound memory, and be the first to go when it runs out."""
    if sys.platform != "win32":
        os.nice(NICENESS)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The operator's limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def _copy(source: IO[bytes], target: IO[bytes], size: int) -> None:
    while size:
        if not (chunk := source.read(min(size, CHUNK))):
            raise EOFError
        size -= target.write(chunk)
