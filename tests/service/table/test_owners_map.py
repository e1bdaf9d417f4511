"""The five refereed games on their owner's map."""

import re
from base64 import b64decode
from contextlib import closing
from functools import partial
from io import BytesIO
from itertools import groupby
from zipfile import ZipFile

import pytest
from PIL import Image

from replay.aar.options import ReportOptions
from replay.aar.report import generated
from replay.audit import audit
from replay.export.bundle import read_bundle
from replay.export.formats import RECORD
from replay.log.sqlite.store import SqliteStore
from replay.views.state import checked_match, state_view
from tests.replay.aar.truth.checker import falsehoods
from tests.replay.aar.truth.record import Record
from tests.service.conftest import Table
from tests.support.owners_map import HEXES, TOWNS, choices, matched, scan
from tests.support.paths import ROOT
from tests.support.pictures import BLUE, GREEN, RED, YELLOW, near
from workers.importers.record import transcribe

HEX_OF = {
    **{"Seoul": "1115", "Haeju": "0713", "Pyongyang": "0710", "Wonsan": "1310", "Chongchon": "0708"},
    **{
        "Hamhung": "1307",
        "Chongju": "0507",
        "Chosin": "1205",
        "Kanggye": "0904",
        "Chongjin": "1903",
        "Hoeryong": "1901",
    },
}


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store


class Mapped(Table):
    def __init__(self, client, response):
        assert response.status_code == 201, response.text
        self.client, self.made, self.id = client, response.json, response.json["id"]
        self.tokens = {**self.made["seats"], "spectator": self.made["spectator"]}

    def give(self, *lines):
        for line in lines:
            seat, _, order = line.partition(" ")
            if seat not in self.tokens:
                seat, order = next(one for one in self.made["seats"] if self.get("/orders", one).json["choices"]), line
            answer = self.order(order, seat)
            assert answer.status_code < 300, (line, answer.text)

    def refusal(self, line):
        answer = self.order(line.partition(" ")[2], line.partition(" ")[0])
        assert answer.status_code == 422, answer.text
        return answer.json["detail"]

    def read(self, path=""):
        response = self.get(path, "spectator")
        assert response.status_code == 200, response.text
        return response

    def where(self, piece):
        found = self.read().json["pieces"].get(piece, {})
        return found.get("at"), found.get("x"), found.get("y")

    def paintings(self):
        report = self.read("/export?format=html").text
        maps = b"".join(map(b64decode, re.findall(r'data:image/svg\+xml;base64,([^"]+)"', report)))
        found = re.findall(rb'data:image/jpeg;base64,([^"]+)"', maps)
        return [Image.open(BytesIO(b64decode(one))) for one in found]


def create(client, game, **more):
    return client.post(
        "/api/v1/tables", data={"choices": choices(game, **more), "files": (BytesIO(scan()), "scan.png")}
    )


def shows_the_whole_scan(painting):
    colours = [colour for count, colour in painting.getcolors(10**7) if count > 1000]
    return all(any(near(colour, quarter) for colour in colours) for quarter in (RED, GREEN, BLUE, YELLOW))


def the_example_on_hexes():
    """The example game of OCS Korea, with each ``place`` and ``move`` aimed at a hex."""
    text = (ROOT / "examples" / "ocs-korea.txt").read_text("utf-8").partition("[play]")[2]
    for line in filter(None, (re.sub(r"#.*|\{.*", "", line).strip() for line in text.splitlines())):
        yield re.sub(r"^(\w+ (?:place|move) .+ )(\w+)$", lambda found: found[1] + HEX_OF[found[2]], line)


@pytest.mark.slow
def test_a_whole_game_of_ocs_korea_is_played_replayed_and_reported_on_the_owners_map(client):
    counters = [{"name": "Eighth Army", "side": "UN", "symbol": "infantry", "front": "20-4"}]
    game = Mapped(client, create(client, "ocs-korea", counters=counters, options={"blocked-trace": "on"}))
    assert "Intervention Box" in game.refusal("COM move HQ-1 to 0904")
    game.give(*the_example_on_hexes())

    assert game.read().json["result"]["winner"] == "COM"
    assert game.where("Eighth Army") == ("0710", 340, 592)
    assert game.where("HQ-2") == ("0904", 440, 244)
    assert game.where("HQ-4") == ("Chosin", None, None)

    replay = game.read("/replay").json
    spots = [spot for frame in replay["frames"] if (spot := frame.get("change", {}).get("spots", {}).get("X Corps"))]
    assert [at for at, _ in groupby(spot["at"] for spot in spots)] == ["1115", "1310", "1307", "1205", "1307"]
    assert replay["has"]["surfaces"]
    assert min(area["centre"][0] for area in replay["board"]["areas"]) > 1300

    report = game.read("/export?format=html").text
    assert "The UN moved Eighth Army to 0713" in report
    assert "Massive Surprise" in report
    opening, *turns, closing = game.paintings()
    assert shows_the_whole_scan(opening)
    assert shows_the_whole_scan(closing)
    assert "Arrows run straight from start to end." in report
    assert len(turns) >= 6

    bundle = read_bundle(BytesIO(game.read("/export?format=bundle").data))
    assert len(bundle.pictures) == 2
    assert audit(bundle.entries).ok
    told = [said for one in generated(bundle, ReportOptions()) for said in one.sentences]
    assert falsehoods(Record(bundle.entries), told) == []

    files = ZipFile(BytesIO(game.read("/export?format=record").data))
    beside = [(name, partial(files.open, name)) for name in files.namelist()]
    typed = transcribe(files.read(RECORD), beside=lambda: iter(beside))
    assert typed.error is None
    assert len(typed.archive.pictures) == 1
    assert state_view(checked_match(typed.archive.entries))["pieces"] == game.read().json["pieces"]


@pytest.mark.parametrize("name", ["ocs-korea", "korean-war", "red-beach-one", "pacific-storm"])
def test_the_open_tables_orders_handle_counters_in_every_table_side_game(client, name):
    game = Mapped(client, create(client, name, dice="server"))
    seat, own = next(iter(game.made["seats"])), game.read().json["pieces"]
    game.join()
    game.give(f"{seat} place Scouts at 0303", f'{seat} move "Scouts" to 245,301 on "Map"', f"{seat} flip Scouts")
    assert game.where("Scouts") == ("0505", 240, 302)
    assert "no place called 'Atlantis'" in game.refusal(f"{seat} move Scouts to Atlantis")
    assert {piece: game.read().json["pieces"][piece] for piece in own} == own
    game.give(f"{seat} remove Scouts")
    assert game.where("Scouts") == (None, None, None)


def test_counters_are_corrected_and_a_fork_keeps_the_map(client):
    game = Mapped(client, create(client, "ocs-korea"))
    game.give("UN place Scouts at 0303", "UN remove Scouts")
    game.give("COM propose correct place Scouts at 0505 because it survived", "UN agree 1")
    assert game.where("Scouts") == ("0505", 240, 302)
    assert "already has a piece" in game.refusal("UN place HQ-1 at Chosin")
    assert "game's own piece" in game.refusal("UN place hq-1 at 0303")

    point = {"surface": "Map", "x": 240, "y": 302}
    drawing = {"arrows": [{"path": [point, "Seoul"], "colour": "blue"}], "highlights": []}
    noted = game.post("/commentary", "UN", json={"kind": "drawing", "at": game.position, "data": drawing})
    assert noted.status_code < 300, noted.text
    assert "as drawn on by UN" in game.read("/export?format=html").text

    fork = Mapped(client, game.post("/forks", "UN", json={}))
    fork.give("UN move Scouts to 0101")
    assert fork.where("Scouts") == ("0101", 40, 70)
    assert shows_the_whole_scan(fork.paintings()[0])


def test_a_chinese_piece_is_removed_from_the_map_and_restored_only_by_consent(client):
    game = Mapped(client, create(client, "ocs-korea"))
    game.give("UN end", "roll 6 4", "COM protect Antung, Chian", "UN near 0", "roll 3", "COM move Inf-2a to 0904")
    assert "must stay at Antung" in game.refusal("COM move HQ-1 to 0904")
    game.give("COM remove stack at 0904")
    assert game.where("Inf-2a") == (None, None, None)
    assert "game's own piece" in game.refusal("COM restore Inf-2a")
    game.give("COM propose correct place Inf-2a at Chian because it survived", "UN agree 1", "COM move Inf-2a to 0101")
    assert game.where("Inf-2a") == ("0101", 40, 70)


def test_red_beach_ones_hexes_lie_on_the_cells_of_their_numbers_and_its_boxes_above(client):
    board = Mapped(client, create(client, "red-beach-one")).read("/replay").json["board"]
    areas = {area["id"]: area for area in board["areas"]}
    assert (areas["0101"]["centre"], areas["1205"]["centre"]) == ([40, -70], [590, -273])
    assert "3015" not in areas
    boxes = [area["centre"][1] for area in board["areas"] if area["off_map"]]
    assert min(boxes) > 0


def test_corees_zones_are_laid_over_a_scan_by_three_towns(client):
    game = Mapped(client, create(client, "coree1950", maps=[matched(client.get("/api/v1/catalogue").json)]))
    replay = game.read("/replay").json
    centres = {area["name"]: (area["centre"][0], -area["centre"][1]) for area in replay["board"]["areas"]}
    assert {town: centres[town] for town in TOWNS} == TOWNS
    assert not replay["has"]["surfaces"]
    assert shows_the_whole_scan(game.paintings()[0])

    refused = create(client, "coree1950", maps=[HEXES])
    assert (refused.status_code, "at least 3 zones" in refused.text) == (422, True)
