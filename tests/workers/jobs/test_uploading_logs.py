"""Uploads of a VASSAL module and its logs."""

import json
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from zipfile import ZipFile

import pytest

from examples.vassal import write_example
from service.app import create_app
from tests.workers.queue.club import Club, bearer, eventually
from workers.jobs import background

API = "/api/v1"
on_sqlite = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return write_example(tmp_path_factory.mktemp("vassal"), logs=4, steps=1, pieces=10)


@pytest.fixture
def files(example):
    """The module, and two logs that follow one another."""
    return [example.module, *example.logs[:2]]


def form(paths, **choices):
    sent = {"files": [(BytesIO(path.read_bytes()), path.name) for path in paths]}
    return sent | ({"choices": json.dumps(choices)} if choices else {})


def zipped(paths):
    with ZipFile(content := BytesIO(), "w") as file:
        for path in paths:
            file.write(path, f"our game/{path.name}")
    return content.getvalue()


def logs_in(plan):
    return [log["file"] for log in plan["logs"]]


def games(store):
    return [listing.id for listing in store.games(9, unlisted=True).listings]


class Upload:
    def __init__(self, client, query="", **options):
        response = client.post(f"{API}/uploads{query}", **options)
        assert response.status_code == 202, response.text
        self.client, self.url = client, response.location
        self.headers = options.get("headers") or bearer(response.json["annotator"])

    def settled(self):
        def ask():
            job = self.client.get(self.url, headers=self.headers).json
            return job["status"] not in ("queued", "working") and job

        return eventually(ask)

    def answer(self, **body):
        assert self.client.post(self.url, json=body, headers=self.headers).status_code == 202
        return self.settled()


@pytest.mark.parametrize("pack", [form, zipped])
def test_files_in_any_order_become_an_unlisted_game_in_one_request(client, files, pack):
    response = client.post(f"{API}/imports", data=pack(files[::-1]))
    assert response.status_code == 201, response.text
    assert logs_in(response.json["plan"]) == [path.name for path in files[1:]]
    assert client.get(response.location).json["position"] == response.json["position"]
    assert client.get(f"{API}/games").json["games"] == []


@on_sqlite
@pytest.mark.parametrize("reveal", [False, True])
def test_hidden_cards_are_stored_only_on_request_and_passwords_never(client, example, reveal):
    response = client.post(f"{API}/imports?reveal={reveal}", data=form([example.module, *example.logs]))
    assert response.status_code == 201
    archive = client.get(f"{response.location}/export").text
    assert {card in archive for card in example.secret_cards} == {reveal}
    assert "SECRET-" not in archive + response.text


@on_sqlite
def test_one_request_takes_choices_and_a_retry_of_it_makes_no_second_game(client, store, files):
    def send(title):
        headers = {"Idempotency-Key": "0123456789abcdef" * 2}
        return client.post(f"{API}/imports?public=true", data=form(files, title=title), headers=headers)

    first, again = send("Ours").json, send("Ours").json
    assert [(row["id"], row["title"]) for row in client.get(f"{API}/games").json["games"]] == [(first["id"], "Ours")]
    assert client.get(f"{API}/games/{again['id']}/seat", headers=bearer(again["annotator"])).json["author"]
    assert send("Theirs").json["code"] == "key-reused"


@on_sqlite
def test_a_plan_is_changed_and_only_then_stored(client, store, files):
    upload = Upload(client, data=form(files))
    plan = upload.settled()["plan"]
    kept, merged = (player["name"] for player in plan["players"][:2])
    wrong = upload.answer(choices={"order": ["nothing.vlog"]}, store=True)
    assert (wrong["status"], "nothing.vlog" in wrong["detail"]) == ("planned", True)
    choices = {"order": logs_in(plan)[::-1], "names": {merged: kept}, "sides": {kept: "Blue"}}
    changed = upload.answer(choices=choices)
    assert (logs_in(changed["plan"]), changed["detail"]) == (choices["order"], None)
    assert {"name": kept, "side": "Blue", "aliases": [merged]} in changed["plan"]["players"]
    assert games(store) == []
    game = upload.answer(store=True, public=True)["game"]
    assert game["plan"]["players"] == changed["plan"]["players"]
    assert [row["id"] for row in client.get(f"{API}/games").json["games"]] == [game["id"]]
    assert client.post(upload.url, json={"store": True}, headers=upload.headers).status_code == 409


@on_sqlite
def test_only_its_sender_sees_a_plan_and_one_that_is_given_up_or_left_stores_nothing(client, store, files, monkeypatch):
    upload = Upload(client, data=form(files[1:]))
    upload.settled()
    for headers, status in (({}, 401), (bearer("another"), 404)):
        statuses = {
            client.open(upload.url, method=way, headers=headers).status_code for way in ("GET", "POST", "DELETE")
        }
        assert statuses == {status}
    assert client.delete(upload.url, headers=upload.headers).json["status"] == "failed"
    monkeypatch.setattr(background, "KEPT_FOR", 0)
    left = Upload(client, data=form(files[1:]))
    assert "Send the files again" in eventually(lambda: left.settled()["detail"])
    assert games(store) == []


@pytest.mark.parametrize("connect", ["redis"], indirect=True)
def test_on_redis_any_web_process_answers_a_plan_and_no_file_goes_there(store, redis_url, tmp_path, files):
    with Club(store, redis_url, tmp_path) as club:
        upload = Upload(club.app.test_client(), data=form(files))
        upload.client = create_app(store, club.dispatcher).test_client()
        assert upload.settled()["status"] == "planned"
        strings = [store.connection.get(key) for key in store.connection.scan_iter(_type="string")]
        assert 0 < sum(map(len, strings)) < 5000
        assert b"SECRET-" not in b"".join(strings)
        assert [upload.answer(store=True)["game"]["id"]] == games(store)


@on_sqlite
def test_only_the_uploader_adds_the_next_log_and_only_once(client, store, table, files):
    made = client.post(f"{API}/imports", data=form(files[:2])).json
    url, own = f"{API}/games/{made['id']}/logs", bearer(made["annotator"])
    for headers in ({}, bearer(table.tokens["NO"])):
        assert client.post(url, data=form(files[2:]), headers=headers).status_code == 401
        assert client.post(f"{API}/uploads?into={made['id']}", data=b"x", headers=headers).status_code == 401
    assert table.post("/logs", data=form(files[2:])).status_code == 403
    assert "Only VASSAL logs" in client.post(url, data=b"Game: coree1950", headers=own).json["detail"]
    added, again = (client.post(url, data=form(files[2:]), headers=own).json for _ in range(2))
    assert made["position"] < added["position"] == again["position"] == store.head(made["id"]).position
    assert again["plan"]["added"] == 0


@on_sqlite
def test_a_bundle_needs_no_plan_and_comes_back_the_same(client, files):
    bundle = client.get(client.post(f"{API}/imports", data=form(files)).location + "/export?format=bundle").data
    game = Upload(client, data=bundle).settled()["game"]
    back = client.get(f"{API}/games/{game['id']}/export?format=bundle").data
    sent, got = (ZipFile(BytesIO(content)).namelist() for content in (bundle, back))
    assert len(sent) > 2
    assert sorted(sent) == sorted(got)


@on_sqlite
def test_a_bad_upload_says_why_and_stores_nothing(client, store, files):
    cut = {"files": [*form(files[:2])["files"], (BytesIO(files[2].read_bytes()[:300]), "turn 2.vlog")]}
    half = {"data": b'--x\r\nContent-Disposition: form-data; name="files"; filename="a"\r\n\r\nPK'}
    for options, words in [
        ({"data": cut}, "turn 2.vlog is cut short"),
        ({"data": form(files, colour="red")}, "colour"),
        ({"data": form(files) | {"reveal": "true"}}, "no other field"),
        (half | {"content_type": "multipart/form-data; boundary=x"}, "cut short"),
    ]:
        response = client.post(f"{API}/imports", **options)
        assert (response.status_code, words in response.json["detail"]) == (422, True), response.text
    assert Upload(client, data=b"Dear Sam,").settled()["detail"].startswith("Line 1")
    assert games(store) == []


def declare(server, path, length):
    """The answer to a request's headers alone."""
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=30)) as connection:
        connection.request("POST", API + path, headers={"Content-Length": str(length)})
        return connection.getresponse().status


@pytest.mark.slow
def test_a_real_server_refuses_by_declared_size_and_keeps_no_file_of_an_upload(
    own_server, files, tmp_path, monkeypatch
):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with ZipFile(content := BytesIO(zipped(files)), "a") as file:
        file.writestr("rules.pdf", bytes(33 * 2**20))
    with own_server() as server:
        assert [declare(server, "/imports", 500_000_001), declare(server, "/games", 33 * 2**20)] == [413, 413]
        with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=120)) as connection:
            connection.request("POST", f"{API}/imports", content.getvalue())
            made = json.load(connection.getresponse())
        assert logs_in(made["plan"]) == [path.name for path in files[1:]]
        server.process.kill()
    written = b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
    assert (list(temporary.iterdir()), b"SECRET-" in written) == ([], False)
