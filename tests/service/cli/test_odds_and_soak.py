import json
import shlex

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.support.paths import EXAMPLES, ROOT
from workers.soak import Finding, Trial, run_trial, unseen

EXAMPLE = str(EXAMPLES / "rulebook-example.txt")


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_odds_give_the_examples_first_attack_before_it_is_made():
    odds = json.loads(run("odds", EXAMPLE, "attack 59 54", "--at", "8", "--json").stdout)["odds"]
    assert (odds["values"]["column"], odds["chances"]) == (12, {"EN": 1, "RE": 2, "DE": 3})
    assert "+1 armour (8.1 C)" in run("odds", EXAMPLE, "attack", "59", "54", "--at", "8").stdout


def test_an_illegal_attack_has_no_odds_and_names_its_rule():
    result = run("odds", EXAMPLE, "attack 59 57", "--at", "8")
    assert (result.exit_code, "(Rule 8.)" in result.stderr) == (1, True)


@pytest.mark.slow
def test_soak_plays_checks_and_keeps_its_games(tmp_path):
    result = run("soak", "coree1950", "--scenario", "3", "--random", "1", "--best", "1", "--keep", str(tmp_path))
    assert (result.exit_code, "2 of 2 games passed" in result.stdout) == (0, True)
    assert "order 'chromite'" in result.stdout
    assert sorted(file.name for file in tmp_path.iterdir()) == ["3-general-1.jsonl", "3-random-1.jsonl"]


def test_a_crash_in_the_rules_is_a_finding(monkeypatch):
    monkeypatch.setattr("domain.games.coree1950.rules.combat.resolution.assess", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run_trial(Trial("coree1950", "1", "random", 1)).fault


def test_what_no_game_met_is_listed():
    missed = unseen("coree1950", [Finding(None, None, frozenset({"move"}), frozenset({"moved"}))])
    assert {"order 'attack'", "event 'fought'"} <= set(missed)
    assert not {"order 'move'", "event 'moved'"} & set(missed)


@pytest.mark.slow
def test_the_readmes_commands_run(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    lines = [line for line in (ROOT / "README.md").read_text().splitlines() if line.startswith(".venv/bin/staffride ")]
    lines.remove(".venv/bin/staffride open FOLDER")  # It needs the reader's own files, and serves until stopped.
    assert len(lines) >= 4
    assert [run(*shlex.split(line, comments=True)[1:]).exit_code for line in lines] == [0] * len(lines)


def test_odds_list_the_chances_that_a_games_own_words_leave_out(tmp_path):
    record = tmp_path / "record.txt"
    record.write_text("Game: ocs-korea\n[play]\n")
    assert "No effect 30/36" in run("odds", str(record), "end").stdout
