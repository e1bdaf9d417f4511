"""The server's side: starting children, giving them jobs, and stopping them."""

import logging
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import IO, Any

from workers.commands.messages import Denied
from workers.jobs.processes.child import CHUNK
from workers.jobs.work import LOOK_EVERY, Abandoned, Call, Channels, JobFailed

log = logging.getLogger(__name__)

LONGEST_WORK = 20 * 60
"""The seconds after which a job is stopped."""
BRIEF_GRACE = 2.0
"""The seconds for which a brief job may run though its asker has left. Starting another process would cost more."""
REUSED_WITHIN = 5.0
"""A process is kept for the next job if this one took fewer processor seconds. Otherwise it ends, to free memory."""
NICENESS = 10
"""How far below the server's a job's priority is, unless its runner is given another. Windows has one step for all.

At the lowest, a busy machine would all but stop a job that holds SQLite's write lock.
"""

DIED = "This job was stopped before it ended, perhaps for want of memory. Try again, or ask for less at once."


class _Child:
    killed = False
    is_large = False
    """It has the turn for large pictures, which it keeps until it ends."""
    waited = 0.0
    """The seconds for which it waited for that turn. They do not count as work."""

    def __init__(self, command: Sequence[str], niceness: int, large_pictures: threading.Semaphore) -> None:
        """It leads a process group, so that whatever it starts is stopped with it."""
        self._large_pictures = large_pictures
        environment = {**os.environ, "RAYON_NUM_THREADS": "1"}  # Typst would otherwise take every core.
        group = None if sys.platform == "win32" else 0
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            process_group=group,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self.process.pid, os.nice(0) + niceness)

    def do(self, call: Call, channels: Channels, folder: str) -> Any:
        """How the job ended, with what, and after how many seconds of processor time."""
        requests, answers = self.process.stdin, self.process.stdout
        assert requests
        assert answers
        pickle.dump((call, folder, channels.source.seek(0, os.SEEK_END)), requests)
        channels.source.seek(0)
        shutil.copyfileobj(channels.source, requests, CHUNK)
        requests.flush()
        listeners: dict[str, Callable[[Any], object]] = {
            "progress": channels.progress,
            "output": channels.write,
            "alive": lambda _: None,
            "large": lambda _: self._give_turn(requests),
        }
        while (said := pickle.load(answers))[0] in listeners:
            listeners[said[0]](said[1])
        return said

    def _give_turn(self, requests: IO[bytes]) -> None:
        while not (self.is_large or self.killed):
            self.waited += LOOK_EVERY
            self.is_large = self._large_pictures.acquire(timeout=LOOK_EVERY)
        requests.write(b".")
        requests.flush()

    @contextmanager
    def killed_once(self, unwanted: Callable[[], bool]) -> Iterator[None]:
        """Kill the process if ``unwanted`` becomes true during the block, but never after it."""
        ended = threading.Event()

        def watch() -> None:
            while not (ended.wait(LOOK_EVERY) or self.killed):
                if unwanted():
                    self.kill()

        watcher = threading.Thread(target=watch, name="job", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def kill(self) -> None:
        self.killed = True
        if sys.platform == "win32":
            self.process.kill()
        elif self.process.returncode is None:  # An ended process's id may have been reused.
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def end(self) -> None:
        self.kill()
        self.process.wait()
        if self.is_large:
            self.is_large = False
            self._large_pictures.release()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


class ProcessRunner:
    """Starts ``command``, which calls ``take_jobs``, whenever a job finds no idle process."""

    def __init__(self, command: Sequence[str], longest: float = LONGEST_WORK, niceness: int = NICENESS) -> None:
        self._command, self._longest, self._niceness = command, longest, niceness
        self._idle: list[_Child] = []
        self._started: set[_Child] = set()
        self._large_pictures = threading.Semaphore()

    def run(self, call: Call, channels: Channels) -> Any:
        # The folder is made here, since a job that is killed cannot remove its own files.
        with TemporaryDirectory(prefix="staffride-", ignore_cleanup_errors=True) as folder:
            return self._run(call, channels, folder)

    def _run(self, call: Call, channels: Channels, folder: str) -> Any:
        child, began, reusable = self._child(), time.monotonic(), False

        def is_overdue() -> bool:
            return time.monotonic() - began - child.waited >= self._longest

        def unwanted() -> bool:
            return is_overdue() or (time.monotonic() - began >= BRIEF_GRACE * call.brief and channels.gone())

        try:
            with child.killed_once(unwanted):
                ending, value, spent = child.do(call, channels, folder)
            reusable = ending != "failed" and spent < REUSED_WITHIN and not (child.killed or child.is_large)
        except (EOFError, OSError, pickle.UnpicklingError):
            if channels.gone():
                raise Abandoned from None
            log.error("the process of the job %s has gone", call.task.__name__)
            overdue = f"This job was stopped after {self._longest:g} seconds. Ask for less at once."
            raise JobFailed(overdue if is_overdue() else DIED) from None
        finally:
            if reusable:
                self._idle.append(child)
            else:
                self._end(child)
        if ending == "refused":
            raise Denied(value.ground, value.message, **value.details)
        if ending == "failed":
            raise value
        return value

    def start_one(self) -> None:
        """Start a process now, so that the first job does not wait for it."""
        self._idle.append(self._child())

    def close(self) -> None:
        for child in list(self._started):
            self._end(child)

    def _child(self) -> _Child:
        with suppress(IndexError):
            while (child := self._idle.pop()).process.poll() is not None:
                self._end(child)
            return child
        self._started.add(child := _Child(self._command, self._niceness, self._large_pictures))
        return child

    def _end(self, child: _Child) -> None:
        self._started.discard(child)
        child.end()
