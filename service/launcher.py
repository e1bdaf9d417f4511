"""``make run-redis``: a private Redis, two workers and the service, started and stopped together."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import click

from replay.log.redis.connection import connect
from replay.log.redis.durability import SAFE_SETTINGS
from replay.log.store import StoreUnavailable

if sys.platform == "win32":
    raise SystemExit("Redis does not run on Windows. Use 'staffride serve', which needs none.")

import fcntl

STAFFRIDE = str(Path(sys.executable).with_name("staffride"))
WORKERS = 2
GRACE = 15
"""Seconds that a process is given to finish its work before it is killed."""
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

NO_REDIS = """redis-server is not on PATH. Install it with one of these, or use 'make run', which needs no Redis.
  sudo apt-get install redis-server
  brew install redis
  conda install --channel conda-forge redis-server"""


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), required=True)
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), required=True, help="Where Redis writes.")
def launch(port: int, folder: Path) -> None:
    if not shutil.which("redis-server"):
        raise click.ClickException(NO_REDIS)
    for number in STOP_SIGNALS:
        signal.signal(number, _interrupt)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        redis, url = stack.enter_context(_redis(folder.absolute()))
        environment = {**os.environ, "STAFFRIDE_STORE": url}
        workers = [
            stack.enter_context(_running([STAFFRIDE, "worker"], env=environment, stdout=subprocess.PIPE))
            for _ in range(WORKERS)
        ]
        # A worker's first line says that it is ready, and the first order should find one.
        if not all(worker.stdout and worker.stdout.readline() for worker in workers):
            raise click.ClickException("A worker did not start.")
        click.echo(f"Redis and {WORKERS} workers are running. Its data and its URL are in {folder}.")
        web = stack.enter_context(_running([STAFFRIDE, "serve", "--examples", "--port", str(port)], env=environment))
        while web.poll() is None and redis.poll() is None:
            time.sleep(0.2)
        raise click.ClickException(
            f"{'Redis' if web.poll() is None else 'The service'} has stopped, so all is stopped."
        )


def _interrupt(*_: object) -> None:
    """Stop at the first signal and ignore the rest, so that a second Ctrl-C cannot leave a process behind."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def _running(command: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a process for the length of a ``with`` block.

    It has a session of its own, so that Ctrl-C reaches only the launcher, and Redis is stopped last.
    """
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE)
            process.kill()


@contextmanager
def _redis(folder: Path) -> Iterator[tuple["subprocess.Popen[bytes]", str]]:
    # Whoever reads this folder, or reaches Redis, can foretell the dice.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = secrets.token_hex(16)
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    settings = {"bind": "127.0.0.1", "port": port, "requirepass": password, "save": '""', "logfile": "redis.log"}
    settings |= {name: safe for name, (safe, _) in SAFE_SETTINGS.items()}
    with _sole_use_of(folder) as lock:
        (folder / "redis.conf").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
        (folder / "url").write_text(url + "\n")
        with _running(["redis-server", "./redis.conf"], cwd=folder, pass_fds=[lock.fileno()]) as process:
            while not _answers(url):
                if process.poll() is not None:
                    raise click.ClickException(f"Redis did not start. See {folder / 'redis.log'}.")
                time.sleep(0.05)
            yield process, url


@contextmanager
def _sole_use_of(folder: Path) -> Iterator[IO[str]]:
    """Lock the folder against a second Redis. Redis inherits the lock, and so holds it while it lives."""
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise click.ClickException(f"Another Redis is using {folder}. Stop it first.") from None
        yield lock


def _answers(url: str) -> bool:
    try:
        connect(url).close()
    except StoreUnavailable:
        return False
    return True


if __name__ == "__main__":
    launch()
