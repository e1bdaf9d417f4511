"""What an open page asks, and how little it is sent."""


def note(table, who, text, private=False):
    body = {"kind": "note", "at": 1, "data": {"text": text}, "private": private}
    assert table.post("/commentary", who, json=body).status_code == 201


def test_the_news_changes_with_an_order_and_with_a_note_that_the_reader_may_see(table):
    table.join()
    start = table.position
    assert table.get("/news", "SU").json == {"position": start, "comments": 0}
    note(table, "NO", "My plan", private=True)
    assert [table.get("/news", who).json["comments"] for who in ("NO", "SU", "spectator")] == [1, 0, 0]
    note(table, "NO", "Good luck")
    ordered = table.order().json["position"]
    assert table.get("/news", "SU").json == {"position": ordered, "comments": 1}


def test_the_news_of_a_private_game_needs_a_token_that_still_works(table):
    assert table.get("/news", "NO").status_code == 200
    invitation = table.tokens["NO"]
    table.join("NO")
    assert [table.get("/news", who).status_code for who in (None, "wrong", invitation, "NO")] == [401, 401, 401, 200]
    assert table.client.get("/api/v1/games/nonesuch/news").status_code == 404


def test_an_update_holds_the_notes_only_if_they_have_changed(table):
    note(table, "NO", "Good luck")
    first = table.get("/replay").json
    table.order()
    update = f"/replay?after={first['position']}&comments={first['comments']}"
    assert table.get(update).json["frames"]
    assert "Good luck" not in table.get(update).text
    note(table, "SU", "And you")
    assert [one["data"]["text"] for one in table.get(update).json["commentary"]] == ["Good luck", "And you"]
