"""9.1 and 9.2: intrinsic units and the airborne regiment."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

NO_ATTACKS = "turn O1\nphase NO combat\n"


@allows("9.1")
def test_an_intrinsic_unit_adds_its_strength():
    game = play(NO_ATTACKS + "54: NK-1\n58: SK-6, SK-Intr58", "NO attack 54 58\nroll 3")
    assert game.combat.values["defence"] == 10 + 3


@allows("9.1")
def test_an_intrinsic_unit_has_quality_two_and_never_tires():
    game = play(NO_ATTACKS + "54: NK-18\n58: SK-Intr58", "NO attack 54 58\nroll 3")
    assert (game.shifts.get("quality", 0), game.combat.values["result"], game.marks("SK-Intr58")) == (0, "EN", [])


@limits("9.1")
@pytest.mark.parametrize(("die", "result"), [(2, "EN"), (3, "RE"), (6, "DE")])
def test_an_intrinsic_unit_is_lost_on_re_or_de(die, result):
    game = play(NO_ATTACKS + "54: NK-2\n58: SK-Intr58", f"NO attack 54 58\nroll {die}")
    assert (game.combat.values["result"], game.at("SK-Intr58")) == (result, "58" if result == "EN" else "eliminated")


@limits("9.1")
def test_it_is_lost_even_if_the_division_beside_it_holds():
    game = play(NO_ATTACKS + "54: NK-1, NK-10\n58: SK-6, SK-Intr58", "NO attack 54 58\nroll 6\nSU hold")
    assert (game.at("SK-6"), game.at("SK-Intr58")) == ("58", "eliminated")


@limits("9.1")
def test_it_stays_when_a_counter_attack_drives_its_neighbours_back():
    game = play(
        "turn O1\nphase SU combat\n58: SK-2, SK-Intr58\n54: NK-1", "SU attack 58 54\nroll 1\nSU retreat SK-2 63"
    )
    assert game.at("SK-Intr58") == "58"
    assert not any("SK-Intr58" in order for order in game.orders)


@limits("9.1")
@pytest.mark.parametrize(
    ("phase", "order"),
    [
        ("tactical", "move SK-Intr60 65"),
        ("tactical", "embark SK-Intr60"),
        ("combat", "attack 60 55"),
        ("reinforcement", "rebuild SK-Intr58 96"),
    ],
)
def test_it_never_moves_attacks_or_returns(phase, order):
    position = f"turn D1\nphase SU {phase}\n60: SK-Intr60\n55: NK-18\neliminated: SK-Intr58"
    assert refused(position, f"SU {order}") == "9.1"


STANDING_BY = "turn D1\nphase SU reinforcement\npool: US-187\n59: US-2\n53: NK-18\n"
ARRIVED = "SU call US\nSU end\n"


@allows("9.2")
@pytest.mark.parametrize(("air", "zone"), [("S1", "62"), ("S2", "50")])
@pytest.mark.parametrize("wait", ["", "SU end\nSU end\n"], ids=["tactical", "operational"])
def test_the_regiment_drops_within_two_zones_of_a_friend(air, zone, wait):
    game = play(STANDING_BY + f"air {air}", f"{ARRIVED}{wait}SU drop US-187 {zone}")
    assert (game.at("US-187"), game.summary.control[zone]) == (zone, "SU")


@limits("9.2")
@pytest.mark.parametrize(
    ("air", "order"),
    [("S3", "US-187 53"), ("S3", "US-187 47"), ("S1", "US-187 50"), ("N1", "US-187 62"), ("S3", "US-2 62")],
)
def test_no_drop_is_made_on_the_enemy_out_of_range_or_without_air_cover(air, order):
    assert refused(STANDING_BY + f"air {air}", f"{ARRIVED}SU drop {order}") == "9.2"


@limits("9.2")
@pytest.mark.parametrize(
    "orders", ["SU move US-187 64", "SU end\nSU end\nSU move US-187 64", "SU drop US-187 64", "SU embark US-187"]
)
def test_it_moves_no_more_in_that_turn(orders):
    assert refused(STANDING_BY, f"{ARRIVED}SU drop US-187 65\n{orders}") == "9.2"


@allows("9.2")
def test_it_may_fight_in_that_turn():
    game = play(STANDING_BY, f"{ARRIVED}SU drop US-187 58\nSU end\nSU attack 58 53\nroll 3")
    assert game.combat.values["attack"] == 5


@allows("9.2")
def test_it_takes_no_room():
    assert play(STANDING_BY + "59: US-3, UN-TU, UN-ON1", ARRIVED + "SU drop US-187 59").at("US-187") == "59"
