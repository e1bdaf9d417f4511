"""Whole games: the worked example, and the bots'."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from domain.games.pacific_storm.rules import victory
from replay.aar.options import ReportOptions
from replay.aar.report import build
from service.cli import main
from tests.support.paths import EXAMPLES
from tests.support.whole_games import play_on
from workers.engine.new_game import set_up
from workers.importers.detect import read_source

EXAMPLE = str(EXAMPLES / "pacific-storm.txt")


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments):
        done = CliRunner().invoke(main, list(map(str, arguments)), env={"STAFFRIDE_STORE": f"sqlite:///{tmp_path}/db"})
        assert done.exit_code == 0, done.output
        return done.stdout

    return invoke


def test_the_example_is_audited_to_a_chinese_victory(run):
    audit = json.loads(run("audit", EXAMPLE, "--json"))
    assert (audit["ok"], audit["rulings"][-1]["rule"]) == (True, "win-prc-c")
    state = json.loads(run("state", EXAMPLE, "--json"))
    spratlys, carrier, palawan, collateral, japan, okinawa = 3, 2, 1, 1, 2, 2
    assert state["tracks"]["vp PRC"] == spratlys + carrier + palawan + collateral + japan + okinawa
    assert state["pieces"]["PRC-MARCORPS"] == {"at": "okinawa", "marks": ["reduced"]}


def test_the_example_makes_a_report_that_tells_its_story():
    report = str(build(read_source(Path(EXAMPLE).read_bytes()).as_far_as_legal(), ReportOptions()).blocks)
    for news in (
        "sank the US carrier CVN-1 in the South Philippine Sea",
        "US diplomacy kept Japan in the war",
        "China took Okinawa",
    ):
        assert news in report


def test_bots_play_to_an_end_within_the_limits():
    match = set_up("pacific-storm")
    for _ in play_on(match, 2):
        now = match.rules.situation(match.state)
        assert not now.units("honshu", "vietnam", seat="PRC", kinds=["ground", "surface", "sub"])
        assert match.state.total("vp") == sum(line.points for line in victory.ledger(now))
    assert match.state.result
    assert len({done.number for done in match.state.ops}) > 8
