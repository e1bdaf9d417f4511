from importlib.resources import files

import pytest

from replay.projection.fold import WholeLog, match_at
from tests.support.whole_games import play_out
from workers.importers.record import transcribe


def test_the_worked_example():
    transcript = transcribe(files("examples").joinpath("ocs-korea.txt").read_bytes())
    assert transcript.error is None
    log = transcript.archive.entries
    match = match_at(WholeLog(log), len(log))
    sheets = {sheet.title: [row.cells for row in sheet.rows] for sheet in match.scene().sheets}
    assert [int(row[2]) for row in reversed(sheets["Intervention rolls"])] == [9, 5, 10, 8, 7, 11, 6, 9, 7, 12]
    assert [row[1] for row in sheets["Modifier"]] == ["+1", "+1", "-1", "+1", "+2"]
    assert len(sheets["Rolls made before a correction"]) == 2
    assert match.scene().panels == {"China": "Massive Surprise on 1 Nov 1950", "Infiltration": "13 hexes"}
    assert match.summary().result.winner == "COM"


@pytest.mark.parametrize("options", [(), ("secret-rolls", "blocked-trace", "late-infiltration")])
@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.slow
def test_bots_play_on_to_intervention_and_a_result(options, seed):
    match = play_out("ocs-korea", options=dict.fromkeys(options, "on"), seed=seed)
    assert match.summary().result
    assert match.state.intervention
    assert not match.state.pieces_at("Intervention-Box")
