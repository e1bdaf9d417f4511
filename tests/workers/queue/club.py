"""The service in this process, on a real Redis, with real worker processes."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

from replay.projection.stored_game import StoredGame
from service.app import create_app
from workers.bots import bots_for
from workers.commands.handler import InlineDispatcher
from workers.queue.dispatcher import QueueDispatcher
from workers.queue.tickets import Tickets

API = "/api/v1"
WORKER = """
import os, pathlib, time
from replay.log.store import StoreUnavailable
from service.cli import main
from workers.queue import jobs
handle, runs = jobs.handle, pathlib.Path('runs')
def tampered(store, command):
    with runs.open('a') as file: file.write('x')
    run = len(runs.read_text())
    {fault}
    return handle(store, command)
jobs.handle = tampered
main(['worker'])
"""


def eventually(probe):
    deadline = time.monotonic() + 60
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@dataclass(frozen=True)
class Game:
    id: str
    tokens: dict
    seat: str
    """The seat that is to act, with a legal order for it."""
    order: str
    position: int


class Club:
    def __init__(self, store, url, folder):
        self.store, self.url, self.folder = store, url, folder
        self.tickets = Tickets(store.connection)
        self.dispatcher = QueueDispatcher(store, self.tickets, timeout=60)
        self.app = create_app(store, self.dispatcher)
        self.workers = []

    def start_worker(self, fault="pass"):
        """``fault`` is a line that is run before each command, and can count on ``run``, from 1."""
        environment = {**os.environ, "STAFFRIDE_STORE": self.url, "STAFFRIDE_RESCUE_AFTER": "1"}
        with (self.folder / "worker.log").open("a") as log:
            command = [sys.executable, "-c", WORKER.format(fault=fault)]
            worker = subprocess.Popen(command, env=environment, cwd=self.folder, stdout=subprocess.PIPE, stderr=log)
        self.workers.append(worker)
        assert b"ready" in worker.stdout.readline(), self.log()
        return worker

    def log(self):
        return (self.folder / "worker.log").read_text()

    def runs(self):
        runs = self.folder / "runs"
        return len(runs.read_text()) if runs.exists() else 0

    def new_game(self):
        """Made without the queue."""
        client = create_app(self.store, InlineDispatcher(self.store)).test_client()
        made = client.post(f"{API}/games", json={"game": "coree1950"}).json
        tokens = {"spectator": made["spectator"]}
        for seat, token in made["seats"].items():
            tokens[seat] = client.post(f"{API}/games/{made['id']}/join", json={}, headers=bearer(token)).json["token"]
        match = StoredGame.open(self.store, made["id"]).match()
        seat = match.awaited()
        return Game(
            made["id"],
            tokens,
            seat,
            bots_for("coree1950")["random"](1).choose(match, match.choices(seat)),
            match.position,
        )

    def send(self, game, key="k", **changes):
        body = {"order": game.order, "expected": game.position, **changes}
        headers = {**bearer(game.tokens[game.seat]), "Idempotency-Key": key}
        return self.app.test_client().post(f"{API}/games/{game.id}/commands", json=body, headers=headers)

    def get(self, path, token=None):
        return self.app.test_client().get(path, headers=bearer(token) if token else {})

    def follow(self, queued, token):
        assert queued.status_code == 202, queued.json
        eventually(lambda: self.get(queued.location, token).status_code != 202)
        return self.get(queued.location, token)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for worker in self.workers:
            worker.kill()
            worker.communicate()
        self.store.close()
