import json

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.support.paths import EXAMPLES
from tests.support.whole_games import play_on
from workers.engine.new_game import set_up

EXAMPLE = EXAMPLES / "red-beach-one.txt"
EVERY_OPTION = dict.fromkeys(["consolidation", "amtracs-12", "resistance-550", "communications", "two-player"], "on")


def test_the_worked_example_audits_with_the_odds_worked_out_by_hand():
    run = CliRunner().invoke(main, ["audit", str(EXAMPLE), "--json"])
    assert run.exit_code == 0, run.output
    rulings = json.loads(run.output)["rulings"]
    fire = [one["values"] for one in rulings if one["kind"] == "fire"]
    assert [(one["side"], one["attack"], one["defence"]) for one in fire] == [
        ("JP", 3 * 2, 4 + 3 + 1),
        ("US", 4 + 3 * 2 + 1 * 2 + 4 + 4, 3),
        ("US", 4 + 3 * 2 + 2 * 2 + 4, 3),
        ("JP", 4 * 2, 4 + 1),
        ("US", (4 - 2) * 2 + 1 * 2, 5 + 1),
        ("JP", 4 + 1, (4 - 2) + 1),
        ("JP", 4, 4 + 3 + 1),
        ("US", 4 + 3 * 2 + 1 * 2 + 4, 4),
    ]
    checks = [one["rule"] for one in rulings if one["kind"] == "impulse"]
    assert checks == ["9.21", "9.21", "aid-segments-2.3", "aid-segments-2.3", "9.4"]
    assert rulings[-1]["values"] == {"forts_left": 1, "resistance": 120 - 20 - 20 - 5 - 20}


@pytest.mark.parametrize(("seed", "options"), [(5, {}), (1, EVERY_OPTION)])
@pytest.mark.slow
def test_bots_land_fight_and_reach_the_victory_check(seed, options):
    match, seen = set_up("red-beach-one", options), set()
    for step in play_on(match, seed):
        seen |= {event.ruling.kind for event in step.events if event.ruling}
        for where in match.state.held_hexes():
            kinds = [match.state.units[name].kind.replace("artillery", "tank") for name in match.state.stack(where)]
            assert len(kinds) == len(set(kinds))
    assert {"landed", "fire", "victory"} <= seen


def test_painting_in_a_record_leaves_the_offer_to_advance_open(tmp_path):
    record = tmp_path / "record.txt"
    record.write_text(EXAMPLE.read_text().replace("US advance", "US paint sea 0101\nUS advance", 1))
    run = CliRunner().invoke(main, ["audit", str(record)])
    assert run.exit_code == 0, run.output
