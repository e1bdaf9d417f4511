"""What every game has, tried at a live open table."""

import json
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from replay.export.formats import FORMATS
from replay.log.sqlite.store import SqliteStore
from replay.log.verify import verify
from replay.projection import stored_game
from replay.projection.stored_game import StoredGame
from service.app import create_app
from service.cli import main
from tests.support.live_table import ART, PICTURES, LiveTable
from workers.commands.handler import InlineDispatcher


def run(*words, status=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def played(table):
    """Red moves and takes a hidden card, Blue rolls, and a dispute is raised and withdrawn."""
    moved = table.join().give("Red", "turn 1914", "move Guards to 500,500")["position"]
    table.give("Red", "draw from Events to hand", "say Forward", "your turn")
    table.give("Blue", "roll 2d6 for the weather", f"challenge {moved} because too far", "withdraw 1")
    return table


def pictures_in(store, game_id):
    return dict(StoredGame.open(store, game_id).pictures())


def test_orders_tell_each_seat_what_it_holds_and_may_do(lay):
    table = played(lay())
    red, blue, nobody = (table.get("/orders", who).json for who in ("Red", "Blue", "spectator"))
    assert (blue["waiting"], blue["orders"], bool(red["asides"])) == ("Blue", ["your turn"], True)
    assert [len(one["table"]["hand"]) for one in (red, blue, nobody)] == [1, 0, 0]
    assert blue["table"]["hands"] == {"Red": 1, "Blue": 0}


def test_an_invitation_moves_pieces_but_opens_no_hand(lay):
    table = lay()
    table.give("Red", "flip Guards")
    assert table.order("draw from Events to hand", "Red").json["code"] == "join-first"
    table.join("Red").give("Red", "draw from Events to hand")
    (card,) = table.hand("Red")

    invitation = run("reseat", table.id, "Red").split("#token=")[-1].split()[0]
    seen = table.position
    asked = [table.get("/orders", invitation), *(table.late(invitation, f"play {one}", seen - 2) for one in ART)]
    assert {answer.json["code"] for answer in asked} == {"join-first"}
    assert not any(event.get("secret") for event in table.get("/events", invitation).json["events"])
    table.tokens["Red"] = invitation
    assert table.join("Red").hand("Red") == [card]


def test_a_side_called_star_shares_no_snapshot_with_the_referee(lay):
    game = StoredGame.open(lay().store, "live")
    assert game._name(100) != game.seen_by(["*"])._name(100)


def test_the_pictures_that_are_served_betray_no_card(lay):
    table = lay().join()

    def served():
        bundle = ZipFile(BytesIO(table.get("/export?format=bundle", "Blue").data))
        return table.get(f"/pictures?names={','.join(PICTURES)}", "Blue").data, sorted(bundle.namelist())[1:]

    before, seen = served(), table.position
    table.give("Red", "draw from Events to hand")
    assert served() == before
    (card,) = table.hand("Red")
    for path in (f"/events?after={seen}", f"/replay?after={seen}", "/orders", ""):
        text = table.get(path, "Blue").text
        assert card not in text
        assert ART[card].name not in text


def test_undo_rewinds_and_the_umpire(lay):
    table = lay(umpire=True).join("Red", "Blue", "umpire")
    table.give("Blue", "move Guards to 500,500")
    assert [table.get("/orders", seat).json["undo"] for seat in ("Red", "Blue")] == [False, True]
    assert table.order("undo", "Red").status_code == 422
    table.give("Blue", "undo")
    assert table.across("Guards") == 100

    moved = table.give("Red", "move Guards to 600,500")["position"]
    table.give("Red", "roll 1d6 for the attack")
    assert table.order("undo", "Red").status_code == 422
    assert table.get(f"/rewind?remedy=rewind before {moved}", "Blue").json["throws"] == 1
    table.give("Blue", f"propose rewind before {moved}")
    table.give("Red", "agree 1")
    assert table.across("Guards") == 100

    word = table.get("/seat", "umpire").json["check_word"]
    table.give("Red", f"accept umpire {word}", "move Hussars to 900,900")
    table.give("Blue", f"accept umpire {word}", f"challenge {table.position - 1} pause because too far")
    assert table.order("flip Militia", "Red").status_code == 422
    table.give("umpire", "correct move Hussars to 250,100 for 1 because two hexes at most")
    table.give("Red", "flip Militia")
    assert table.across("Hussars") == 250
    assert json.loads(run("audit", table.id, "--json"))["ok"]


def test_luck_weighs_each_sides_proved_rolls(lay):
    table = lay().join()
    table.give("Red", *["roll 2d6 for the attack"] * 3)
    table.give("Blue", "roll 1d10 for rain")
    log = table.store.entries(table.id)
    faces = [entry.data["faces"] for entry in log if entry.type == "rolled"]
    luck = table.get("/luck", "spectator").json
    assert {name: player["rolls"] for name, player in luck["players"].items()} == {"Red": 3, "Blue": 1}
    assert luck["players"]["Red"]["kinds"][0]["mean"] == pytest.approx(sum(map(sum, faces[:3])) / 3)
    assert [(row["faces"], row["proved"]) for row in luck["rolls"]] == [(one, True) for one in faces]
    assert (verify(log).proved, "cannot be proved" in str(luck["words"])) == (4, False)


def test_declared_dice_are_said_to_be_unproved(lay):
    table = lay(dice="declared").join()
    table.give("Blue", "roll 2d6 for the attack")
    assert table.get("/orders", "Blue").json["throw"] == {"dice": 2, "sides": 6}
    table.give("Red", "flip Guards")
    table.give("Blue", "roll 3 4")
    assert "unproved: 1 of 1 roll" in table.get("/luck", "Red").json["words"]["notes"][0]


def test_forks_and_copies_carry_the_pictures_and_no_secret(client, store):
    table = played(LiveTable(client, store))
    fork, copy = (table.post(path, "Blue").json for path in ("/forks", "/copies"))
    for made in (fork, copy):
        assert pictures_in(store, made["id"]) == PICTURES
        assert not any(entry.secret for entry in store.entries(made["id"], 0, table.position))
    table.id, table.tokens = fork["id"], {**fork["seats"], "spectator": fork["spectator"]}
    table.join().give("Red", f"play {table.hand('Red')[0]}", "move Guards to 700,500")


def test_a_bundle_is_forked_with_its_pictures_and_a_backup_plays_on(lay, tmp_path, monkeypatch):
    table = played(lay())
    run("export", table.id, "--format", "bundle", "-o", tmp_path / "bundle.zip")
    run("backup", "-o", tmp_path / "backup")
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path / 'other.sqlite3'}")
    fork = run("fork", tmp_path / "bundle.zip").split()[0]
    run("restore", tmp_path / "backup")
    with closing(SqliteStore(tmp_path / "other.sqlite3")) as store:
        assert pictures_in(store, fork) == pictures_in(store, table.id) == PICTURES
        (card,) = table.hand("Red")
        table.client = create_app(store, InlineDispatcher(store)).test_client()
        table.give("Red", f"play {card}", "roll 1d6 for rain")
        assert verify(store.entries(table.id)).proved == 3


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_has_the_notes(lay, format):
    table = played(lay())
    note = {"kind": "note", "at": table.position, "data": {"text": "Boldly done"}}
    assert table.post("/commentary", "Blue", json=note).status_code == 201
    answer = table.get(f"/export?format={format}", "Blue")
    assert answer.status_code == 200, answer.text
    content = answer.data
    answer.close()
    if content.startswith(b"PK"):
        files = ZipFile(BytesIO(content))
        content = b"".join(map(files.read, files.namelist()))
    assert {"pdf": b"%PDF", "gif": b"GIF89a"}.get(format, b"Boldly done") in content
    assert b"cannot be proved" not in content or format == "replay"


def test_state_at_a_position_of_a_stored_game_starts_from_a_snapshot(lay, monkeypatch):
    monkeypatch.setattr(stored_game, "SNAPSHOT_SURFACES_EVERY", 10)
    table = lay().join()
    at = table.give("Red", *(f"move Guards to {x},300" for x in range(1, 9)))["position"]
    table.give("Red", "remove Guards")
    read, lines = [], SqliteStore.lines
    monkeypatch.setattr(SqliteStore, "lines", lambda *given: read.extend(found := lines(*given)) or found)
    assert json.loads(run("state", table.id, "--at", at, "--json"))["pieces"]["Guards"]["x"] == 8
    assert len(read) == 2 + at - 10  # The first event, the snapshot's own, and those since.


def test_the_state_and_the_report_name_the_sides_and_the_result(lay):
    table = lay().join("Blue")
    table.tokens["Red"] = table.post("/join", "Red", json={"name": "Ann"}).json["token"]
    table.give("Red", "mark Guards as spent", "result Blue wins")
    table.give("Blue", "result Blue wins")
    state, report = run("state", table.id), run("export", table.id, "--format", "html", "-o", "-")
    assert all(words in state for words in ("Players: Ann (Red), Blue", "Blue won, by agreement.", "Guards (spent)"))
    assert all(words in report for words in ("Ann (Red) and Blue", "Blue won, by agreement."))
