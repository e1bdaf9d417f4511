import json
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from domain.table.opening import COLOURS, colours_of
from replay.log.files import pictures_of
from replay.pictures.reading import scaled
from replay.projection.stored_game import StoredGame
from tests.support.pictures import BLUE, GREEN, near

sqlite_only = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)

KEY = {"Idempotency-Key": "0f8fad5b-d9cb-469f-a165-70867728950e"}
GRID = {"shape": "square", "cells": [{"name": "0101", "x": 25, "y": 25}, {"name": "0604", "x": 275, "y": 175}]}
KIT = {
    "name": "The Ford",
    "sides": ["Red", "Blue"],
    "maps": [{"file": "map.png", "grid": GRID}],
    "counters": [
        {"name": "Foot", "side": "red", "symbol": "infantry", "front": "4-3", "back": "2-3", "count": 2, "at": "302"},
        {"name": "Guards", "side": "Blue", "front_picture": "guards.png"},
        {"name": "Ambush", "at": "events"},
    ],
    "tracks": [{"name": "VP", "start": 10}],
    "boxes": ["Reserve"],
    "decks": [{"name": "Events", "items": ["Rally"]}],
}


def png(size, colour):
    Image.new("RGB", size, colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


FILES = {"map.png": png((300, 200), GREEN), "guards.png": png((400, 200), BLUE)}


def send(client, path, choices, files=FILES, **options):
    data = {"choices": json.dumps(choices), "files": [(BytesIO(content), name) for name, content in files.items()]}
    return client.post(f"/api/v1/tables{path}", data=data, content_type="multipart/form-data", **options)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_a_table_is_set_up_and_its_set_up_is_used_again(client, store):
    made = send(client, "", {"kit": KIT}).json
    red, game = bearer(made["seats"]["Red"]), f"/api/v1/games/{made['id']}"
    opening = client.get(game, headers=red).json
    assert (list(made["seats"]), opening["tracks"]["VP"]) == (["Red", "Blue"], 10)
    assert [opening["pieces"]["Foot 2"][part] for part in ("at", "x", "y")] == ["0302", 125, 75]
    assert opening["title"] == "The Ford"
    assert "Ambush" not in opening["pieces"]

    [image] = StoredGame.open(store, made["id"]).match().summary().tabletop.faces["Guards"].images
    assert (image.width, image.height) == (36, 18)
    assert near(scaled(pictures_of(store.files, made["id"])[image.picture], (2, 1)).getpixel((0, 0)), BLUE)

    order = {"order": "move Foot 1 to 0504", "expected": made["position"]}
    assert client.post(f"{game}/commands", json=order, headers=red).status_code == 200
    again = client.post(f"{game}/again", json={"title": "Second"}, headers=red).json
    second = client.get(f"/api/v1/games/{again['id']}", headers=bearer(again["spectator"])).json
    assert second == opening | {"title": "Second"}
    assert dict(pictures_of(store.files, again["id"])) == dict(pictures_of(store.files, made["id"]))


@sqlite_only
def test_a_repeated_request_makes_one_game(client, store):
    kit = {"kit": {"sides": ["Solo"], "maps": KIT["maps"]}}
    first, second = (send(client, "", kit, headers=KEY).json for _ in range(2))
    other = send(client, "", kit, {"map.png": png((300, 200), BLUE)}, headers=KEY).json
    assert (second["id"], other["code"]) == (first["id"], "key-reused")
    assert client.get(f"/api/v1/games/{first['id']}", headers=bearer(second["seats"]["Solo"])).status_code == 200


@sqlite_only
def test_the_operators_key_guards_every_route(store, monkeypatch, request):
    monkeypatch.setenv("STAFFRIDE_CREATE_KEY", "sesame-sesame-sesame")
    client = request.getfixturevalue("client")
    for path in ("", "/maps", "/grids", "/matches", "/counters"):
        assert send(client, path, {}).json["code"] == "bad-create-key"


@sqlite_only
@pytest.mark.parametrize(
    ("change", "words", "field"),
    [
        ({"maps": [{"file": "notes.txt"}]}, "notes.txt is not a whole PNG, JPEG or WebP", "kit.maps.0.file"),
        ({"maps": [{"file": "mop.png"}]}, "'mop.png' was not sent. Did you mean", "kit.maps.0.file"),
        ({"maps": [{"file": "map.png", "grid": GRID | {"cells": []}}]}, "Length", "kit.maps.0.grid.cells"),
        ({"counters": [{"name": "A", "symbol": "infantri"}]}, "Did you mean", "kit.counters.0"),
        ({"counters": [{"name": "A", "side": "Green"}]}, "no side 'Green'", "kit.counters.0"),
        ({"counters": [{"name": "A", "at": "0909"}]}, "0909", None),
        ({"counters": [{"name": "A", "count": 5000}]}, "may have 5,000", None),
        ({"sides": ["Red", "RED"]}, "Two are called 'RED'", "kit.sides"),
        ({"sides": ["Red", "annotator"], "counters": []}, "annotator", None),
        ({"sides": [], "counters": []}, "side", None),
    ],
)
def test_a_fault_is_explained_and_nothing_is_stored(client, store, change, words, field):
    answer = send(client, "", {"kit": KIT | change}, FILES | {"notes.txt": b"Dear Bob"})
    assert (answer.status_code, list(answer.json.get("errors", [None]))) == (422, [field])
    assert words in answer.json["detail"]
    assert not store.games(9, unlisted=True).listings


@sqlite_only
def test_previews_show_a_map_its_grid_and_its_counters(client):
    corners = [[10, 10], [110, 10], [110, 60], [10, 60]]
    shown = send(client, "/maps", {"file": "map.png", "corners": corners}).json
    assert (shown["width"], shown["height"]) == (100, 50)

    cells = client.post("/api/v1/tables/grids", json=GRID | {"width": 300, "height": 200}).json["cells"]
    assert (len(cells), cells[1]) == (24, [25, 75, "0102"])

    files = {"list.csv": b"name,side,colour,front,back\n<Guards> & Co,blue,#00a000,5-3,3-3\n"}
    [counter] = send(client, "/counters", {"sides": KIT["sides"], "csv": "list.csv"}, files).json["counters"]
    front, back = (Image.open(BytesIO(b64decode(face.partition(",")[2]))) for face in counter["faces"])
    assert (counter["name"], counter["side"]) == ("<Guards> & Co", "Blue")
    assert [near(face.getpixel((22, 125)), GREEN) for face in (front, back)] == [True, False]  # A back has a pale band.


@sqlite_only
def test_a_refereed_game_is_created_on_its_owners_map(client, store):
    made = send(client, "", {"game": "ocs-korea", "kit": {"maps": KIT["maps"]}}).json
    tabletop = StoredGame.open(store, made["id"]).match().summary().tabletop
    assert list(pictures_of(store.files, made["id"])) == [tabletop.surfaces["Map"].layers[0].picture]


def test_a_side_that_is_named_after_a_colour_has_it():
    red, blue = COLOURS
    for sides, wanted in {("Blue", "Red"): [blue, red], ("Whites", "Red Army"): [blue, red]}.items():
        assert list(colours_of(sides).values()) == wanted
    assert list(colours_of(["Blue North", "Blue South"]).values()) == [red, blue]
