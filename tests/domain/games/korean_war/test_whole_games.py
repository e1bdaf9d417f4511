import pytest
from click.testing import CliRunner

from config.errors import DataError
from config.games import bundled_files, differences, load_data
from service.cli import main
from tests.domain.games.korean_war.campaign import Campaign
from tests.support.paths import EXAMPLES
from tests.support.whole_games import play_out

EXAMPLE = EXAMPLES / "korean-war.txt"


def test_the_worked_example_turns_on_its_correction():
    run = CliRunner().invoke(main, ["audit", str(EXAMPLE)])
    said = " ".join(run.output.split())
    assert run.exit_code == 0, run.output
    assert "95 C2d NK declares fact 12" in said
    # 9 + 4 - 1 - 8 before the correction, and 9 + 6 - 1 - 6 after it.
    assert "intervention: 9 at -5 makes 4." in said
    assert "intervention: 9 at -1 makes 8." in said
    assert "Struck out (Turn 2, phase 1). Political points, UN: +2" in said
    assert "made 4. As things now stand it would make 6." in said
    assert "standing unless rewound: Chinese intervention (Turn 5, action phase 1)" in said
    assert "North Korea won a marginal victory after turn 12" in said
    assert "Political points stood at 12 to 11" in said


def test_a_turn_is_not_called_a_turn_twice():
    assert ": turn 12, end of the turn." in CliRunner().invoke(main, ["state", str(EXAMPLE)]).output


def test_the_dossier_of_a_roll_that_stands_says_why():
    said = CliRunner().invoke(main, ["explain", str(EXAMPLE), "--at", "266"]).output
    assert "The rules for disputes: The players or their umpire may correct the game." in said


@pytest.mark.slow
def test_bots_play_a_war_to_its_last_turn():
    match = play_out("korean-war", options={"count-in": "thirds"}, seed=2)
    assert match.state.result
    assert match.scene().panels["Last turn"].split()[0] == match.state.turn.removeprefix("Turn ")


def test_the_38th_parallel_runs_from_coast_to_coast():
    (parallel,) = Campaign().match.presenter.board().lines
    assert all(abs(y - 4) < 0.01 for stroke in parallel.strokes for _, y in stroke)
    # From 125.07° to 128.75° east, at 0.788 to the degree.
    assert sum(abs(stroke[0][0] - stroke[-1][0]) for stroke in parallel.strokes) == pytest.approx(2.9, abs=0.02)


def test_the_files_written_for_an_owner_change_nothing_until_they_are_edited():
    files = bundled_files("korean-war")
    assert load_data("korean-war", files) == load_data("korean-war")
    data = load_data("korean-war", files | {"intervention.csv": b"Roll;Result\r\n9+;Limited\r\n"})
    assert [one.what for one in differences("korean-war", data)] == ["table intervention row 9+"]
    assert data["sources"] == {"table intervention row 9+": "owner"}


def test_an_outline_needs_whole_corners():
    with pytest.raises(DataError, match="row 2, column outline"):
        load_data("korean-war", {"areas.csv": b"area,outline\nSeoul,126 37 127 37 127"})
