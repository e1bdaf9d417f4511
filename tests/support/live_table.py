"""A small open table that is played through the API."""

from domain.seating.state import Created
from domain.table.kit import Counter, Kit, Pile
from domain.view.surfaces import Face, Image, Layer, Spot, Surface
from tests.service.conftest import Table
from tests.support.pictures import BLUE, GREEN, RED, board, counter
from workers.commands.messages import Create
from workers.commands.playing import begin
from workers.commands.seats.tokens import hash_of

ART = {"Ace": counter(RED), "King": counter(GREEN), "Queen": counter(BLUE)}
PICTURES = {one.name: one.content for one in (board(), *ART.values())}


def kit(sides):
    cards = [Counter(name, [Face(name, [Image(40, 30, art.name)])]) for name, art in ART.items()]
    names = ("Guards", "Hussars", "Militia")
    return Kit(
        "Quarters",
        sides,
        [Surface("Map", 1300, 1100, [Layer(0, 0, 1300, 1100, board().name)])],
        [Counter(name, side=sides[0], spot=Spot("Map", 100 * at, 100)) for at, name in enumerate(names, 1)],
        piles=[Pile("Events", cards)],
    )


class LiveTable(Table):
    """Red's Guards, Hussars and Militia lie at 100, 200 and 300 across."""

    def __init__(self, client, store, sides=("Red", "Blue"), game_id="live", **terms):
        holders = [*sides, "spectator", *(["umpire"] if terms.get("umpire") else [])]
        self.client, self.store, self.id = client, store, game_id
        self.tokens = {holder: f"invitation-{number}" for number, holder in enumerate(holders)}
        self.made = {"seats": sides}
        hashes = {holder: hash_of(token) for holder, token in self.tokens.items()}
        command = Create(game_id, game="open-table", token_hashes=hashes, **terms)
        begin(store, command, Created("open-table", "1", 1, kit(sides).as_data()), PICTURES)

    def give(self, who, *orders):
        for order in orders:
            answer = self.order(order, who)
            assert answer.status_code == 200, answer.text
        return answer.json

    def late(self, who, order, expected, key=None):
        body = {"order": order, "expected": expected, "by_piece": True}
        return self.post("/commands", who, json=body, headers={"Idempotency-Key": key} if key else None)

    def across(self, piece):
        return self.get(who="spectator").json["pieces"][piece]["x"]

    def hand(self, who):
        return [card["name"] for card in self.get("/orders", who).json["table"]["hand"]]
