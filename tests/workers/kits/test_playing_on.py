from io import BytesIO

import pytest

from examples.vassal import write_example
from replay.log.files import pictures_of
from replay.projection.stored_game import StoredGame
from tests.support.vassal_logs import ANN, WIDTHS, read, unit
from workers.importers.vassal import writing


def faces(*traits, reveal=False):
    """The one piece's faces, each as its name and the width of its top picture."""
    [face] = read([unit("1", *traits)], reveal=reveal).opening.faces.values()
    return [(one.name, one.images[-1].width) for one in (face, *face.others)]


def test_an_import_keeps_the_other_face_of_a_piece():
    front, back = ("Guards", WIDTHS["front.png"]), ("Guards (reduced)", WIDTHS["other.png"])
    assert faces(writing.layer("Step", "other.png", "+ (reduced)", active=False)) == [front, back]
    assert faces(writing.layer("Step", "other.png", "+ (reduced)", active=True)) == [back, front]
    assert faces(writing.mask("back.png", "?", None)) == [front, ("Guards", WIDTHS["back.png"])]


def test_a_masked_piece_has_only_its_back():
    layer, mask = writing.layer("Step", "other.png", "Secret", active=False), writing.mask("back.png", "?", ANN)
    assert faces(mask, layer) == faces(layer, mask) == [("?", WIDTHS["back.png"])]
    assert [name for name, _ in faces(mask, layer, reveal=True)] == ["Guards", "Secret"]


@pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
@pytest.mark.parametrize("reveal", [False, True])
def test_play_goes_on_from_an_import_with_its_art(client, store, tmp_path, reveal):
    write_example(folder := tmp_path / "mail")
    files = [(BytesIO(path.read_bytes()), path.name) for path in folder.iterdir()]
    imported = client.post(f"/api/v1/imports?reveal={reveal}", data={"files": files}).json["id"]
    outlook = client.get(f"/api/v1/games/{imported}/play-on").json
    made = client.post(f"/api/v1/games/{imported}/play-on", json={}).json
    assert (list(made["seats"]), made["lacks"]) == (outlook["sides"], outlook["lacks"])
    assert ("are missing" in " ".join(made["lacks"])) != reveal

    def table(game):
        return StoredGame.open(store, game).match().summary().tabletop

    old, new = table(imported), table(made["id"])
    for piece, spot in old.spots.items():
        if not spot.in_deck:
            assert (new.spots[piece].x, new.spots[piece].at) == (spot.x, spot.at)
            assert list(new.faces[piece].images) == list(old.faces[piece].images)
    piece, back = next(
        (piece, face.others[0]) for piece, face in old.faces.items() if face.others and piece in new.faces
    )
    order = {"order": f'flip "{piece}"', "expected": made["position"]}
    headers = {"Authorization": f"Bearer {made['seats'][outlook['sides'][0]]}"}
    assert client.post(f"/api/v1/games/{made['id']}/commands", json=order, headers=headers).status_code == 200
    assert list(table(made["id"]).faces[piece].images) == list(back.images)
    assert back.images[-1].picture in pictures_of(store.files, made["id"])
