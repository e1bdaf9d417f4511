"""Real servers on loopback, on either store."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore


@contextmanager
def on_redis(folder: Path) -> Iterator[tuple[RedisStore, int]]:
    """A club's server and its port: Redis with an fsync for each write, and two RQ workers."""
    command = [sys.executable, "-m", "service.launcher", "--port", "0", "--folder", str(folder)]
    with _running(command, folder, {}) as port, closing(RedisStore((folder / "url").read_text().strip())) as store:
        yield store, port


@contextmanager
def on_sqlite(folder: Path) -> Iterator[tuple[SqliteStore, int]]:
    file = folder / "games.sqlite3"
    command = [str(Path(sys.executable).with_name("staffride")), "serve", "--port", "0"]
    with (
        _running(command, folder, {"STAFFRIDE_STORE": f"sqlite:///{file}"}) as port,
        closing(SqliteStore(file)) as store,
    ):
        yield store, port


@contextmanager
def _running(command: list[str], folder: Path, settings: Mapping[str, str]) -> Iterator[int]:
    environment = {**os.environ, "STAFFRIDE_REQUESTS_PER_MINUTE": "0", "PYTHONUNBUFFERED": "1", **settings}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            yield next(int(found[1]) for line in process.stdout or () if (found := re.search(r":(\d+)/", line)))
        finally:
            process.terminate()
