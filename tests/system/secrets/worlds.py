"""Two games that differ only in a planted secret, and all that a visitor can get of each."""

import gzip
import re
from base64 import b64decode
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

from replay.log.archive_file import read_archive
from replay.log.entry import Seal, commitment_to
from replay.projection.stored_game import StoredGame
from service.app import create_app
from tests.support.toy import changed, rechained
from workers.commands.handler import InlineDispatcher
from workers.notices.messages import notice_to
from workers.publishing.publications import published_at

GAME = "/api/v1/games/<game_id>"
COPIES = ("archive", "record", "replay")
ARBITRARY = re.compile(r"[0-9a-f]{12,}|\d{4}-\d\d-\d\dT[\d:]{8}Z")
"""Ids, hashes, commitments and times."""
PACKED = re.compile(rb'(?<=id="packed-replay">)[^<]+')


class World:
    """A live game with declared dice, so that a test can plant what comes up."""

    def __init__(self, store, game, **options):
        self.store, self.app = store, create_app(store, InlineDispatcher(store))
        self.client = self.app.test_client()
        made = self.client.post("/api/v1/games", json={"game": game, "dice": "declared", **options})
        assert made.status_code == 201, made.text
        self.id, self.tokens = made.json["id"], {**made.json["seats"], "spectator": made.json["spectator"]}
        for seat in made.json["seats"]:
            self.tokens[seat] = self.ask(seat, "/join", {"entropy": f"luck of {seat}"}).json["token"]

    def ask(self, who, path="", body=None):
        headers = {"Authorization": f"Bearer {self.tokens[who]}"}
        url = f"/api/v1/games/{self.id}{path}"
        return self.client.open(url, method="GET" if body is None else "POST", headers=headers, json=body)

    @property
    def position(self):
        return self.store.head(self.id).position

    def offer(self, seat, order):
        return self.ask(seat, "/commands", {"order": order, "expected": self.position})

    def play(self, *lines):
        for line in lines:
            answer = self.offer(*line.split(" ", 1))
            assert answer.status_code == 200, f"{line}: {answer.text}"
        return self

    def log(self, who):
        return read_archive(self.ask(who, f"/export?seat={who}").data).entries

    def all_seen_by(self, who, reports=(), tries=()):
        """By request: every GET route, each sealed position, the exports, a fork, and the orders in ``tries``."""
        rules = (rule for rule in self.app.url_map.iter_rules() if "GET" in rule.methods)
        paths = [rule.rule.removeprefix(GAME) for rule in rules if rule.arguments == {"game_id"} and GAME in rule.rule]
        assert {"", "/events", "/replay", "/orders", "/luck"} <= set(paths)
        sealed = [entry.position for entry in self.store.entries(self.id) if entry.seal]
        paths += [f"?at={at}" for at in sealed] + [f"/dossier?at={sealed[-1]}"]
        paths += [f"/export?format={format}&seat={who}" for format in (*COPIES, *reports)]
        paths += [f"/{route}?order={order}" for order in tries for route in ("odds", "consequences")]
        seen = {path: _masked(self.ask(who, path)) for path in paths}
        for order in tries:
            seen[f"what if {order}"] = _masked(self.ask(who, "/whatif", {"order": order}))
        seen["fork"] = self._forked(who)
        if who != "spectator":
            game = StoredGame.open(self.store, self.id)
            notices = [notice_to(who, game, at - 1, self.position, "") for at in sealed]
            seen["notices"] = ARBITRARY.sub("#", str(notices))
        return seen

    def publication(self, link):
        """A published page with its replay, and the bytes of each of its images."""
        path = urlsplit(link).path
        page = _masked(self.client.get(path))
        assert page.startswith("200")
        images = published_at(self.store, path.split("/")[-2]).images
        return page, {name: self.client.get(path + name).data for name, _ in images}

    def _forked(self, who):
        """A fork with declared dice, so that it waits before any throw of its own. It is read with no secret kept."""
        answer = self.ask(who, "/forks", {"dice": "declared"})
        if answer.status_code != 201:
            return _masked(answer)
        return ARBITRARY.sub("#", str(StoredGame.open(self.store, answer.json["id"]).archive()))


def _masked(response):
    assert response.status_code < 500, f"{response.request.url}: {response.text}"
    content = PACKED.sub(lambda packed: gzip.decompress(b64decode(packed[0])), response.data)
    if response.mimetype == "application/zip":
        with ZipFile(BytesIO(content)) as bundle:
            content = b"".join(name.encode() + bundle.read(name) for name in bundle.namelist())
    return f"{response.status_code} {ARBITRARY.sub('#', content.decode('latin-1'))}"


def unlike(one, other, who, **options):
    """The requests that tell two worlds apart."""
    first, second = (world.all_seen_by(who, **options) for world in (one, other))
    return [request for request in {**first, **second} if first.get(request) != second.get(request)]


def same_to_a_spectator(one, other):
    """Every other answer is made from these events, and the small game's test asks for them all."""
    return _masked(one.ask("spectator", "/events")) == _masked(other.ask("spectator", "/events"))


def resealed(log, entry, **data):
    """What a careful forger leaves: another secret, under a seal and a chain that fit it."""
    secret = {**entry.secret, "data": {**entry.secret["data"], **data}}
    return rechained(changed(log, entry.position, secret=secret, seal=Seal(entry.seal.seats, commitment_to(secret))))
