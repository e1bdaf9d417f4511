"""9.3 and 9.4: the North Zone and the Chinese intervention."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

NO_MOVES = "turn O1\nphase NO tactical\ninitiative 2\n"
TO_OPERATIONAL = "NO end\nNO end\n"


@allows("9.3")
@pytest.mark.parametrize("zone", range(1, 12))
def test_the_north_zone_touches_zones_1_to_11_and_removes_fatigue(zone):
    game = play(NO_MOVES + f"{zone}: NK-2 fatigued\nnorth-zone: NK-5", f"NO move NK-2 north-zone\nNO move NK-5 {zone}")
    assert (game.at("NK-2"), game.marks("NK-2"), game.at("NK-5")) == ("north-zone", [], str(zone))


@limits("9.3")
@pytest.mark.parametrize(
    "orders",
    [
        "NO move NK-3 north-zone",
        "NO move NK-5 12",
        f"NO move NK-2 north-zone\n{TO_OPERATIONAL}NO move NK-2 2",
        f"NO move NK-5 2\n{TO_OPERATIONAL}NO move NK-5 north-zone",
        f"{TO_OPERATIONAL}NO move NK-2 north-zone 5",
        f"{TO_OPERATIONAL}NO move NK-5 5 north-zone",
    ],
)
def test_it_touches_no_other_zone_and_allows_no_round_trip(orders):
    assert refused(NO_MOVES + "2: NK-2\n12: NK-3\n40: NK-1\nnorth-zone: NK-5", orders) == "9.3"


@limits("9.3")
@pytest.mark.parametrize(
    ("phase", "order", "rule"), [("tactical", "move US-2 north-zone", "1.6"), ("combat", "attack 2 north-zone", "9.3")]
)
def test_su_neither_enters_nor_attacks_it(phase, order, rule):
    assert refused(f"turn O1\nphase SU {phase}\n2: US-2\nnorth-zone: NK-5", f"SU {order}") == rule


@allows("9.3")
def test_a_unit_may_retreat_to_it_in_the_turn_that_it_left():
    orders = "NO move CH-38 2\nNO end\nNO attack 2 13\nroll 1\nNO retreat CH-38 north-zone"
    game = play(NO_MOVES + "north-zone: CH-38 reduced\n13: US-1Mar", orders)
    assert (game.at("CH-38"), game.marks("CH-38")) == ("north-zone", ["reduced"])


@limits("9.3")
@pytest.mark.parametrize("cover", ["", "2: NK-2"])
def test_nk_does_not_come_out_into_an_enemy_zoc(cover):
    assert refused(NO_MOVES + f"north-zone: NK-5\n13: US-2\n{cover}", "NO move NK-5 2") == "9.3"


@allows("9.3")
@pytest.mark.parametrize(("cover", "marks"), [("", ["fatigued"]), ("2: NK-2", [])])
def test_the_chinese_do_and_tire_unless_it_is_neutralised(cover, marks):
    assert play(NO_MOVES + f"north-zone: CH-38\n13: US-2\n{cover}", "NO move CH-38 2").marks("CH-38") == marks


CORPS = ["CH-38", "CH-39", "CH-40", "CH-42", "CH-20", "CH-27", "CH-26", "CH-50", "CH-66"]
REINFORCING = "turn D1\nphase NO reinforcement\n"
READY = REINFORCING + f"intervention ready\npool: CH-HQ-XIII, CH-HQ-IX, NK-HQ-III, {', '.join(CORPS)}"


def draws(*units):
    return "".join(f"draw {unit}\n" for unit in units)


def in_north_zone(game):
    return {name for name, piece in game.summary.pieces.items() if piece.at == "north-zone"}


@allows("9.4")
def test_the_first_wave_is_hq_xiii_and_four_corps():
    game = play(READY, "NO intervene\n" + draws(*CORPS[:4]) + "NO end")
    assert in_north_zone(game) == {"CH-HQ-XIII", *CORPS[:4]}
    assert [shift.by for shift in game.rulings("initiative change")[0].modifiers] == [1]


@allows("9.4")
def test_no_may_bide_its_time():
    assert in_north_zone(play(READY, "NO end")) == set()


@limits("9.4")
@pytest.mark.parametrize(("position", "seat"), [(REINFORCING, "NO"), (READY.replace("phase NO", "phase SU"), "SU")])
def test_only_no_intervenes_and_only_after_its_roll(position, seat):
    assert refused(position, f"{seat} intervene") == "9.4"


@allows("9.4")
def test_the_second_wave_is_two_corps_an_nk_unit_and_hq_iii():
    position = REINFORCING + f"intervention N3\npool: CH-HQ-IX, NK-HQ-III, NK-24, NK-38, {', '.join(CORPS[4:])}"
    game = play(position, draws("CH-20", "CH-66", "NK-38") + "NO end")
    assert in_north_zone(game) == {"CH-20", "CH-66", "NK-38", "NK-HQ-III"}


THIRD_WAVE = REINFORCING + "intervention N2\npool: CH-HQ-IX, CH-26, CH-50, CH-66, NK-24, NK-38\n"


@allows("9.4")
def test_the_third_wave_makes_up_seven_divisions_and_three_hqs_from_the_group_and_then_the_fallen():
    position = THIRD_WAVE + "1: NK-1, NK-2, NK-HQ-I\n2: NK-3, NK-4\neliminated: NK-5, NK-6, NK-HQ-II, NK-HQ-III"
    game = play(position, draws("NK-24", "NK-38", "NK-6", "NK-HQ-II") + "NO end")
    nk = {"NK-24", "NK-38", "NK-6", "NK-HQ-II", "NK-HQ-V"}
    assert in_north_zone(game) == {"CH-HQ-IX", "CH-26", "CH-50", "CH-66", *nk}
    assert (game.marks("NK-24"), game.marks("NK-6")) == ([], ["reduced"])


@limits("9.4")
def test_it_brings_no_nk_unit_to_an_army_that_has_enough():
    army = "north-zone: NK-1, NK-2, NK-3, NK-4, NK-5, NK-6, NK-7, NK-HQ-I, NK-HQ-II, NK-HQ-III"
    game = play(THIRD_WAVE + army, "NO end")
    assert (game.at("CH-26"), game.at("NK-24"), game.at("NK-38")) == ("north-zone", "pool", "pool")


@allows("9.4")
@pytest.mark.parametrize(
    ("began", "unit", "origin", "zone"),
    [("D1", "CH-38", 10, "11"), ("N3", "CH-38", 8, "18"), ("N2", "CH-38", 12, "19"), ("D1", "NK-2", 1, "12")],
)
def test_the_chinese_go_further_each_turn(began, unit, origin, zone):
    game = play(f"turn D1\nphase NO tactical\nintervention {began}\n{origin}: {unit}", f"NO move {unit} {zone}")
    assert game.at(unit) == zone


@limits("9.4")
@pytest.mark.parametrize(
    ("began", "unit", "origin", "zone"), [("D1", "CH-38", 1, 12), ("D1", "CH-HQ-XIII", 1, 12), ("N3", "CH-38", 12, 19)]
)
def test_but_not_beyond_11_and_then_18(began, unit, origin, zone):
    position = f"turn D1\nphase NO tactical\nintervention {began}\n{origin}: {unit}"
    assert refused(position, f"NO move {unit} {zone}") == "9.4"


@limits("9.4")
def test_nor_do_they_advance_past_the_limit():
    position = "turn D1\nphase NO combat\nintervention D1\n1: CH-38, NK-2\n12: SK-2 reduced"
    assert refused(position, "NO attack 1 12\nNO advance CH-38") == "9.4"


@limits("9.4")
def test_nor_retreat_past_it():
    position = "turn N1\nphase SU combat\nintervention N1\n2: CH-26\n3: US-1Mar, US-3"
    assert refused(position, "SU attack 3 2\nroll 5\nNO retreat CH-26 12") == "9.4"
