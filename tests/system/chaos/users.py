"""Clients that play, annotate and upload, retry through any outage, and keep what they were told.

A write that has been sent is always seen through, so none is in doubt at the end.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from http.client import HTTPException
from itertools import cycle
from random import Random
from uuid import uuid4

from domain.view.surfaces import Face, Image
from replay.export.bundle import write_bundle
from replay.log.rows import ROWS_AT_ONCE
from tests.support.open_table import Kept, hex_at
from tests.support.paths import ROOT
from tests.support.pictures import counter
from tests.system.chaos import ledger
from tests.system.chaos.client import NEW_GAME, Game, Order, call
from tests.system.chaos.cluster import PATIENCE, eventually
from tests.system.chaos.ledger import BOT_TURN, GAME, IMPORT, JOIN, NOTE, ORDER
from workers.importers.record import transcribe
from workers.jobs.processes.runner import DIED

LONGEST_GAME = 6
"""In orders. Games are left early, so that creating and joining are common."""
AGAINST_BOT = "order against a bot"
ROLLS_A_DIE = "attack 55 60"
VOLLEYS_PER_IMPORT = 14
"""A kill during an import costs the start of a job process, which is several times the cost of any other."""


class User:
    def __init__(self, ports, volleys, seed):
        self._ports, self._volleys, self._random = ports, volleys, Random(seed)
        self.told = []
        """Each write that was acknowledged."""
        self.resent = Counter()
        """The writes whose first try failed, by kind."""

    def _write(self, kind, request, meanwhile=lambda: None):
        port = self._random.choice(self._ports)
        if answer := self._volleys.send(kind, port, partial(self._try, request, port)):
            return answer
        self.resent[kind] += 1
        meanwhile()
        return self._insist(request)

    def _post(self, kind, path, body, token=None, **how):
        return self._write(kind, partial(call, path=path, body=body, token=token, key=uuid4().hex, **how)).body

    def _insist(self, request):
        return eventually(lambda: self._try(request, self._random.choice(self._ports)), f"an answer to {request}")

    def _try(self, request, port):
        """``None`` if the request should be sent again. An outage excuses no other status, and no hanging."""
        try:
            answer = request(port)
        except (ConnectionError, HTTPException):
            return None
        if answer.status in (202, 503) or answer.body.get("detail") == DIED:
            return None
        assert answer.status in (200, 201), answer
        return answer


class Player(User):
    """Plays both seats of one short game after another, and writes notes."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.answers = {}
        """By order."""
        self.glimpsed = []
        """Each order that was found in the log before it was acknowledged, with the events that were seen."""

    def act(self):
        while True:
            game = self._begin(NEW_GAME)
            position = self._give(Order(game, "NO", ROLLS_A_DIE, game.opened_at))
            self._annotate(game, position)
            for _ in range(self._random.randrange(LONGEST_GAME)):
                position = self._give(self._choose(game, position))
                if self._random.random() < 0.3:
                    self._annotate(game, position)

    def _begin(self, terms):
        made = self._post(GAME, "/games", terms)
        self.told.append(ledger.game_made(made["id"]))
        position, tokens = made["position"], {}
        for seat, invitation in made["seats"].items():
            name = uuid4().hex
            answer = self._post(JOIN, f"/games/{made['id']}/join", {"name": name}, invitation)
            position, tokens[seat] = answer["position"], answer["token"]
            self.told.append(ledger.joined(made["id"], position, seat, name))
        return Game(made["id"], position, tokens)

    def _choose(self, game, position, liked=None):
        """The verb is picked first, or moves would crowd out attacks."""
        for seat in game.seats:
            offer = self._read(game, "/orders", seat)
            assert offer["position"] == position, f"Game {game.id} is not where its last answer left it."
            if liked in offer["orders"]:
                return Order(game, seat, liked, position)
            if offer["orders"]:
                verb = self._random.choice(sorted({text.split()[0] for text in offer["orders"]}))
                text = self._random.choice([text for text in offer["orders"] if text.split()[0] == verb])
                return Order(game, seat, text, position)
        raise AssertionError(f"Game {game.id} is not over, but neither seat can act.")

    def _give(self, order, kind=ORDER):
        self.answers[order] = answer = self._write(kind, order.send, partial(self._glimpse, order))
        self.told.append(ledger.played(ORDER, order.game.id, answer.body["events"]))
        return answer.body["position"]

    def _glimpse(self, order):
        """A player who would like a second roll looks at the first before retrying."""
        if seen := self._read(order.game, f"/events?after={order.expected}")["events"]:
            self.glimpsed.append((order, seen))

    def _annotate(self, game, position):
        seat, text = self._random.choice(list(game.seats)), uuid4().hex
        note = {"kind": "note", "at": position, "data": {"text": text}, "private": self._random.random() < 0.5}
        self._post(NOTE, f"/games/{game.id}/commentary", note, game.seats[seat])
        self.told.append(ledger.noted(game.id, seat, position, text))

    def _read(self, game, path="", seat="NO"):
        return self._insist(partial(game.read, path=path, seat=seat)).body


class BotsOpponent(Player):
    """Plays NO against a bot, and hands over to it as soon as it can."""

    def act(self):
        while True:
            game = self._begin(NEW_GAME | {"bots": {"SU": "random"}})
            position = game.opened_at
            for _ in range(2 * LONGEST_GAME):
                # The bot starts at once, on SQLite within the order's request.
                position = self._await_bot(game, self._give(self._choose(game, position, liked="end"), AGAINST_BOT))

    def _glimpse(self, order):
        """Do not look: the bot's events may already follow the order's."""

    def _await_bot(self, game, position):
        end = eventually(partial(self._own_turn, game), f"the bot's turn in game {game.id}")
        if end > position:
            events = self._read(game, f"/events?after={position}")["events"]
            assert (events[0]["author"], events[-1]["position"]) == ("SU", end)
            self.told.append(ledger.played(BOT_TURN, game.id, events))
        return end

    def _own_turn(self, game):
        offer = self._read(game, "/orders")
        return offer["waiting"] == "NO" and offer["position"]


class Uploader(User):
    """Sends a typed record and a bundle by turns."""

    def act(self):
        # The first starts the job process, and the next two show how long an import takes.
        for number, (content, archive) in enumerate(cycle(_files())):
            made = self._post(IMPORT, "/imports", content, patience=PATIENCE)
            self.told.append(ledger.imported(made["id"], archive.entries, archive.commentary, archive.pictures))
            for _ in range(VOLLEYS_PER_IMPORT - 1 if number > 2 else 0):
                self._volleys.sit_out()


@cache
def _files():
    """Each with the game that it holds. The bundle has a picture, and a log so long that a store takes it in parts."""
    record = (ROOT / "examples" / "rulebook-example.txt").read_bytes()
    table, art = Kept(), counter()
    table.act(faces={"p0": Face("Guards", [Image(40, 30, art.name)])})
    for step in range(ROWS_AT_ONCE):
        table.act(spots={"p1": hex_at(3 + step % 2)})
    pictured = replace(table.archive, pictures={art.name: art.content})
    return [(record, transcribe(record).archive), (b"".join(write_bundle(pictured)), pictured)]
