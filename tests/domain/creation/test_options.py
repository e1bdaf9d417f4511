"""Options, from each place where a game is created."""

import json

import pytest
from click.testing import CliRunner

from replay.export.record import write_record
from service.cli import main
from workers.importers.record import transcribe
from workers.soak import Trial, run_trial


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def create(client, **wanted):
    return client.post("/api/v1/games", json={"game": "patrol", **wanted})


def test_the_api_pins_options_and_seats_by_them(client):
    made = create(client, options={"rival": True, "map": False, "turns": 7, "pace": "fast"}, public=True).json
    terms = client.get(f"/api/v1/games/{made['id']}/terms").json
    assert (list(made["seats"]), terms["seats"]) == (["A", "B"], ["A", "B"])
    assert {one["id"]: one["chosen"] for one in terms["options"]} == {"rival": "on", "turns": "7"}
    assert [one["chosen"] for one in terms["readings"]] == ["fast"]


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"options": {"compass": True}}, "It is laid on one."),
        ({"options": {"fog": "yes", "map": "on"}}, "Nobody could read it."),
        ({"options": {"turns": 0}}, "from 1 up to 200"),
        ({"options": {"rivals": True}}, "Did you mean rival?"),
        ({"options": {"pace": "fast"}, "readings": {"pace": "slow"}}, "already set"),
        ({"bots": {"B": "random"}}, "no seat 'B'"),
        ({"bots": {"A": "random"}}, "Leave a seat for a person"),
    ],
)
def test_what_cannot_be_had_is_refused_with_the_reason(client, wanted, reason):
    answer = create(client, **wanted)
    assert (answer.status_code, reason in answer.json["detail"]) == (422, True), answer.json


def test_a_record_names_options_and_readings_together_and_writes_them_back():
    text = "Game: patrol\nOptions: COMPASS, Pace=Fast\nOptions: map=yes; motto=On\\u002c on = \\#1\n[play]\n"
    archive = transcribe(text.encode()).archive
    created = archive.entries[0].data
    assert created["options"] == {"map": "on", "compass": "on", "motto": "On, on = #1"}
    assert created["readings"] == {"pace": "fast"}
    assert transcribe(write_record(archive).encode()).archive.entries == archive.entries


@pytest.mark.parametrize(
    ("lines", "line", "reason"),
    [
        ("Options: compass", 2, "It is laid on one."),
        ("Options: turns", 2, "needs a value"),
        ("B: Bea", 2, "the seats are A"),
        ("[play]\nB report 2", 3, "a seat (A)"),
    ],
)
def test_a_record_is_refused_by_line(lines, line, reason):
    error = transcribe(f"Game: patrol\n{lines}\n".encode()).error
    assert (error.line, reason in error.message) == (line, True), error


def test_selfplay_takes_options_and_says_that_it_invents():
    result = run("selfplay", "patrol", "--seed", "1", "--option", "rival", "--option", "turns=6", "-o", "-")
    created = json.loads(result.stdout.splitlines()[1])["data"]
    assert (created["options"], list(created["bots"])) == ({"rival": "on", "turns": "6"}, ["A", "B"])
    assert "invent plausible facts" in created["title"]
    assert "invent plausible facts" in result.stderr


def test_the_options_are_listed_by_group():
    listing = run("options", "patrol").stdout
    assert listing.index("Favours B") < listing.index("fog (rule 7)") < listing.index("Favours A")
    assert "Excludes map: Nobody could read it." in listing
    assert json.loads(run("options", "patrol", "--json").stdout)[4]["default"] == "4"


def test_each_pair_of_options_is_played_or_refused():
    result = run("soak", "patrol", "--pairs", "--thorough")
    assert result.exit_code == 0, result.stdout
    assert "rival, compass, map: played." in result.stdout
    assert "map, fog: refused. The option 'fog' excludes 'map'" in result.stdout
    assert "2 of 15 pairs were refused with a reason.\n13 of 13 games passed" in result.stdout
    assert run("soak", "patrol", "--pairs", "--sample", "2").stdout.count(": played.") in (1, 2)


def test_a_pair_whose_set_up_fails_is_a_fault_and_not_a_refusal():
    finding = run_trial(Trial("patrol", "1", "random", 1, options={"motto": "Retreat"}))
    assert (finding.refusal, "that motto" in finding.fault) == (None, True)
