"""The child's side: its limits, and doing one job after another."""

import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from replay.log.store import Store, StoreUnavailable
from replay.pictures.memory import wait_for_turn
from workers.commands.messages import Denied
from workers.jobs.work import LOOK_EVERY, Call, JobFailed, Work, perform

MOST_MEMORY = 4 * 2**30
MOST_OPEN_FILES = 2048
"""Room for each file of an upload. Some systems allow only 256 unless they are asked."""
CHUNK = 2**20


def take_jobs(store: Store) -> None:
    """Do the jobs that come on standard input, until the server closes it."""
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
    if sys.platform == "linux":
        import resource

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
