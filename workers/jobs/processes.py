"""Runs jobs in child processes, at low priority, so that one which dies or takes all memory fails alone.

The server sends a pickled call with a folder for its temporary files and the size of its source, and then the
source's bytes. The child answers with pickled messages: any number of ``progress``, ``output`` and ``alive``, and
one that says how the job ended. After ``large``, it waits for a byte that lets it decode a large picture.
"""

import logging
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from replay.log.store import Store, StoreUnavailable
from replay.pictures.memory import wait_for_turn
from workers.commands.messages import Denied
from workers.jobs.work import LOOK_EVERY, Abandoned, Call, Channels, JobFailed, Work, perform

log = logging.getLogger(__name__)

LONGEST_WORK = 20 * 60
"""The seconds after which a job is stopped."""
BRIEF_GRACE = 2.0
"""The seconds for which a brief job may run though its asker has left. Starting another process would cost more."""
REUSED_WITHIN = 5.0
"""A process is kept for the next job if this one took fewer processor seconds. Otherwise it ends, to free memory."""
MOST_MEMORY = 4 * 2**30
MOST_OPEN_FILES = 2048
"""Room for each file of an upload. Some systems allow only 256 unless they are asked."""
NICENESS = 10
"""How far below the server's a job's priority is, unless its runner is given another. Windows has one step for all.

At the lowest, a busy machine would all but stop a job that holds SQLite's write lock.
"""
CHUNK = 2**20

DIED = "This job was stopped before it ended, perhaps for want of memory. Try again, or ask for less at once."


class _Child:
    killed = False
    is_large = False
    """It has the turn for large pictures, which it keeps until it ends."""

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

        def unwanted() -> bool:
            taken = time.monotonic() - began
            return taken >= self._longest or (taken >= BRIEF_GRACE * call.brief and channels.gone())

        try:
            with child.killed_once(unwanted):
                ending, value, spent = child.do(call, channels, folder)
            reusable = ending != "failed" and spent < REUSED_WITHIN and not (child.killed or child.is_large)
        except (EOFError, OSError, pickle.UnpicklingError):
            if channels.gone():
                raise Abandoned from None
            log.error("the process of the job %s has gone", call.task.__name__)
            overdue = f"This job was stopped after {self._longest:g} seconds. Ask for less at once."
            raise JobFailed(overdue if time.monotonic() - began >= self._longest else DIED) from None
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


def take_jobs(store: Store) -> None:
    """The child's side: do the jobs that come on standard input, until the server closes it."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the answers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process.
    _set_limits()
    folder, working, saying = "", threading.Event(), threading.Lock()

    def give_up() -> None:
        """The server has gone, so nobody wants this job, and nobody would be told of a game that it stored."""
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    def watch_server() -> None:
        """Keep writing to the server, which fails once it has gone. On Windows a parent's id outlasts the parent."""
        while working.wait():
            time.sleep(LOOK_EVERY)
            say("alive", None)

    def say(kind: str, value: Any) -> None:
        try:
            with saying:
                pickle.dump((kind, value, time.process_time() - began), answers)
                answers.flush()
        except OSError:
            give_up()

    def ask_for_turn() -> None:
        say("large", None)
        sys.stdin.buffer.read(1)

    wait_for_turn.set(ask_for_turn)
    threading.Thread(target=watch_server, daemon=True).start()
    with suppress(EOFError):
        while True:
            began = time.process_time()
            call, folder, size = pickle.load(sys.stdin.buffer)
            tempfile.tempdir = folder
            with TemporaryFile() as source:
                _copy(sys.stdin.buffer, source, size)
                source.seek(0)
                working.set()
                say(*_ending(call, Work(store, partial(say, "progress"), source, partial(say, "output"))))
                working.clear()


def _ending(call: Call, work: Work) -> tuple[str, Any]:
    try:
        return "result", perform(call, work)
    except Denied as denied:
        return "refused", denied.refused
    except (StoreUnavailable, JobFailed) as fault:
        return "failed", fault


def allow_open_files(wanted: int) -> int:
    """Let this process have so many files open, or as many as the operator allows, and give that number."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted


def _set_limits() -> None:
    """Allow an upload its files. On Linux, also bound memory, and be the first to go when it runs out."""
    allow_open_files(MOST_OPEN_FILES)
    if sys.platform != "win32":
        import resource

        if sys.platform == "linux":
            # A ValueError means that the operator's limit is lower.
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
            with suppress(OSError):
                Path("/proc/self/oom_score_adj").write_text("1000")


def _copy(source: IO[bytes], target: IO[bytes], size: int) -> None:
    while size:
        if not (chunk := source.read(min(size, CHUNK))):
            raise EOFError
        size -= target.write(chunk)
