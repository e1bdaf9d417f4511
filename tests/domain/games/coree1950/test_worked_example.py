import pytest

from tests.domain.games.coree1950.table import Played
from tests.support.paths import EXAMPLES
from workers.importers.record import transcribe

RECORD = EXAMPLES / "rulebook-example.txt"


@pytest.fixture(scope="module")
def game():
    return Played(transcribe(RECORD.read_bytes()).archive.entries)


def test_the_three_combats_are_the_rulebooks(game):
    combats = game.rulings("combat")
    assert [combat.values for combat in combats] == [
        {"attack": 18, "defence": 6, "base": 10, "column": 12, "die": 2, "result": "RE"},
        {"attack": 18, "defence": 3, "base": None, "column": None, "die": None, "result": "DE"},
        {"attack": 13, "defence": 6, "base": 8, "column": 8, "die": 2, "result": "EN"},
    ]
    assert [[(shift.reason, shift.by) for shift in combat.modifiers] for combat in combats] == [
        [("quality", 2), ("air", 1), ("armour", 1), ("terrain", -2)],
        [],
        [("quality", -1), ("air", 1), ("tactical support", 2), ("terrain", -2)],
    ]


def test_the_board_ends_as_the_rulebook_says(game):
    assert [game.at(unit) for unit in ("US-7", "US-2", "UN-8/CW", "NK-27")] == ["58", "54", "59", "eliminated"]
    assert [unit for unit, piece in game.summary.pieces.items() if "fatigued" in piece.marks] == [
        "NK-1",
        "SK-2",
        "US-7",
    ]
    assert game.summary.tracks["op SU"] == 1
