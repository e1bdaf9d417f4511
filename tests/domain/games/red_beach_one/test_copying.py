"""Values given before they are asked for: several at once, painted terrain, and those usual for a kind of counter."""

import pytest

from domain.games.red_beach_one import RED_BEACH_ONE
from tests.domain.games.red_beach_one.island import Island
from tests.domain.tableside.table import Table

SET_UP = (
    "given starting resistance is 120; forts on the map is 4; game turns is 2; air strikes a turn is 2; "
    "destroyers a turn is 2; engineer platoons is 3"
)
USUAL = "given strength of a company is 4; steps of a company is 3; strength of a battalion HQ is 1"
ASHORE = """
    paint beach 3214
    embark E/2, HQ-2/2 in red-2 lcvp 1
    end
    unopposed
    unload E/2, HQ-2/2 at 3214
"""


def bare(*lines, options=()):
    """A game with no owner's files."""
    return Table(RED_BEACH_ONE, options=dict.fromkeys(options, "on")).play("\n".join([SET_UP, *lines]))


def faces(table, *names):
    return [table.match.scene().summary.pieces[name].face for name in names]


def test_each_value_of_a_list_is_the_fact_that_asking_would_have_made():
    asked = Table(RED_BEACH_ONE).play(SET_UP.replace("; ", "\ngiven "))
    assert bare().state.declarations == asked.state.declarations
    assert bare().waiting.question == "Assemble the waves."


def test_a_companys_strength_names_the_rifle_companies_of_each_battalion_that_has_none():
    table = bare("muster Easy of 2/2 strength 5 steps 2", USUAL)
    companies = {name: unit.formation for name, unit in table.state.units.items() if unit.kind == "infantry"}
    assert len(companies) == 8 * 3 + 1
    assert [name for name, battalion in companies.items() if battalion in ("2/2", "3/8")] == [
        "Easy",
        "I/8",
        "K/8",
        "L/8",
    ]
    assert faces(table, "Easy", "A/6", "HQ-1/6", "HQ-6") == ["5", "4", "1", ""]


def test_usual_values_fight_and_one_correction_changes_them_all_but_for_a_counters_own():
    table = bare(USUAL, "given strength of F/2 is 6", ASHORE, "paint cover+fort 3215", "activate 3214", "attack 3215")
    table.play("fire\ngiven strength of fort-3215 is 3")
    table.play("given fort-fire 120 multiplier is 1\ngiven foot of the band of 120 is 1")
    assert "3 against 5" in table.waiting.purpose
    table.play("roll 3 4\ngiven crt 7 0:1 is 2\nlose E/2\nlose E/2")
    assert "E/2 is still in play" in table.refusal("correct 8 = given steps of a company is 2").reason
    assert "usual values" in table.refusal("given strength of E/2 is 9").reason
    table.play("correct 7 = given strength of a company is 5")
    assert faces(table, "E/2", "F/2", "G/2") == ["3", "6", "5"]


def test_cells_given_beforehand_are_not_asked_for():
    table = bare(USUAL, "given dice for coastal is 1; Coastal 3 B is 1; amtrac-loss 7 lost is 2; coastal 3 B is 2")
    table.play("paint beach 3214\nembark E/2 in red-2 amtrac 1\nend\ncoastal B\nroll 3\nunload E/2 at 3214\nroll 3 4")
    assert (table.state.units["E/2"].lost, table.state.tracks["Am Tracs"]) == (2, 4)
    assert table.state.phase == "ground phase"


def test_a_lone_player_may_paint_over_a_hex_until_play_turns_on_it():
    table = bare(USUAL, ASHORE, "paint cover+fort 3215 3315", "paint clear 3315")
    assert table.state.forts(destroyed=False) == ["3215"]
    assert table.refusal("paint sea 3114 3214").reason == "Play has turned on the terrain of 3214."
    assert "3114" not in table.state.surveyed()
    assert table.refusal("correct 12 = given terrain of 3315 is beach").hint == "Correct fact 13."


def test_with_two_players_only_the_marines_copy_and_nothing_is_painted_over():
    table = bare("paint beach 3214", "end", options=["two-player"])
    assert table.waiting.seat == "JP"
    table.play("US paint clear 3215")
    assert "propose correct 8" in table.refusal("US paint cover 3215").hint
    table.refusal("JP paint cover 3216")


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("given game turns is 9", "has been given as 2"),
        ("given crt 7 2:1 is 1; crt 8 2:1 is X", "cannot be 'X'"),
        ("given crt 7 two is 1", "no row 7 and column two"),
        ("given coastal 3 {x} is 1", "no row 3 and column {x}"),
        ("given strength of nobody is 1", "not asking for"),
        ("given crt 7 2:1", "gives no value"),
        ("paint beach", "not complete"),
        ("paint lava 3214", "cannot be 'lava'"),
        ("paint beach 32", "no hex '32'"),
    ],
)
def test_bad_values_are_refused_by_name(order, said):
    assert said in bare().refusal(order).reason


def test_an_owners_files_cannot_be_overruled():
    island = Island()
    assert "owner's files" in island.refusal("paint sea 3214").reason
    assert "owner's files" in island.refusal("given crt 3 20:1 is 6").reason
