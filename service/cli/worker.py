"""The ``worker`` command."""

from contextlib import closing

import click

from config.settings.server import rescue_after, store_url
from domain.errors import UnusableInput
from service.cli.support.terminal import say
from service.wiring import on_redis, start_logging, start_redis


@click.command("worker")
def worker_command() -> None:
    """Run queued commands, for a service on Redis.

    STAFFRIDE_STORE names the Redis server. Run as many workers as you like, on any hosts.
    """
    if not on_redis():
        raise UnusableInput(
            "A worker needs Redis: set STAFFRIDE_STORE to a URL such as redis://127.0.0.1:6379/0. "
            "On a SQLite store 'staffride serve' runs each command itself, and needs no worker."
        )
    # Imported here so that no other command waits for redis and RQ to load.
    from workers.notices.outbox import resume_retries
    from workers.queue.jobs import JobRunner
    from workers.queue.tickets import Tickets
    from workers.queue.worker import work

    lost_after = rescue_after()
    start_logging()
    with closing(start_redis()) as store:
        resume_retries(store)
        runner = JobRunner(store, Tickets(store.connection))
        work(runner, store_url(), lost_after, ready=lambda: say(["The staffride worker is ready (Ctrl-C stops it)"]))
