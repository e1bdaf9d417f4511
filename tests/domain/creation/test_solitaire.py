"""With nobody else to agree, the table's business is granted at once."""

import pytest

from replay.audit import audit
from replay.export.record import write_record
from replay.projection.fold import WholeLog, match_at
from workers.importers.record import transcribe


def played(*lines, options="map"):
    transcript = transcribe("\n".join(["Game: patrol", f"Options: {options}", "[play]", *lines]).encode())
    assert transcript.error is None
    return transcript.archive


def state_of(archive):
    return match_at(WholeLog(archive.entries), len(archive.entries)).state


def test_one_seat_joins_rolls_and_takes_back_the_roll(client):
    made = client.post("/api/v1/games", json={"game": "patrol", "public": True}).json
    url = f"/api/v1/games/{made['id']}"
    assert list(made["links"]) == ["A", "spectator"]
    token = client.post(f"{url}/join", headers={"Authorization": f"Bearer {made['seats']['A']}"}).json["token"]
    seat = {"Authorization": f"Bearer {token}"}

    def miles_after(order):
        body = {"order": order, "expected": client.get(url).json["position"]}
        assert client.post(f"{url}/commands", json=body, headers=seat).status_code == 200
        return client.get(url).json["tracks"]["miles"]

    assert miles_after("report 4") == 4
    assert miles_after("roll 2d6 for miles") >= 6
    assert client.get(f"{url}/orders", headers=seat).json["undo"]
    assert (miles_after("undo"), miles_after("undo")) == (4, 0)
    assert [row["waiting"] for row in client.get("/api/v1/games").json["games"]] == ["A"]


def test_a_declared_throw_is_taken_back_alone():
    assert state_of(played("A roll 2d6 for miles", "roll 1 1", "A undo", "roll 6 5")).miles == [11]


@pytest.mark.parametrize("asking", ["A propose", "A", "both"])
def test_a_remedy_is_granted_logged_and_exported(asking):
    archive = played("A report 2", f"{asking} correct 1 = report 4 because misread", f"{asking} allow report 6")
    report = audit(archive.entries)
    assert (report.error, report.differences) == (None, [])
    assert report.business[0].text.startswith("A, playing alone, decides: the game is corrected")
    assert (state_of(archive).said, state_of(archive).miles) == (["corrected: 1 = report 4"], [2, 6])
    assert state_of(transcribe(write_record(archive).encode()).archive) == state_of(archive)


def test_with_a_second_seat_a_remedy_waits_for_it():
    assert state_of(played("A report 2", "A propose correct 1 = report 4 because misread", options="rival")).said == []


def test_a_lone_seat_resigns_to_the_side_that_the_rules_play():
    assert played("A resign").entries[-1].data["winner"] == "B"
