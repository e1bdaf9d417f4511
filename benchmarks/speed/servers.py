"""Real servers on loopback, on either store."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.speed.processes import STAFFRIDE
from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore

ROOT = Path(__file__).parents[2]


def unpacked(commit: str, folder: Path) -> Path:
    """The source of a commit of this repository, in a new folder within ``folder``."""
    archive = folder / f"{commit}.zip"
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder / commit)
    return folder / commit


@contextmanager
def on_redis(folder: Path, source: Path | None = None) -> Iterator[tuple[RedisStore, int]]:
    """A club's server and its port: Redis with an fsync for each write, and two RQ workers.

    They run the code in ``source``, if it is given, on the packages that are installed here.
    """
    command = [sys.executable, "-P", "-m", "service.launcher", "--port", "0", "--folder", str(folder)]
    settings = {"PYTHONPATH": str(source or ROOT)}
    folder.mkdir(exist_ok=True)
    with (
        _running(command, folder, settings) as port,
        closing(RedisStore((folder / "url").read_text().strip())) as store,
    ):
        yield store, port


@contextmanager
def on_sqlite(folder: Path) -> Iterator[tuple[SqliteStore, int]]:
    file = folder / "games.sqlite3"
    command = [str(STAFFRIDE), "serve", "--port", "0"]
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
