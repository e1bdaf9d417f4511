"""What a player's program does: it speaks HTTP, and keeps each order as it was sent so that it can send it again."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from threading import Barrier
from uuid import uuid4

API = "/api/v1"
NEW_GAME = {"game": "coree1950", "scenario": 1}
PROMPTLY = 10
"""Seconds that a client waits for any answer. A server that hangs fails its test with a ``TimeoutError``."""


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict
    headers: dict = field(compare=False, repr=False)


def call(port, path, body=None, token=None, key=None, patience=PROMPTLY):
    headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Idempotency-Key": key} if key else {})
    with closing(HTTPConnection("127.0.0.1", port, timeout=patience)) as connection:
        if body is None:
            connection.request("GET", API + path, headers=headers)
        else:
            sent = body if isinstance(body, bytes) else json.dumps(body).encode()
            connection.request("POST", API + path, sent, headers)
        response = connection.getresponse()
        return Answer(response.status, json.load(response), response.headers)


@dataclass(frozen=True)
class Order:
    game: "Game"
    seat: str
    text: str
    expected: int
    key: str = field(default_factory=lambda: uuid4().hex)

    def send(self, port):
        body = {"order": self.text, "expected": self.expected}
        return call(port, f"/games/{self.game.id}/commands", body, self.game.seats[self.seat], self.key)


@dataclass(frozen=True)
class Game:
    id: str
    opened_at: int
    """The position before any order."""
    seats: dict = field(repr=False, compare=False)

    @classmethod
    def of(cls, made):
        return cls(made["id"], made["position"], made["seats"])

    def read(self, port, path="", seat="NO"):
        return call(port, f"/games/{self.id}{path}", token=self.seats[seat])


def opening_orders(port):
    """A new game's legal first orders, each with a key of its own."""
    made = call(port, "/games", NEW_GAME)
    assert made.status == 201, made
    game = Game.of(made.body)
    return [Order(game, "NO", text, game.opened_at) for text in game.read(port, "/orders").body["orders"]]


def send_at_once(orders, ports):
    """The answers, in the order of ``orders``, which are dealt round the web servers."""
    start = Barrier(len(orders))

    def send(number):
        start.wait()
        return orders[number].send(ports[number % len(ports)])

    with ThreadPoolExecutor(len(orders)) as pool:
        return list(pool.map(send, range(len(orders))))
