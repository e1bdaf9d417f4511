"""Reports in the service: their jobs, and the boards that those are looked up on."""

import threading
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.service.conftest import Table
from tests.workers.queue.club import Club, bearer, eventually
from workers.commands.handler import InlineDispatcher
from workers.jobs import reading
from workers.jobs.background import MOST_KEPT, MOST_OPEN, Job, make_room
from workers.jobs.background.memory import MemoryBoard
from workers.jobs.background.redis import CONTENT, JOB, LEASE, LONGEST_SILENCE, RedisBoard
from workers.jobs.queue import TooManyJobs

BRIEF = {"format": "markdown", "depth": "summary", "sections": ["disputes"]}


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store


@pytest.fixture
def table(store):
    table = Table(create_app(store, InlineDispatcher(store)).test_client(), public=True)
    for seat in ("NO", "SU"):
        table.tokens[seat] = table.post("/join", seat).json["token"]
    return table


@pytest.fixture
def club(redis_url, tmp_path):
    with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
        yield club


def finished(get):
    return eventually(lambda: (job := get().json)["status"] in ("done", "failed") and job)


def report(table, who="NO", **options):
    path = f"/reports/{table.post('/reports', who, json=BRIEF | options).json['id']}"
    return path, finished(lambda: table.get(path, who))


def markdown(response):
    bundle = ZipFile(BytesIO(response.data))
    return b"".join(bundle.read(name) for name in bundle.namelist() if name.endswith(".md")).decode()


def job(number, **fields):
    return Job(id=str(number), kind="report", game_id="g", asker=str(number), **{"client": str(number), **fields})


def ask(club, game, **options):
    url = f"/api/v1/games/{game.id}/reports"
    return club.app.test_client().post(url, json=BRIEF | options, headers=bearer(game.tokens["NO"]))


def test_a_job_gives_its_asker_alone_what_the_export_gives(table):
    path, done = report(table)
    assert (done["status"], done["percent"]) == ("done", 100)
    assert table.get(f"{path}/file").data == table.get("/export", query_string=BRIEF).data
    others = {table.get(path + end, who).status_code for end in ("", "/file") for who in ("SU", "spectator", None)}
    assert others == {404}


@pytest.mark.parametrize("who", ["SU", "spectator", None])
def test_another_seats_point_of_view_is_refused(table, who):
    assert table.get("/export?format=pdf&seat=NO", who).status_code == 403
    assert table.get("/paragraphs?seat=NO", who).status_code == 403
    assert table.post("/reports", who, json=BRIEF | {"seat": "NO"}).status_code == 403


def test_a_private_note_appears_only_when_its_seat_asks_for_its_own_point_of_view(table):
    note = {"kind": "introduction", "data": {"text": "Feint at dawn"}, "private": True}
    assert table.post("/commentary", json=note).status_code == 201
    assert "Feint" in markdown(table.get(f"{report(table, seat='NO')[0]}/file"))
    assert "Feint" not in markdown(table.get(f"{report(table)[0]}/file"))
    assert "Feint" not in markdown(table.get("/export", "SU", query_string=BRIEF | {"seat": "SU"}))


def test_a_hidden_paragraph_is_still_listed_so_that_it_can_be_restored(table):
    first = table.get("/paragraphs").json["paragraphs"][0]
    table.post("/commentary", json={"kind": "paragraph", "data": {"id": first["id"], "text": ""}})
    assert table.get("/paragraphs").json["paragraphs"][0] == first | {"replacement": ""}


@pytest.mark.parametrize("options", [{"format": "archive"}, {"post_length": 900}, {"sections": ["maps"]}, {"depth": 1}])
def test_a_wrong_request_starts_no_job(table, options):
    assert table.post("/reports", json=BRIEF | options).status_code == 422


def test_a_failed_job_says_why(table):
    path, failed = report(table, first_turn="never")
    assert (failed["status"], "never" in failed["detail"]) == ("failed", True)
    assert table.get(f"{path}/file").status_code == 409


def test_a_fault_in_a_writer_fails_the_job_without_quoting_it(table, monkeypatch, caplog):
    monkeypatch.setattr(reading, "export", lambda *_: {}["pri" + "vate words"])
    _, failed = report(table)
    assert "server failed" in failed["detail"]
    assert "KeyError" in caplog.text
    assert "private words" not in caplog.text + failed["detail"]


def test_progress_is_visible_and_a_third_job_must_wait(table, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(reading, "export", lambda *arguments: (arguments[-1](37), release.wait(60)))
    first, second, third = (table.post("/reports", json=BRIEF) for _ in range(3))
    assert [first.status_code, second.status_code, third.status_code] == [202, 202, 429]
    eventually(lambda: table.get(f"/reports/{first.json['id']}").json["percent"] == 37)
    release.set()
    finished(lambda: table.get(f"/reports/{second.json['id']}"))


def test_a_server_takes_only_so_many_jobs_and_drops_the_oldest_result():
    with pytest.raises(TooManyJobs):
        make_room(job("new"), [job(number) for number in range(MOST_OPEN)])
    kept = [job(0), *(job(number, status="done") for number in range(1, MOST_KEPT))]
    assert make_room(job("new"), kept) == [kept[1]]
    assert make_room(job("new"), kept[1:]) == []


def test_one_address_can_neither_take_all_the_jobs_nor_push_out_another_s_result():
    busy = [job(number, client="greedy") for number in range(4)]
    with pytest.raises(TooManyJobs, match="You have 4"):
        make_room(job("new", client="greedy"), busy)
    assert make_room(job("new"), busy) == []
    kept = [job(number, status="done", client="greedy" if number else "other") for number in range(MOST_KEPT)]
    assert make_room(job("new", client="greedy"), kept) == [kept[1]]


def test_a_result_in_memory_expires():
    jobs = MemoryBoard(kept_for=0)
    jobs.note(job(1))
    assert jobs.job("1") == job(1)
    jobs.note(replace(job(1), status="done"), b"report")
    assert (jobs.job("1"), jobs.content("1")) == (None, None)


def test_on_redis_a_job_needs_no_worker_and_any_web_process_serves_it_until_it_expires(club):
    game = club.new_game()
    asked = ask(club, game)
    club.app = create_app(club.store, club.dispatcher)
    done = finished(lambda: club.get(asked.location, game.tokens["NO"]))
    assert "# " in markdown(club.get(done["url"], game.tokens["NO"]))
    assert all(club.store.connection.ttl(key + done["id"]) > 0 for key in (JOB, CONTENT))


def test_on_redis_the_job_of_a_dead_server_fails_when_its_lease_ends(club):
    board, redis = RedisBoard(club.store.connection), club.store.connection
    board.admit(job(1))
    assert 0 < redis.ttl(LEASE + "1") <= LONGEST_SILENCE
    redis.delete(LEASE + "1")
    assert "has stopped" in board.job("1").detail
    board.beat("1")
    assert board.job("1").open
