"""Generated requests, records and archives. Any may be refused; none may be a 500 or a traceback."""

import json
import os
import re
from contextlib import closing
from importlib.resources import files

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from replay.export.record import write_record
from replay.log.archive_file import write_archive
from replay.log.entry import GENESIS, digest
from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from service.cli import main
from workers.commands.handler import InlineDispatcher
from workers.importers.record import transcribe

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("STAFFRIDE_FUZZ_EXAMPLES", "40"))
seeded = settings(
    max_examples=EXAMPLES, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

RECORD = files("examples").joinpath("rulebook-example.txt").read_text(encoding="utf-8")
ARCHIVE = write_archive(transcribe(RECORD.encode()).archive)
COMMANDS = [
    "audit -",
    "audit - --json",
    "verify -",
    "state -",
    "state - --at 3 --json",
    "export - --format record -o -",
]

ODDS = "/odds?order=attack+59+54&at=8"

ODD = ["", "\0", "\ud800", "²", "-1", "9" * 5000, "{", "}", "\\", "\n", "[play]", "coree1950", "NO", "SU", "spectator"]
words = st.sampled_from(ODD) | st.sampled_from(sorted(set(RECORD.split()))) | st.text(max_size=8)
scalars = st.sampled_from([None, True, 0, 1, -1, 1.5, 2**31, 2**64, float("nan")]) | st.integers(-2, 99) | words
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3), max_leaves=4
)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with closing(SqliteStore(tmp_path_factory.mktemp("fuzz") / "games.sqlite3")) as store:
        app = create_app(store, InlineDispatcher(store))
        app.testing = True  # A bug is raised with its traceback, instead of being answered.
        yield app.test_client()


def spoil(draw, value):
    """Replace, drop or add one part of a JSON value, at any depth."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 9:
        return draw(values)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    match draw(st.integers(0, 9)):
        case 9:
            del value[key]
        case 8 if isinstance(value, dict):
            value[draw(words)] = draw(values)
        case _:
            value[key] = spoil(draw, value[key])
    return value


@st.composite
def records(draw):
    lines = [line.split(" ") for line in RECORD.splitlines() if line]
    for _ in range(draw(st.integers(1, 3))):
        line = draw(st.sampled_from(lines))
        at = draw(st.integers(0, len(line)))
        line[at : at + draw(st.integers(0, 2))] = draw(st.lists(words, max_size=2))
    encoding = draw(st.sampled_from(["utf-8", "utf-16"]))
    return "\n".join(map(" ".join, lines)).encode(encoding, "surrogatepass")


@st.composite
def archives(draw):
    """Anyone can compute hashes, so the chain is mended, and the damage reaches the code behind it."""
    lines = [json.loads(line) for line in ARCHIVE.splitlines()]
    at = draw(st.integers(0, len(lines) - 1) | st.just(1))
    part = draw(st.sampled_from(["data", "ruling", None]))
    if part in lines[at]:
        lines[at][part] = spoil(draw, lines[at][part])
    else:
        lines[at] = spoil(draw, lines[at])
    return rechained(lines)


def rechained(lines):
    head = GENESIS
    for line in lines:
        if isinstance(line, dict) and "hash" in line:
            try:
                head = line["hash"] = digest(head, line)
            except ValueError:  # NaN and half a surrogate pair have no canonical form.
                break
    return "\n".join(map(json.dumps, lines)).encode()


@st.composite
def torn_files(draw):
    raw = draw(st.sampled_from([RECORD.encode(), ARCHIVE]))
    at = draw(st.integers(0, len(raw)))
    return raw[:at] + draw(st.binary(max_size=4)) + raw[at + draw(st.sampled_from([0, 1, 50, len(raw)])) :]


def assert_answered(response):
    assert response.status_code < 500
    assert response.status_code < 400 or response.json["detail"]


@pytest.mark.parametrize("kind", [records, archives, torn_files])
@seeded
@given(data=st.data())
def test_an_upload_is_refused_or_can_be_read_in_every_way(client, kind, data):
    response = client.post("/api/v1/imports?public=true", data=data.draw(kind()))
    assert response.status_code in (201, 422)
    if response.status_code == 201:
        for path in ("", "?at=1", "/orders", "/events", "/replay", "/export", "/export?format=record"):
            assert client.get(response.location + path).status_code == 200
        assert_answered(client.get(response.location + ODDS))
        assert client.get("/api/v1/games?limit=1").status_code == 200


@pytest.mark.parametrize("kind", [records, archives, torn_files])
@seeded
@given(data=st.data(), command=st.sampled_from(COMMANDS))
def test_a_command_ends_with_a_status_whatever_its_file(kind, data, command):
    result = CliRunner().invoke(main, command, input=data.draw(kind()), catch_exceptions=False)
    assert result.exit_code in (0, 1, 2)
    assert result.output


def test_odds_from_a_spoilt_combat_table_are_refused(client):
    lines = [json.loads(line) for line in ARCHIVE.splitlines()]
    assert client.get(client.post("/api/v1/imports", data=rechained(lines)).location + ODDS).json["odds"]
    lines[1]["data"]["data"]["crt"] = "zz"
    assert client.post("/api/v1/imports", data=rechained(lines)).status_code == 422
    before_any_combat = lines[:9]
    response = client.get(client.post("/api/v1/imports", data=rechained(before_any_combat)).location + ODDS)
    assert (response.status_code, "Position 8" in response.json["detail"]) == (422, True)


@seeded
@given(data=st.data())
def test_no_new_game_is_a_server_error(client, data):
    body = {"game": "coree1950", "scenario": 1, "title": "", "dice": "server", "public": True, "readings": {}}
    body |= {"bots": {"SU": "random"}, "data": {"units.csv": "id\n"}, "data_version": 1}
    wanted = data.draw(st.sets(st.sampled_from(sorted(body)))) | {"game"}
    spoilt = spoil(data.draw, {name: body[name] for name in sorted(wanted)})
    assert_answered(client.post("/api/v1/games", data=json.dumps(spoilt)))


@seeded
@given(data=st.data(), order=st.lists(words, min_size=1, max_size=4).map(" ".join))
def test_no_request_to_a_game_is_a_server_error(client, data, order):
    made = client.post("/api/v1/games", json={"game": "coree1950", "dice": "declared"}).json
    game, headers = f"/api/v1/games/{made['id']}", {"Authorization": f"Bearer {made['seats']['NO']}"}
    names = st.sampled_from(["at", "after", "limit", "order", "format", "cursor"])
    query = data.draw(st.dictionaries(names, words.map(lambda word: word.encode(errors="surrogatepass")), max_size=2))
    for url in ("/api/v1/games", *(game + path for path in ("", "/orders", "/odds", "/events", "/replay", "/export"))):
        assert_answered(client.get(url, query_string=query, headers=headers))
    command = {"order": order, "expected": made["position"]}
    assert_answered(client.post(f"{game}/commands", data=json.dumps(command), headers=headers))
    bodies = {"/commands": command, "/token": {"holder": "spectator"}, "/join": {"name": "Kim", "entropy": "x"}}
    for path, body in bodies.items():
        assert_answered(client.post(game + path, data=json.dumps(spoil(data.draw, body)), headers=headers))


@pytest.mark.parametrize("game", ["ocs-korea", "korean-war", "red-beach-one", "pacific-storm"])
@settings(seeded, max_examples=max(1, EXAMPLES // 5))
@given(data=st.data())
def test_a_spoilt_table_side_record_is_refused_by_line_or_reads_back(game, data):
    text = re.sub(r"(?s)\{.*?\}", "", files("examples").joinpath(f"{game}.txt").read_text(encoding="utf-8"))
    lines = [line.split() for line in text.splitlines() if line.strip() and not line.startswith("#")][:30]
    line = data.draw(st.sampled_from(lines))
    at = data.draw(st.integers(0, len(line)))
    own = st.sampled_from(sorted({word for line in lines for word in line}))
    line[at : at + data.draw(st.integers(0, 2))] = data.draw(st.lists(own | words, max_size=2))
    transcript = transcribe("\n".join(map(" ".join, lines)).encode(errors="surrogatepass"))
    if transcript.error:
        assert transcript.error.line >= 1
    else:
        assert transcribe(write_record(transcript.archive).encode()).archive.entries == transcript.archive.entries
