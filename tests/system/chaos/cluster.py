"""A club's server as real processes on loopback. It signals only what it started, and their jobs, by pid."""

import multiprocessing
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from multiprocessing.context import ForkServerProcess
from pathlib import Path

from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from service.cli import main

LOADED_ONCE = [__name__, "pytest", "service.cli.serve", "service.cli.worker", "service.server", "workers.queue.worker"]
"""Importing these is most of the cost of a restart, so servers and workers are forked from a process that has them."""
PATIENCE = 60
"""Seconds after which something that should have happened is taken never to happen."""


def eventually(attempt, what):
    """The first true result of ``attempt``."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return result


class Child:
    """A program that can be killed and started again as it was. ``greeting`` is what it prints once it is ready."""

    def __init__(self, command, greeting, log, environment):
        self.command, self.greeting, self.log, self.environment = command, greeting, log, environment
        self.process = None

    def launch(self):
        with self.log.open("ab") as log:
            self._earlier_output = log.tell()
            self.process = self._spawn(log)

    def await_greeting(self):
        eventually(self._has_greeted, f"{self.log.stem} to start")

    def start(self):
        self.launch()
        self.await_greeting()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def assert_running(self):
        assert self.process.poll() is None, f"{self.log.stem} stopped by itself:\n{self.log.read_text()[-3000:]}"

    def _spawn(self, log):
        return subprocess.Popen(self.command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _has_greeted(self):
        self.assert_running()
        return self.greeting.encode() in self.log.read_bytes()[self._earlier_output :]


class Staffride(Child):
    """A ``staffride`` command. It starts with its modules loaded, and with nothing else of an earlier life."""

    def kill_jobs(self):
        """Kill the processes that it has started for heavy jobs, and say whether there was one."""
        threads = Path(f"/proc/{self.process.pid}/task").iterdir()
        jobs = [int(pid) for thread in threads for pid in _children_of(thread)]
        for pid in jobs:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        return bool(jobs)

    def _spawn(self, log):
        multiprocessing.set_forkserver_preload(LOADED_ONCE)
        process = _Fork(target=_run, args=(self.command, self.environment, self.log))
        process.start()
        return process


class _Fork(ForkServerProcess):
    """With the names that ``Popen`` has."""

    wait = ForkServerProcess.join

    def poll(self):
        return self.exitcode


def _run(arguments, environment, log):
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.environ.clear()
    os.environ.update(environment)
    main(arguments)


def _children_of(thread):
    try:
        return (thread / "children").read_text().split()
    except OSError:  # The thread has ended.
        return []


class Cluster(ExitStack):
    """Web servers on one store, and with Redis its server and workers. Leaving the ``with`` kills them all."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.database = folder, folder / "games.sqlite3"
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("STAFFRIDE_")}
        self.environment["STAFFRIDE_REQUESTS_PER_MINUTE"] = "0"  # Every client here has the same address.
        self.redis, self.workers, self.webs, self.ports = None, [], [], []

    @property
    def children(self):
        return [*self.webs, *self.workers, *filter(None, [self.redis])]

    def start(self, kind, webs=1, workers=1, **settings):
        """``settings`` are the ``STAFFRIDE_`` variables, in lower case and without that prefix."""
        url = self._start_redis() if kind == "redis" else f"sqlite:///{self.database}"
        for name, value in {"store": url, **settings}.items():
            self.environment[f"STAFFRIDE_{name.upper()}"] = str(value)
        self.ports = [self._reserve_port() for _ in range(webs)]
        self.webs = [
            self._child(Staffride, f"web-{port}", "serving at", "serve", "--port", port) for port in self.ports
        ]
        if self.redis:
            self.workers = [self._child(Staffride, f"worker-{n}", "ready", "worker") for n in range(workers)]
        for child in self.webs + self.workers:
            child.launch()
        for child in self.webs + self.workers:
            child.await_greeting()
        return self

    def store(self):
        """A connection of the test's own, to see what was really kept."""
        return closing(RedisStore(self.environment["STAFFRIDE_STORE"]) if self.redis else SqliteStore(self.database))

    def assert_running(self):
        for child in self.children:
            child.assert_running()

    def _start_redis(self):
        port = self._reserve_port()
        where = ("--bind", "127.0.0.1", "--port", port, "--dir", self.folder)
        durably = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        self.redis = self._child(Child, "redis", "Ready to accept connections", "redis-server", *where, *durably)
        self.redis.start()
        return f"redis://127.0.0.1:{port}/0"

    def _child(self, make, name, greeting, *command):
        child = make([str(part) for part in command], greeting, self.folder / f"{name}.log", self.environment)
        self.callback(child.kill)
        return child

    def _reserve_port(self):
        """Bound but not listening: a child can listen there, and while it is dead Linux gives the port to no other."""
        holder = self.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]
