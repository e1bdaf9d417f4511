"""A client that plays both seats of one game after another, and retries through any outage."""

from collections import Counter, defaultdict
from http.client import HTTPException
from random import Random
from uuid import uuid4

from tests.system.chaos.client import NEW_GAME, Game, Order, call
from tests.system.chaos.cluster import eventually


class Player:
    def __init__(self, ports, seed):
        self._ports, self._random = ports, Random(seed)
        self.acknowledged = defaultdict(list)
        """Each order with its answer, by game id."""
        self.glimpsed = []
        """Each order that was found in the log before it was acknowledged, with the events that were seen."""
        self.orders = 0
        self.setbacks = Counter()

    def play(self, stop):
        """An order that has been sent is always seen through, so none is in doubt at the end."""
        while not stop.is_set():
            game = self._begin()
            position = game.opened_at
            while not stop.is_set() and (order := self._choose(game, position)):
                answer = self._give(order)
                self.acknowledged[game.id].append((order, answer))
                self.orders += 1
                position = answer.body["position"]

    def _begin(self):
        made = self._issue("/games", NEW_GAME)
        joined = {seat: self._issue(f"/games/{made['id']}/join", {}, token) for seat, token in made["seats"].items()}
        return Game(made["id"], made["position"] + len(joined), {seat: one["token"] for seat, one in joined.items()})

    def _issue(self, path, body, token=None):
        key = uuid4().hex
        return self._insist(lambda port: call(port, path, body, token, key)).body

    def _choose(self, game, position):
        """``None`` once the game is over. The verb is picked first, or moves would crowd out attacks."""
        for seat in game.seats:
            offer = self._read(game, "/orders", seat)
            assert offer["position"] == position, f"Game {game.id} is not where its last answer left it."
            if offer["orders"]:
                verb = self._random.choice(sorted({text.split()[0] for text in offer["orders"]}))
                text = self._random.choice([text for text in offer["orders"] if text.split()[0] == verb])
                return Order(game, seat, text, position)
        assert self._read(game)["result"], f"Game {game.id} is not over, but neither seat can act."
        return None

    def _give(self, order):
        def attempt():
            if answer := self._try(order.send):
                return answer
            # A player who would like a second roll looks at the first before retrying.
            if seen := self._read(order.game, f"/events?after={order.expected}")["events"]:
                self.glimpsed.append((order, seen))
            return None

        return eventually(attempt, f"an answer to {order}")

    def _read(self, game, path="", seat="NO"):
        return self._insist(lambda port: game.read(port, path, seat)).body

    def _insist(self, request):
        return eventually(lambda: self._try(request), "the service to come back")

    def _try(self, request):
        """``None`` if the request should be sent again. An outage excuses no other status, and no hanging."""
        try:
            answer = request(self._random.choice(self._ports))
        except (ConnectionError, HTTPException):
            self.setbacks["no connection"] += 1
            return None
        if answer.status in (202, 503):
            self.setbacks[str(answer.status)] += 1
            return None
        assert answer.status in (200, 201), answer
        return answer
