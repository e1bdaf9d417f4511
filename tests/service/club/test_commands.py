"""``staffride games`` and ``staffride delete``."""

import csv
import json

import pytest
from click.testing import CliRunner

from service.cli import main
from workers.commands.handler import handle
from workers.commands.messages import Create

on_one_store = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


@pytest.fixture
def run(request, tmp_path):
    on_redis = request.node.callspec.params["connect"] == "redis"
    url = request.getfixturevalue("redis_url") if on_redis else f"sqlite:///{tmp_path}/games.sqlite3"
    return lambda *arguments: CliRunner().invoke(main, arguments, env={"STAFFRIDE_STORE": url}, catch_exceptions=False)


def played_by(new_table, north, south="Bo", **terms):
    table = new_table(**terms)
    for seat, name in (("NO", north), ("SU", south)):
        table.tokens[seat] = table.post("/join", seat, json={"name": name}).json["token"]
    return table


def test_private_games_are_listed_narrowed_by_player_and_deleted(run, new_table):
    def ids(*options):
        return [row["id"] for row in json.loads(run("games", "--json", *options).stdout)["games"]]

    one, other = played_by(new_table, "Zoë Ann Lee", title="Ours"), played_by(new_table, "Annette")
    one.post("/commentary", json={"kind": "note", "at": 1, "data": {"text": "Hm"}, "private": True})
    assert ids() == ids("--player", "bo") == [other.id, one.id]
    assert ids("--player", "ann") == ids("--player", "ZOE\u0308") == [one.id]
    assert ids("--player", "Cy") == []

    asked = run("delete", one.id)
    assert (asked.exit_code, f"(Ours), with its {one.position} events and 1 note" in asked.stderr) == (2, True)
    assert ids() == [other.id, one.id]
    assert run("delete", one.id, "--yes").exit_code == 0
    assert (ids(), one.get().status_code, one.order(expected=1).status_code) == ([other.id], 404, 404)
    assert run("delete", one.id, "--yes").exit_code == 2


@on_one_store
@pytest.mark.parametrize("options", [["--side", "NO"], ["--json", "--csv"], ["--player", " "]])
def test_what_is_no_filter_is_refused(run, store, options):
    refused = run("games", *options)
    assert (refused.exit_code, refused.stdout) == (2, "")


@on_one_store
def test_a_spreadsheet_reads_names_as_text(run, new_table):
    played_by(new_table, '=HYPERLINK("x")', "Zoë;@SUM(1)", title="1950")
    played_by(new_table, "김일성", title='-2+3, "quoted"')
    printed = run("games", "--csv").stdout_bytes
    assert printed.startswith(b"\xef\xbb\xbfid,title,")
    rows = csv.DictReader(printed.decode("utf-8-sig").splitlines())
    assert [(row["title"], row["players"], row["days_waiting"]) for row in rows] == [
        ('\'-2+3, "quoted"', "김일성 (NO), Bo (SU)", "0"),
        ("'1950", "'=HYPERLINK(\"x\") (NO), Zoë;'@SUM(1) (SU)", "0"),
    ]


@on_one_store
def test_the_table_lines_up_wide_names_and_gives_a_terminal_no_orders(run, store):
    for game, title in (("a", "Zoe\u0308"), ("b", "인천"), ("c", "\x1b[2J")):
        handle(store, Create(game, game="korean-war", token_hashes={}, title=title))
    assert [line[: line.index("game")] for line in run("games").stdout.splitlines()[1:]] == [
        "c   \\x1b[2J  ",
        "b   인천     ",
        "a   Zoe\u0308      ",
    ]
