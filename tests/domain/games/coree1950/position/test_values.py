import pytest

from domain.errors import Refusal
from replay.audit import audit
from replay.export.record.text import write_record
from replay.log.archive import Archive
from tests.domain.games.coree1950.position.cases import HWACHON, ON_HWACHON, ON_TAEGU, TAEGU
from tests.domain.games.coree1950.table import play, refused
from workers.importers.record import transcribe

ROLL = ON_HWACHON + "roll 1"


def face(game, piece):
    return game.match.rules.data.units[piece].faces


def test_typed_values_decide_the_combat_as_an_owners():
    game = play(HWACHON.replace("NK-27", "NK-27 9-3") + "terrain Hwachon 1\nsupplied NO", ROLL)
    # 18 against 9 is column 8; quality +1, air +1, armour +1, terrain -1.
    assert (game.combat.values["defence"], game.combat.values["column"]) == (9, 10)
    owned = {name for name, source in game.combat.sources.items() if source == "owner"}
    assert owned == {"unit NK-27 strength", "unit NK-27 quality", "zone 54 terrain", "supplied NO"}
    assert {one.what for one in audit(game.entries).pinned} == owned
    assert game.match.scene().summary.pieces["NK-27"].strength == 9


def test_a_value_that_only_repeats_ours_settles_it_and_a_printed_one_stays_printed():
    sources = play(HWACHON.replace("CW", "CW 3-4").replace("US-2", "US-2 15-4"), ROLL).combat.sources
    assert sources["unit US-2 strength"] == "printed"
    assert (
        play(TAEGU + "terrain 86 1", ON_TAEGU + "roll 4").combat.sources["zone 86 terrain"],
        sources["zone 54 terrain"],
    ) == ("owner", "printed")


def test_supply_turns_the_retreat_into_an_engagement():
    bare, supplied = play(HWACHON, ROLL), play(HWACHON + "supplied NO", ROLL)
    assert [game.combat.values["result"] for game in (bare, supplied)] == ["RE", "EN"]
    assert (bare.isolated("NK-27"), supplied.isolated("NK-27")) == (True, False)


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("14-4", [(14, 4), (3, 2)]),
        ("reduced 4-1", [(6, 2), (4, 1)]),
        ("4-1 reduced", [(6, 2), (4, 1)]),
        ("1O-4/5-3", [(10, 4), (5, 3)]),
        ("2-2", [(2, 2), (2, 2)]),
        ("reduced 8-2", [(8, 2), (8, 2)]),
    ],
)
def test_one_pair_is_for_the_side_that_is_up(typed, faces):
    assert face(play(HWACHON.replace("NK-27", f"NK-27 {typed}")), "NK-27") == faces


def test_an_intrinsic_unit_takes_its_strength():
    assert face(play(HWACHON + "58: SK-Intr58 2-2"), "SK-Intr58") == [(2, 2)]


def test_typed_values_outrank_an_owners_files():
    game = play(TAEGU, data={"units.csv": "unit,strength\nNK-4,12\nNK-3,12\n"})
    assert (face(game, "NK-4")[0], face(game, "NK-3")[0]) == ((14, 4), (12, 4))


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("50: NK-4 14-7", "notation"),
        ("50: NK-4 0-4", "notation"),
        ("50: NK-4 14-4-2", "notation"),
        ("50: NK-4 14-4 7-3", "notation"),
        ("50: NK-4 7-3/14-4", "notation"),
        ("50: 14-4", "notation"),
        ("50: NK-HQ-I 1-1", "2.2"),
        ("50: CH-38 cadre 9-3", "2.1"),
        ("58: SK-Intr58 5-2", "9.1"),
        ("terrain 54 4", "notation"),
        ("terrain 54", "notation"),
        ("terrain 54 1\nterrain Hwachon 2", "notation"),
        ("terrain north-zone 1", "1.6"),
        ("supplied NK", "notation"),
    ],
)
def test_a_bad_value_is_refused_at_its_line(line, rule):
    record = f"Game: coree1950\n[position]{HWACHON}{line}"
    error = transcribe(record.encode()).error
    assert (error.line, error.rule) == (len(record.splitlines()), rule)


@pytest.mark.parametrize("correction", ["54: NK-27 9-3", "terrain 54 1", "supplied NO"])
def test_a_correction_cannot_change_a_value(correction):
    match = play(HWACHON).match
    with pytest.raises(Refusal, match="cannot be corrected"):
        match.rules.correct(match.state, correction)
    assert refused(HWACHON, f"both correct {correction} because we say so") == "notation"


def test_a_record_exports_back_with_its_values_and_needs_no_files():
    game = play(TAEGU + "terrain 86 2\nsupplied SU", ON_TAEGU + "roll 4")
    again = transcribe(write_record(Archive.of(game.entries, [])).encode())
    assert (again.error, again.archive.entries[-1].hash) == (None, game.entries[-1].hash)
