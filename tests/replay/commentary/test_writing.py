"""Who may write what in the commentary, and that it is written once."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from msgspec import json
from PIL import Image

from replay.commentary import kinds
from replay.commentary.kinds import LONGEST_NOTE
from tests.replay.commentary.conftest import image, one_store, picture
from workers.commands.handler import handle
from workers.commands.messages import Accepted, Annotate
from workers.commands.seats.tokens import hash_of
from workers.queue.tickets import read_command

ORIENTATION, MAKE = 0x0112, 0x010F


def test_a_note_makes_no_order_stale(table):
    position = table.position
    table.note("Here we go.")
    assert table.order(expected=position).status_code == 200


@one_store
def test_seats_and_the_umpire_write_and_spectators_do_not(table):
    visitors = ("NO", "SU", "umpire", "spectator", None, "a guess")
    assert [table.write(who=who).status_code for who in visitors] == [201, 201, 201, 403, 401, 401]
    assert [table.get("/commentary", who).json["author"] for who in visitors[:5]] == ["NO", "SU", "umpire", None, None]
    assert table.join("umpire").write(who="umpire", private=True).status_code == 422


def test_an_edit_keeps_its_place_and_only_the_author_edits_or_withdraws(table):
    table.note("First"), table.note("Second", "SU")
    assert table.note("First, mended", replaces=1)["number"] == 1
    assert table.texts() == [(1, "First, mended"), (2, "Second")]
    assert [table.write(replaces=2).status_code, table.ask("DELETE", "/commentary/2", "NO").status_code] == [403, 403]
    assert [table.ask("DELETE", f"/commentary/{n}", "NO").status_code for n in (1, 1, 99)] == [200, 422, 404]
    assert [one["data"]["text"] for one in table.get("/replay").json["commentary"]] == ["Second"]


@one_store
def test_an_earlier_title_does_not_return_when_the_latest_is_withdrawn(table):
    table.note("Draft", kind="title"), table.note("Final", kind="title")
    assert table.texts() == [(2, "Final")]
    table.ask("DELETE", "/commentary/2", "NO")
    assert table.texts() == []


def test_racing_writers_and_their_retries_each_write_once(table, connect):
    token_hash = hash_of(table.tokens["NO"])
    asked = {"author": "NO", "token_hash": token_hash, "kind": "note"}
    commands = [Annotate(table.id, key=str(n // 2), data={"text": str(n // 2)}, **asked) for n in range(16)]
    stores = [connect() for _ in commands]
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(handle, stores, [read_command(json.encode(one)) for one in commands]))
    assert all(isinstance(outcome, Accepted) for outcome in outcomes)
    assert outcomes[::2] == outcomes[1::2]
    assert sorted(text for _, text in table.texts()) == list("01234567")


@one_store
def test_a_key_cannot_be_used_for_another_note(table):
    key = {"Idempotency-Key": "once"}
    assert table.write(headers=key).json == table.write(headers=key).json
    assert table.write(headers=key, at=2).json["code"] == "key-reused"


@one_store
def test_what_is_unsound_is_refused_with_its_reason_and_not_kept(table):
    arrow = {"path": ["57", "Atlantis"], "colour": "red"}
    for kind, body, reason in [
        ("note", {"at": 9999}, "no position 9999"),
        ("note", {"data": {"text": "x", "mark": "!!!"}}, "not a mark"),
        ("note", {"data": {"text": "x" * (LONGEST_NOTE + 1)}}, "50,001 characters"),
        ("note", {"data": {"text": 3}}, "$.text"),
        ("drawing", {"data": {"arrows": [arrow]}}, "'Atlantis'"),
        ("drawing", {"data": {"highlights": [{"area": "57", "colour": "url(x)"}]}}, "colour"),
        ("view", {"data": {"areas": ["Atlantis"]}}, "'Atlantis'"),
        ("title", {"data": {"text": "x" * 201}}, "200"),
        ("paragraph", {}, "`id`"),
        ("withdrawal", {}, "'kind'"),
        ("picture", {"data": {"content": 7}}, "base64"),
        ("picture", {"data": {"caption": "Nothing"}}, "`content`"),
        ("picture", {"data": picture(image("GIF"))}, "PNG, JPEG or WebP"),
        ("picture", {"data": picture(image("JPEG", (400, 400))[:-900])}, "PNG, JPEG or WebP"),
    ]:
        response = table.write(kind, **body)
        assert (response.status_code, reason in response.json["detail"]) == (422, True), response.text[:300]
    assert table.texts() == []


@one_store
def test_a_picture_of_too_many_pixels_is_refused(table):
    file = BytesIO()
    Image.new("1", (8000, 8000)).save(file, "PNG")
    assert "pixels" in table.write("picture", data=picture(file.getvalue())).json["detail"]


@one_store
def test_each_author_has_an_allowance_and_can_still_withdraw_when_it_is_spent(table, monkeypatch):
    monkeypatch.setattr(kinds, "MOST_ENTRIES", 2)
    assert [table.write(who=who).status_code for who in ("NO", "NO", "NO", "SU")] == [201, 201, 422, 201]
    assert table.ask("DELETE", "/commentary/1", "NO").status_code == 200


@one_store
def test_a_photograph_is_kept_upright_smaller_and_without_its_metadata(table):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "Telltale"})
    sent = image("JPEG", (3200, 1600), exif=exif, comment="Telltale") + b"Telltale" * 200_000
    table.write("picture", data=picture(sent, media_type="image/png", caption="Turn 1"))
    remark = table.write("picture", replaces=1, data={"caption": "Turn 2"}).json
    served = table.client.get(remark["data"]["url"])
    assert (served.content_type, served.headers["X-Content-Type-Options"]) == ("image/jpeg", "nosniff")
    assert (Image.open(BytesIO(served.data)).size, b"Telltale" in served.data) == ((800, 1600), False)
    assert (remark["data"]["caption"], "content" in remark["data"]) == ("Turn 2", False)


@one_store
def test_a_copy_is_its_makers_to_annotate_but_not_to_play(table):
    table.note("The original's")
    original, seat = table.id, table.tokens["NO"]
    made = table.post("/copies", None).json
    table.become(made["id"], annotator=made["token"])
    assert table.note("Mine", "annotator")["author"] == "annotator"
    assert table.texts(None) == [(1, "The original's"), (2, "Mine")]
    assert table.write(who="annotator", replaces=1).status_code == 403
    assert (table.get("/seat", "annotator").json["seat"], table.get("/orders", "annotator").json["orders"]) == (
        None,
        [],
    )
    bodies = {"/commands": {"order": "resign", "expected": 1}, "/join": {}, "/token": {}, "/mail": {"address": None}}
    assert {table.post(path, "annotator", json=body).status_code for path, body in bodies.items()} == {403}
    table.become(original, NO=seat)
    assert table.texts() == [(1, "The original's")]


@one_store
def test_a_copy_needs_the_operators_key(table, monkeypatch):
    monkeypatch.setattr(table.client.application.extensions["service.api.support.gate"], "_create_key", "sesame")
    assert table.post("/copies").json["code"] == "bad-create-key"
    assert table.post("/copies", headers={"X-Staffride-Key": "sesame"}).status_code == 201
