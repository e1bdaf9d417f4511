"""With no owner's files: what is declared once, and what follows when it is corrected."""

import pytest

from domain.games.red_beach_one import RED_BEACH_ONE
from tests.domain.games.red_beach_one.island import ASSAULT, MISS, STEP, Island, files
from tests.domain.tableside.table import Table

OPENING = """
    given starting resistance is 100
    given forts on the map is 4
    given game turns is 3
    given air strikes a turn is 2
    given destroyers a turn is 2
    given engineer platoons is 3
    muster E/2 of 2/2 strength 4 steps 4
    load E/2 in red-1 lcvp 1
    end
    unopposed
    land E/2 at 3214
    given terrain of 3214 is beach
    activate 3214
"""
ATTACK = """
    attack 3215
    given terrain of 3215 is cover+fort
    fire
    given strength of fort-3215 is 3
    given fort-fire 100 multiplier is 2
    given foot of the band of 100 is 80
    roll 1 2
    given crt 3 1:1 is 1
    given fire-value infantry fort is 1.5
    roll 2 1
    fort stands costing 20
"""
RESISTANCE, AIR, COMPANY, BEACH, FORT, CELL, COST = 1, 4, 7, 8, 9, 13, 15


@pytest.fixture
def table():
    return Table(RED_BEACH_ONE).play(OPENING)


def test_nothing_is_asked_twice(table):
    table.play(ATTACK).play("attack 3215\nfire\nroll 1 2\ngiven crt 3 2:1 is -")
    assert table.waiting.purpose == "Marine fire on 3215, 4 against 3, at 1:1"
    table.play("roll 1 2\nfort stands costing 1\nattack 3215\nfire")
    assert "give for a Resistance Level of 79" in table.waiting.question


def test_an_order_that_a_declaration_makes_illegal_drops_and_the_declaration_stays(table):
    table.play("enter 3215\ngiven terrain of 3215 is cover+fort")
    assert ([one.rule for one in table.rulings("barred")], table.state.at("E/2")) == (["8.3"], "3214")
    assert table.refused("enter 3215") == "8.3"
    assert table.match.scene().summary.terrain["3215"][0] == "cover"


def test_a_destroyer_asks_about_the_shore_only_if_it_has_to(table):
    table.play("attack 3215\ngiven terrain of 3215 is cover+fort\nsupport destroyer")
    assert table.state.combat.supports == ["destroyer"]
    table = Table(RED_BEACH_ONE).play(OPENING.replace("is beach", "is cover"))
    table.play("attack 3215\ngiven terrain of 3215 is cover+fort\nsupport destroyer\ngiven beach beside 3215 is no")
    assert (list(table.state.combat.supports), table.state.tracks["destroyers"]) == ([], 2)


def test_resistance_follows_a_correction_and_the_rolls_on_it_are_listed(table):
    table.play(ATTACK).play("attack 3215\nfire\nroll 1 1")
    table.play(f"correct {COST} = fort stands costing 5")
    assert (table.state.resistance, len(table.sheet("Rolls made before a correction"))) == (95, 1)
    assert "in place of -20" in table.said("posting")[-1]
    assert table.play(f"correct {RESISTANCE} = given starting resistance is 200").state.resistance == 195


def test_a_corrected_unit_keeps_its_losses_and_a_track_follows(table):
    table.play(ATTACK).play(f"correct {COMPANY} = muster E/2 of 2/2 strength 6 steps 4")
    assert table.match.scene().summary.pieces["E/2"].face == "5"
    assert table.play(f"correct {AIR} = given air strikes a turn is 5").state.tracks["air strikes"] == 5


def test_a_mistaken_fort_comes_off_the_board(table):
    table.play(f"enter 3215\ngiven terrain of 3215 is cover+fort\ncorrect {FORT} = given terrain of 3215 is cover")
    assert table.play("enter 3215").state.pieces_at("3215") == ["E/2"]


@pytest.mark.parametrize(
    "correction",
    [
        f"{COMPANY} = muster F/2 of 2/2 strength 4 steps 4",
        f"{COMPANY} = muster E/2 of 2/2 strength 4 steps 1",
        f"{BEACH} = given terrain of 3214 is sea",
        f"{BEACH} = given terrain of 3214 is beach+fort",
        f"{COST} = fort destroyed costing 20",
    ],
)
def test_a_correction_that_would_undo_play_is_refused(table, correction):
    assert table.play(ATTACK).refusal(f"correct {correction}").hint


@pytest.mark.parametrize(
    "aside", ["move E/2 to 3315", "remove JT-1", "place fort-3316 at 3316", "place assault at 3316"]
)
def test_the_games_own_pieces_are_not_moved_by_hand(table, aside):
    assert table.refused(aside) == "5.0"


def test_a_piece_beyond_the_drawing_is_still_shown():
    table = Table(RED_BEACH_ONE).play(OPENING.replace("3214", "5530"))
    assert table.match.scene().summary.pieces["E/2"].at == "beyond-the-drawing"
    table = Table(RED_BEACH_ONE, options={"columns": "55", "rows": "30"}).play(OPENING.replace("3214", "5530"))
    assert table.match.scene().summary.pieces["E/2"].at == "5530"


def test_a_players_own_piece_may_be_named_after_an_assault(table):
    assert table.play("place Assault gun at 3316").state.at("Assault gun") == "3316"


def test_a_corrected_cell_says_that_its_results_stand(table):
    table.play(ATTACK).play(f"correct {CELL} = given crt 3 1:1 is -")
    assert (len(table.rulings("cell-corrected")), table.state.units["E/2"].lost) == (1, 1)


def test_an_eliminated_unit_cannot_be_given_more_steps(table):
    table.play("stop\ngiven modifier for 20 November is 0\ngiven dice for tactical is 1\nroll 1")
    table.play("given tactical 1 day is none\ninflict 4 on 3214")
    assert "was eliminated" in table.refusal(f"correct {COMPANY} = muster E/2 of 2/2 strength 4 steps 6").reason


def test_a_correction_cannot_lift_solitaire_resistance_above_the_track():
    assert Island().do("end", "resistance by 5").refused("correct 1 = resistance by 401") == "13.22"


def test_neither_a_fought_order_of_fire_nor_a_tanks_lost_step_can_be_corrected_away():
    units = files()["units.csv"].replace("JT-1,tank,,3,2\n", "")
    table = Table(RED_BEACH_ONE, files=files() | {"units.csv": units})
    table.play("load E/2 in red-1 lcvp 1\nend\nunopposed\nland E/2 at 2616\nactivate 2616\nstop")
    table.play(f"""
        {ASSAULT}
        assault 2616 strength 2 with tank
        roll 1
        fire
        first US
        given strength of JT-1 is 3
        {STEP}
        given steps of JT-1 is 2
        japanese left 2 costing 0 tank loses 1
        {MISS}
    """)
    assert table.refused("correct 1 = first JP") == "8.713"
    assert "still in play" in table.refusal("correct 3 = given steps of JT-1 is 1").reason


def test_a_survey_says_what_it_found():
    table = Table(RED_BEACH_ONE).play(OPENING.replace("activate 3214", "survey 3214\nsurvey 3215"))
    table.play("given terrain of 3215 is clear+fort")
    assert table.said("surveyed") == ["Hex 3214 is beach.", "Hex 3215 is clear, with a fort."]
