import pytest

from service.app import create_app
from workers.commands.handler import InlineDispatcher


class Table:
    """A game made through the API. ``who`` is a seat, ``spectator``, ``None`` for nobody, or any other token."""

    def __init__(self, client, **options):
        response = client.post("/api/v1/games", json={"game": "coree1950", "scenario": 1, **options})
        assert response.status_code == 201, response.text
        self.client, self.made, self.id = client, response.json, response.json["id"]
        self.tokens = {**self.made["seats"], "spectator": self.made["spectator"]}
        self.opening = next(iter(self.get("/orders").json.get("orders", ())), None)

    def ask(self, method, path, who, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.tokens.get(who, who)}"} if who else {}
        url = f"/api/v1/games/{self.id}{path}"
        return self.client.open(url, method=method, headers=bearer | (headers or {}), **options)

    def get(self, path="", who="NO", **options):
        return self.ask("GET", path, who, **options)

    def post(self, path, who="NO", **options):
        return self.ask("POST", path, who, **options)

    def join(self, *holders):
        """Swap invitations for tokens: by default, every seat's."""
        for holder in holders or self.made["seats"]:
            self.tokens[holder] = self.post("/join", self.tokens.get(holder) or self.made[holder]).json["token"]
        return self

    @property
    def position(self):
        return self.get(who="spectator").json["position"]

    def order(self, order=None, who="NO", expected=None, key=None):
        body = {"order": order or self.opening, "expected": self.position if expected is None else expected}
        return self.post("/commands", who, json=body, headers={"Idempotency-Key": key} if key else None)

    def play(self, pick):
        """Give one of the listed orders, for whichever seat has any."""
        offer = next(offer for seat in ("NO", "SU") if (offer := self.get("/orders", seat).json)["orders"])
        return self.order(pick(offer["orders"]), offer["seat"], offer["position"])


@pytest.fixture
def client(store):
    return create_app(store, InlineDispatcher(store)).test_client()


@pytest.fixture
def new_table(client):
    return lambda **options: Table(client, **options)


@pytest.fixture
def table(new_table):
    return new_table()
