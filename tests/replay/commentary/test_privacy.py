"""A private entry leaves no trace for anyone but its seat until the game ends."""

import pytest

from replay.commentary.current import archive_seen_by
from replay.projection.stored_game import stored_archive
from tests.replay.commentary.conftest import Annotated, image, one_store, picture

pytestmark = one_store

DIARY = "I shall land at Inchon"
OTHERS = ("SU", "umpire", "spectator", None)
READS = ("", "/seat", "/events", "/replay", "/commentary", "/commentary/1/picture", "/export", "/export?format=record")


def keep_diary(table):
    table.write("picture", data=picture(image()), private=True)
    table.note(f"{DIARY}, perhaps", replaces=table.note(DIARY, private=True)["number"])


def test_a_diary_changes_no_byte_of_what_others_read(table):
    def read():
        return [table.get(path, who).data for who in OTHERS for path in READS]

    before = read()
    keep_diary(table)
    assert DIARY in table.get("/replay").text
    assert read() == before
    assert DIARY not in table.get("/export?format=replay", "SU").text


def test_others_number_the_commentary_as_if_there_were_no_diary(table, store):
    keep_diary(table)
    assert table.note("Quiet", "SU")["number"] == 1
    table.note("Too quiet", "SU", replaces=1)
    assert table.texts("SU") == [(1, "Too quiet")]
    assert table.ask("DELETE", "/commentary/3", "SU").status_code == 404
    seen = archive_seen_by(stored_archive(store, table.id), "SU").commentary
    assert [(one.comment, one.replaces) for one in seen] == [(1, None), (2, 1)]


@pytest.mark.parametrize(("path", "who"), [("/copies", "SU"), ("/copies", "NO"), ("/forks", "SU"), ("/forks", "NO")])
def test_a_diary_is_not_stored_in_a_fork_or_a_copy(table, store, path, who):
    keep_diary(table)
    table.note("For all", replaces=table.note("For al")["number"])
    kept = store.commentary(table.post(path, who).json["id"])
    assert [(one.comment, one.replaces, one.data["text"]) for one in kept] == [(1, None, ""), (2, 1, "For all")]


def test_the_copy_of_a_private_game_is_private(client):
    table = Annotated(client)
    assert table.post("/copies", None).status_code == 401
    table.become(table.post("/copies").json["id"])
    assert table.get(who=None).status_code == 401


def test_publishing_a_note_does_not_publish_its_drafts(table):
    table.note("A surprise", private=False, replaces=table.note(DIARY, private=True)["number"])
    assert table.texts("SU") == [(1, "A surprise")]
    assert DIARY not in table.get("/export", "SU").text


def test_the_end_opens_the_diary_and_the_game_can_still_be_annotated(table):
    table.note(DIARY, private=True)
    assert DIARY not in table.get("/export?format=record").text
    assert table.order("resign").status_code == 200
    table.note("So that was the plan", "SU")
    table.note(f"{DIARY}!", replaces=1, private=False)
    assert table.texts("NO") == [(1, f"{DIARY}!"), (2, "So that was the plan")]
    assert table.texts(None) == [(1_000_001, f"{DIARY}!"), (1, "So that was the plan")]
    assert DIARY in table.get("/export?format=record", None).text
