"""8.2 to 8.4.1, and 9.6: the table, holding, retreat, advance and losses.

Unless an HQ is named both sides are isolated, which cancels out.
"""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

SU_ATTACKS = "turn O1\nphase SU combat\n"
NO_ATTACKS = "turn O1\nphase NO combat\n"
COLUMN_3 = SU_ATTACKS + "59: US-2, UN-TU\n54: NK-2, NK-18\n"  # 21 to 17, quality +1, terrain -2.
COLUMN_7 = SU_ATTACKS + "59: US-2, US-3\n54: NK-2\n"  # 30 to 11, likewise.
DUEL = SU_ATTACKS + "59: US-2\n54: NK-2\n"  # Column 3.
ATTACK = "SU attack 59 54\n"
TIRED, HURT = ["fatigued"], ["reduced", "fatigued"]


@allows("8.2")
@pytest.mark.parametrize(
    ("position", "column", "results"), [(COLUMN_3, 3, "CA EC EC EC EN RE"), (COLUMN_7, 7, "EC EC EN RE RE DE")]
)
def test_the_die_and_the_column_give_the_result(position, column, results):
    combats = [play(position, f"{ATTACK}roll {die}").combat.values for die in range(1, 7)]
    assert [(combat["column"], combat["result"]) for combat in combats] == [(column, r) for r in results.split()]


@limits("8.2")
@pytest.mark.parametrize(
    ("stacks", "column", "result"),
    [("59: SK-2\n54: NK-1", 0, "CA"), ("air S3\n59: US-1Mar, US-72/2\n54: NK-18", 13, "RE")],
)
def test_the_column_stays_between_0_and_13(stacks, column, result):
    values = play(SU_ATTACKS + stacks, ATTACK + "roll 1").combat.values
    assert (values["column"], values["result"]) == (column, result)


@allows("8.2")
@pytest.mark.parametrize(
    ("orders", "marks"),
    [
        pytest.param("roll 1\nSU hold", [HURT, TIRED, [], []], id="CA"),
        pytest.param("roll 2", [TIRED, TIRED, [], []], id="EC"),
        pytest.param("roll 5", [TIRED, [], TIRED, []], id="EN"),
        pytest.param("roll 6\nNO hold", [[], [], HURT, TIRED], id="RE"),
        pytest.param("roll 6\nNO retreat NK-2 48\nNO retreat NK-18 49", [[], [], TIRED, TIRED], id="RE, retreating"),
    ],
)
def test_each_result_falls_on_its_own_units(orders, marks):
    game = play(COLUMN_3, ATTACK + orders)
    assert [game.marks(unit) for unit in ("US-2", "UN-TU", "NK-2", "NK-18")] == marks


@allows("8.2", "8.4")
def test_a_rout_is_a_loss_a_retreat_and_fatigue():
    game = play(COLUMN_7, ATTACK + "roll 6\nNO retreat NK-2 50")
    assert (game.at("NK-2"), game.marks("NK-2")) == ("50", HURT)


@allows("8.2", "8.3")
def test_a_counter_attack_drives_back_all_present_tires_the_engaged_and_lets_the_defender_in():
    game = play(DUEL + "59: UN-TU", "SU attack 59 54 with US-2\nroll 1\nSU retreat US-2 64\nNO advance NK-2")
    assert [(game.at(u), game.marks(u)) for u in ("US-2", "UN-TU", "NK-2")] == [("64", TIRED), ("64", []), ("59", [])]


@limits("8.2")
@pytest.mark.parametrize(
    ("position", "orders", "rule"),
    [
        pytest.param(COLUMN_7, "roll 6", "8.2", id="DE"),
        pytest.param(COLUMN_3, "roll 6\nNO retreat NK-2 48", "8.2", id="retreat begun"),
        pytest.param(SU_ATTACKS + "59: US-2\n54: NK-2 reduced", "roll 4", "8.2", id="last step"),
        pytest.param(DUEL + "initiative 1", "roll 6", "5.1.2", id="initiative"),
    ],
)
def test_the_defender_may_not_always_hold(position, orders, rule):
    assert refused(position, f"{ATTACK}{orders}\nNO hold") == rule


@limits("8.2")
def test_an_illegal_hold_is_refused_by_its_own_rule_even_if_the_retreat_was_forced():
    assert refused(NO_ATTACKS + "initiative 4\n54: NK-1\n59: SK-6", "NO attack 54 59\nroll 6\nSU hold") == "5.1.2"


@allows("8.2", "8.4")
def test_a_reduced_corps_may_hold_as_a_cadre():
    game = play(SU_ATTACKS + "59: US-2, US-3\n54: CH-26 reduced", ATTACK + "roll 4\nNO hold")
    assert (game.at("CH-26"), game.marks("CH-26")) == ("54", ["cadre", "fatigued"])


@allows("9.6")
def test_in_the_perimeter_su_may_hold_against_the_initiative():
    game = play(NO_ATTACKS + "initiative 4\n85: NK-1\n86: SK-6", "NO attack 85 86\nroll 6\nSU hold")
    assert (game.combat.values["result"], game.at("SK-6"), game.marks("SK-6")) == ("RE", "86", HURT)


@limits("9.6")
def test_just_outside_it_su_may_not():
    assert refused(NO_ATTACKS + "initiative 4\n76: NK-1\n85: SK-6", "NO attack 76 85\nroll 6\nSU hold") == "5.1.2"


LAST_STAND = NO_ATTACKS + "80: NK-2\n88: SK-6 reduced\n"
LAST_STAND_ATTACKED = "NO attack 80 88\nroll 6\nSU hold"


@limits("8.2", "9.6")
def test_a_last_step_retreats_even_in_the_perimeter():
    assert refused(LAST_STAND, LAST_STAND_ATTACKED) == "8.2"


@allows("8.2", "9.6")
def test_by_the_other_reading_it_stands_there_without_loss():
    game = play(LAST_STAND, LAST_STAND_ATTACKED, options="last-step=perimeter-stands")
    assert (game.at("SK-6"), game.marks("SK-6")) == ("88", HURT)
    assert game.rulings("hold")[0].readings["last-step"] == "perimeter-stands"


def retreats(game):
    return {order.split()[-1] for order in game.orders if order.startswith("retreat NK-2")}


@allows("8.3")
@pytest.mark.parametrize(
    ("others", "zones"),
    [
        pytest.param("", {"48", "49", "50"}, id="best ground outside ZoC"),
        pytest.param("42: US-7\n43: US-24", {"53"}, id="outside ZoC before better ground"),
        pytest.param("47: US-7\n43: US-24\n55: NK-5", {"55"}, id="neutralised before open"),
        pytest.param("47: US-7\n43: US-24", {"48", "49", "50"}, id="best ground in open ZoC"),
        pytest.param("48: NK-1, NK-3", {"48", "49", "50"}, id="a full zone too"),
    ],
)
def test_a_retreat_takes_the_safest_zone_and_then_the_best_ground(others, zones):
    assert retreats(play(DUEL + others, ATTACK + "roll 6")) == zones


@limits("8.3")
@pytest.mark.parametrize("order", ["NK-2 53", "NK-2 55", "NK-2 59", "NK-2 42", "NK-5 48"])
def test_any_other_retreat_is_refused(order):
    assert refused(DUEL + "43: NK-5", f"{ATTACK}roll 6\nNO retreat {order}") == "8.3"


@limits("8.3")
def test_a_unit_with_nowhere_to_retreat_is_eliminated():
    game = play(NO_ATTACKS + "11: NK-1, NK-10\n9: NK-18\n10: SK-2", "NO attack 11 10\nroll 6")
    assert (game.combat.values["result"], game.at("SK-2")) == ("DE", "eliminated")


WON = "SU attack 59 54 with US-2\nroll 6\nNO retreat NK-2 48\n"


@allows("8.3")
@pytest.mark.parametrize(("advance", "zone", "master"), [("US-2", "54", "SU"), ("none", "59", "NO")])
def test_the_winner_chooses_whether_to_advance(advance, zone, master):
    game = play(DUEL, f"{WON}SU advance {advance}")
    assert (game.at("US-2"), game.summary.control["54"]) == (zone, master)


@limits("8.3")
def test_a_unit_that_was_not_engaged_does_not_advance():
    assert refused(DUEL + "59: UN-TU", WON + "SU advance UN-TU") == "8.3"


@limits("8.3")
def test_nobody_advances_on_a_defender_who_held():
    assert play(DUEL, ATTACK + "roll 6\nNO hold").orders == ["end"]


@limits("8.4")
@pytest.mark.parametrize(("unit", "face"), [("NK-2", "reduced"), ("CH-38", "cadre")])
def test_a_loss_on_the_last_face_eliminates(unit, face):
    assert play(SU_ATTACKS + f"59: US-2, US-3\n54: {unit} {face}", ATTACK + "roll 6").at(unit) == "eliminated"


@allows("8.4.1")
def test_an_hq_falls_with_the_last_unit_in_its_zone():
    game = play(SU_ATTACKS + "59: US-2, US-3\n54: NK-2 reduced, NK-HQ-II", ATTACK + "roll 6")
    assert game.at("NK-HQ-II") == "eliminated"


@limits("8.4.1")
def test_an_hq_retreats_while_one_unit_survives():
    position = SU_ATTACKS + "59: US-2, US-3\n54: NK-2 reduced, NK-18 reduced, NK-HQ-II"
    game = play(position, ATTACK + "roll 6\nNO retreat NK-18 48\nNO retreat NK-HQ-II 48")
    assert [game.at(piece) for piece in ("NK-2", "NK-18", "NK-HQ-II")] == ["eliminated", "48", "48"]


@allows("8.4.1")
def test_a_lost_hq_returns_for_a_reinforcement_point():
    game = play("turn S1\nphase NO reinforcement\neliminated: NK-HQ-II", "NO rebuild NK-HQ-II 28")
    assert game.at("NK-HQ-II") == "28"


@limits("8.3")
def test_an_hq_does_not_retreat_alone_on_to_an_enemy_hq():
    position = "turn O1\nphase NO combat\n54: NK-105 reduced\n58: NK-16arm\n59: SK-1Mar reduced, SK-HQ-I\n64: NK-HQ-I"
    game = play(position, "NO attack 54 59\nroll 5")
    assert game.at("SK-HQ-I") != game.at("NK-HQ-I")
    assert "retreat SK-HQ-I 64" not in game.orders
