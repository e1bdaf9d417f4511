"""Renaming and deleting a game: who may, and what becomes of it and of other games."""

import pytest

from replay.export.formats import export
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.log.titles import title_of
from replay.projection.stored_game import StoredGame, UnknownGame, stored_archive
from workers.backup import copy as backup
from workers.commands.importing import import_archive

GAMES = "/api/v1/games"
on_one_store = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


def proof(token, other=None):
    shown = {"Authorization": token and f"Bearer {token}", "X-Staffride-Other-Seat": other}
    return {name: value for name, value in shown.items() if value}


def statuses(client, game, *tokens):
    """What comes of renaming the game, and then of deleting it."""
    url, headers = f"{GAMES}/{game}", proof(*tokens)
    return client.patch(url, json={"title": "Mine"}, headers=headers).status_code, client.delete(
        url, headers=headers
    ).status_code


def upload(client, store, table):
    return client.post("/api/v1/imports?public=true", data=write_archive(stored_archive(store, table.id))).json


def test_an_upload_is_deleted_only_by_its_own_uploader_and_its_copy_and_fork_stay(client, store, table):
    mine, theirs = upload(client, store, table), upload(client, store, table)
    url, own = f"{GAMES}/{mine['id']}", proof(mine["annotator"])
    client.post(f"{url}/commentary", json={"kind": "note", "at": 1, "data": {"text": "A fine start"}}, headers=own)
    copy, fork = client.post(f"{url}/copies").json, client.post(f"{url}/forks").json
    for stranger in (None, theirs["annotator"], copy["token"], table.tokens["NO"]):
        assert statuses(client, mine["id"], stranger) == (401, 401)
    published = client.post(f"{url}/publication", json={"depth": "summary"}, headers=own).json
    assert client.get(published["link"]).status_code == 200

    assert statuses(client, mine["id"], mine["annotator"]) == (200, 200)
    for gone in (url, f"{url}/replay", f"{url}/thumbnail", f"{url}/commentary", published["link"]):
        assert client.get(gone, headers=own).status_code == 404
    assert [row["id"] for row in client.get(GAMES).json["games"]] == [theirs["id"]]
    assert "A fine start" in client.get(f"{GAMES}/{copy['id']}/replay").text
    assert client.get(f"{GAMES}/{fork['id']}/orders", headers=proof(fork["seats"]["NO"])).json["orders"]
    assert statuses(client, copy["id"], copy["token"]) == (200, 200)


@on_one_store
def test_no_player_deletes_a_game_and_nobody_an_example(client, store, table):
    assert statuses(client, table.id, table.tokens["NO"]) == (403, 403)
    assert statuses(client, table.id, table.tokens["NO"], table.tokens["SU"]) == (403, 403)
    example = import_archive(store, Archive.of(store.entries(table.id)))
    again = client.post("/api/v1/imports", data=client.get(f"{GAMES}/{example}/export").data).json
    for token in (None, again["annotator"]):
        assert statuses(client, example, token) == (401, 401)
    resumed = client.post(f"{GAMES}/{example}/resume").json
    assert statuses(client, resumed["id"], *resumed["seats"].values()) == (403, 403)


@on_one_store
def test_a_sandbox_belongs_to_whoever_holds_every_seat(client, table):
    fork = table.post("/forks").json
    north, south = fork["seats"]["NO"], fork["seats"]["SU"]
    for tokens in ([north], [north, north], [fork["spectator"]], [north, fork["spectator"]]):
        assert statuses(client, fork["id"], *tokens) == (403, 403)
    friend = client.post(f"{GAMES}/{fork['id']}/join", headers=proof(south)).json["token"]
    assert statuses(client, fork["id"], north, south) == (401, 401)
    assert statuses(client, fork["id"], north, friend) == (200, 200)
    against_bot = table.post("/forks", json={"bots": {"SU": "random"}}).json
    assert statuses(client, against_bot["id"], against_bot["seats"]["NO"]) == (200, 200)
    assert table.get().status_code == 200


def test_a_new_title_outlasts_play_and_changes_no_event(client, store, table):
    fork = table.post("/forks").json
    url, own, log = f"{GAMES}/{fork['id']}", proof(*fork["seats"].values()), store.entries(fork["id"])
    assert client.get(f"{url}/replay", headers=own).json["title"] == "What if: Corée 1950"
    assert client.patch(url, json={"title": " "}, headers=own).status_code == 422
    client.patch(url, json={"title": "<b>Hold</b> the Han"}, headers=own)
    assert (client.get(f"{url}/replay", headers=own).json["title"], store.entries(fork["id"])) == (
        "<b>Hold</b> the Han",
        log,
    )
    north = proof(fork["seats"]["NO"])
    order = {"order": table.opening, "expected": fork["position"]}
    assert client.post(f"{url}/commands", json=order, headers=north).status_code == 200
    row = client.get(f"{url}/seat", headers=north).json
    assert (row["title"], row["kind"], row["forked_at"]) == ("<b>Hold</b> the Han", "sandbox", table.position)


@on_one_store
def test_a_new_title_is_in_all_that_is_made_of_the_game(client, store, table):
    mine, title = upload(client, store, table), "Hold the Han"
    url = f"{GAMES}/{mine['id']}"
    client.patch(url, json={"title": title}, headers=proof(mine["annotator"]))
    archive = stored_archive(store, mine["id"], seats=())
    draft, record, page = (export(archive, format) for format in ("draft", "record", "replay"))
    assert (draft.filename, f"# {title}\n".encode() in draft.content) == ("hold-the-han-draft.md", True)
    assert f"Title: {title}\n".encode() in record.content
    assert f'"title":"{title}"'.encode() in page.content
    assert [client.get(url + path).json["title"] for path in ("", "/dossier?at=2")] == [title, title]
    made = [client.post(url + path).json["id"] for path in ("/copies", "/forks")]
    assert [title_of(store, store.head(game)) for game in made] == [title, f"What if: {title}"]


def test_nothing_that_was_cached_of_a_deleted_game_is_shown_for_the_next_with_its_id(client, connect, new_table):
    elsewhere, seen = connect(), []
    for game, scenario in (("coree1950", 1), ("korean-war", None)):
        log = elsewhere.entries(new_table(game=game, scenario=scenario).id)
        import_archive(elsewhere, Archive("same", log[:2]))
        state, replay = (client.get(f"{GAMES}/same{path}").json for path in ("", "/replay"))
        seen.append((state["game"], replay["seats"]))
        elsewhere.delete("same")
    assert seen == [("coree1950", ["NO", "SU"]), ("korean-war", ["NK", "UN"])]


@on_one_store
@pytest.mark.parametrize("reading", ["head", "receipts"])
def test_a_game_that_is_deleted_during_a_backup_is_left_out_of_it(store, new_table, monkeypatch, reading):
    kept, doomed = new_table(), new_table()
    read = getattr(store, reading)
    monkeypatch.setattr(
        store, reading, lambda game: (store.delete(doomed.id) if game == doomed.id else None) or read(game)
    )
    assert [game.listing.id for game in backup.saved_games(store)] == [kept.id]


@on_one_store
def test_a_reader_who_is_overtaken_by_a_deletion_is_told_that_the_game_is_gone(store, table):
    game = StoredGame.open(store, table.id)
    store.delete(table.id)
    for read in (game.match, game.archive):
        with pytest.raises(UnknownGame):
            read()
