"""An edit or a withdrawal lands on the remark that its author saw, and only once."""

import pytest

from tests.replay.commentary.conftest import image, one_store, picture


@one_store
def test_the_end_changes_no_number_that_a_reader_was_given(table):
    table.write("picture", data=picture(image(), caption="Hidden"), private=True)
    table.note("First", "SU"), table.note("Second", "SU")
    url = table.write("picture", "SU", data=picture(image("JPEG"))).json["data"]["url"]
    readers = ("NO", "SU", "umpire", None)
    before = [table.get("/commentary", who).json["remarks"] for who in readers]
    assert table.order("resign").status_code == 200
    for who, remarks in zip(readers, before, strict=True):
        after = table.get("/replay", who).json["commentary"]
        assert (len(after), after[-len(remarks) :]) == (4, remarks)
    assert table.client.get(url).content_type == "image/jpeg"
    opened = table.get("/commentary", None).json["remarks"][0]
    assert table.client.get(opened["data"]["url"]).content_type == "image/png"
    assert table.ask("DELETE", f"/commentary/{opened['number']}", "SU").status_code == 403
    assert table.ask("DELETE", "/commentary/2", "SU").json == {"withdrawn": 2}
    table.note("First, mended", "SU", replaces=1)
    notes = [one for one in table.get("/commentary", "SU").json["remarks"] if one["kind"] == "note"]
    assert [(one["number"], one["data"]["text"]) for one in notes] == [(1, "First, mended")]


@one_store
def test_no_number_reaches_a_hidden_remark(table):
    def probe():
        asks = [("DELETE", f"/commentary/{n}") for n in (1, 1_000_001)] + [("GET", "/commentary/1000001/picture")]
        return [table.ask(*ask, "SU").data for ask in asks] + [table.write(who="SU", replaces=1_000_001).data]

    before = probe()
    table.write("picture", data=picture(image()), private=True)
    assert probe() == before


def test_an_edit_of_an_earlier_revision_is_refused_with_the_remark_as_it_stands(table):
    table.note("A diary", "SU", private=True)
    assert table.note("First")["revision"] == 1
    newer = table.note("Newer", replaces=1, revision=1)
    stale = table.write(replaces=1, revision=1)
    assert (stale.status_code, stale.json["code"], stale.json["remark"]) == (409, "stale", newer)
    assert table.texts() == [(1, "Newer")]
    assert [newer["revision"], table.note("Regardless", replaces=1)["revision"]] == [2, 3]
    assert table.write(who="SU", replaces=2, revision=1).status_code == 403
    assert table.write(revision=1).status_code == 422


@one_store
def test_an_edit_of_a_superseded_or_withdrawn_title_is_stale(table):
    table.note("Draft", kind="title")
    final = table.note("Final", kind="title")
    assert table.write("title", replaces=1, revision=1).json["remark"] == final
    table.ask("DELETE", "/commentary/2", "NO")
    gone = table.write("title", replaces=2, revision=1)
    assert (gone.status_code, gone.json["remark"]) == (409, None)


@one_store
@pytest.mark.parametrize("more", [{}, {"replaces": 1, "revision": 1}, {"replaces": 1, "revision": 1, "private": True}])
def test_a_retry_stores_nothing_and_answers_the_same_whatever_came_between(table, store, more):
    def send():
        response = table.write("picture", data=picture(image("JPEG")), headers={"Idempotency-Key": "once"}, **more)
        return response.status_code, response.json

    table.note("A diary", "SU", private=True)
    table.write("picture", data=picture(image()))
    status, remark = send()
    assert table.ask("DELETE", f"/commentary/{remark['number']}", "NO").status_code == 200
    table.order("resign")
    kept = store.commentary(table.id)
    assert (send(), store.commentary(table.id)) == ((status, remark), kept)


@one_store
@pytest.mark.parametrize(("kind", "data"), [("title", {}), ("paragraph", {"id": "opening"})])
def test_a_first_save_from_a_stale_tab_is_refused_with_what_it_would_supersede(table, kind, data):
    def save(text, who="NO", **more):
        return table.write(kind, who, data={**data, "text": text}, revision=0, **more)

    assert [save("Theirs", "SU").status_code, save("Hidden", private=True).status_code] == [201, 201]
    first, retried = (save("First", headers={"Idempotency-Key": "once"}) for _ in range(2))
    stale = save("Second")
    assert (first.status_code, retried.json) == (201, first.json)
    assert (stale.status_code, stale.json["code"], stale.json["remark"]) == (409, "stale", first.json)
    assert [text for _, text in table.texts()] == ["Theirs", "Hidden", "First"]


@one_store
def test_a_withdrawal_from_a_stale_tab_is_refused_with_the_newer_words(table):
    table.note("First", revision=0)
    newer = table.note("Newer", replaces=1, revision=1)
    stale = table.ask("DELETE", "/commentary/1?revision=1", "NO")
    assert (stale.status_code, stale.json["remark"], table.texts()) == (409, newer, [(1, "Newer")])
    assert table.ask("DELETE", "/commentary/1?revision=2", "NO").json == {"withdrawn": 1}
    again = table.ask("DELETE", "/commentary/1?revision=2", "NO")
    assert (again.status_code, again.json["remark"]) == (409, None)
