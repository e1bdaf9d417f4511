import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


@allows("1")
def test_a_combat_unit_takes_every_zone_that_it_moves_through():
    game = play(position("O1", "SU operational", "59: SK-6"), "SU move SK-6 54 53")
    assert [game.summary.control[zone] for zone in ("59", "54", "53", "55")] == ["SU", "SU", "SU", "NO"]


@limits("1")
def test_an_hq_takes_no_zone_by_moving():
    assert play(position("O1", "SU tactical", "59: SK-HQ-I"), "SU move SK-HQ-I 54").summary.control["54"] == "NO"


@limits("1")
def test_an_hq_in_a_position_does_not_overrule_its_control_line():
    assert play(position("O1", "SU tactical", "control NO 57", "57: SK-HQ-I")).summary.control["57"] == "NO"


@allows("1")
@pytest.mark.parametrize(("zone", "value"), [("62", 1), ("59", 2), ("64", 3)])
def test_a_zone_defends_with_its_terrain_value(zone, value):
    game = play(position("O1", "NO combat", "63: NK-2", f"{zone}: SK-6"), orders(f"NO attack 63 {zone}", "roll 1"))
    assert game.shifts["terrain"] == -value


@allows("1.1")
@pytest.mark.parametrize("zone", ["44", "51"])
def test_zones_44_and_51_are_in_the_north(zone):
    start = position("O1", "SU combat", "air S2", "45: US-2", f"{zone}: NK-2")
    assert play(start, orders(f"SU attack 45 {zone}", "roll 1")).shifts["air"] == 1


@limits("1.1")
@pytest.mark.parametrize(("origin", "target", "air"), [("59", "54", 1), ("54", "59", 2)])
def test_the_defenders_zone_gives_the_region_and_not_the_attackers(origin, target, air):
    start = position("O1", "SU combat", "air S2", f"{origin}: US-2", f"{target}: NK-2")
    assert play(start, orders(f"SU attack {origin} {target}", "roll 1")).shifts["air"] == air


@allows("1.2")
@pytest.mark.parametrize(("zone", "strength"), [(58, 3), (60, 3), (63, 2), (67, 2), (72, 2), (80, 2)])
def test_an_intrinsic_unit_defends_with_its_zones_strength(zone, strength):
    origin = {58: 59, 60: 59, 63: 59, 67: 68, 72: 79, 80: 79}[zone]
    start = position("O1", "NO combat", f"{origin}: NK-18", f"{zone}: SK-Intr{zone}")
    assert play(start, orders(f"NO attack {origin} {zone}", "roll 1")).combat.values["defence"] == strength


@limits("1.2")
def test_only_six_zones_have_an_intrinsic_unit():
    pieces = play(scenario="1").summary.pieces
    assert {piece.at for name, piece in pieces.items() if "Intr" in name} == {"58", "60", "63", "67", "72", "80"}


def perimeter_shift(seat, attacker, defender):
    origin, target = attacker[:2], defender[:2]
    game = play(position("O1", f"{seat} combat", attacker, defender), f"{seat} attack {origin} {target}\nroll 1")
    return game.shifts.get("Pusan perimeter", 0)


@allows("1.3")
def test_the_perimeter_helps_su_to_defend():
    assert perimeter_shift("NO", "85: NK-2", "86: SK-6") == -1


@limits("1.3")
def test_the_perimeter_helps_nobody_outside_it():
    assert perimeter_shift("NO", "86: NK-2", "85: SK-6") == 0


@limits("1.3")
def test_the_perimeter_does_not_help_no():
    assert perimeter_shift("SU", "85: SK-6", "86: NK-2") == 0


@allows("1.4")
def test_an_objective_scores_for_the_side_that_takes_it():
    start = position("D1", "NO operational", "52: NK-2")
    assert play(start, orders("NO move NK-2 57", "NO end", *["SU end"] * 4)).summary.tracks["vp NO"] == 1


@limits("1.4")
def test_a_side_scores_nothing_for_keeping_its_own_cities():
    tracks = play(
        position("O1", "SU operational", "57: SK-1", "86: SK-2", "28: NK-1", "40: NK-2"), "SU end"
    ).summary.tracks
    assert (tracks["vp NO"], tracks["vp SU"]) == (0, 0)


SOURCES = {"NO": {"28", "1", "8", "11"}, "SU": {"57", "96"}}


@allows("1.5", "7.2")
@pytest.mark.parametrize("source", sorted(SOURCES["NO"] | SOURCES["SU"]))
def test_any_one_source_supplies_an_hq(source):
    seat, enemy, hq = ("NO", "SU", "NK-HQ-I") if source in SOURCES["NO"] else ("SU", "NO", "SK-HQ-I")
    lost = " ".join(sorted(SOURCES[seat] - {source}))
    assert not play(position("O1", "NO tactical", f"control {enemy} {lost}", f"54: {hq}")).isolated(hq)


@limits("1.5", "7.2")
@pytest.mark.parametrize(("lost", "hq"), [("control SU 28 1 8 11", "NK-HQ-I"), ("control NO 57 96", "SK-HQ-I")])
def test_an_hq_is_isolated_once_its_side_controls_no_source(lost, hq):
    assert play(position("O1", "NO tactical", lost, f"54: {hq}")).isolated(hq)


@allows("1.6")
@pytest.mark.parametrize("zone", range(1, 12))
def test_no_enters_the_north_zone_from_zones_1_to_11(zone):
    game = play(position("O1", "NO tactical", f"{zone}: NK-2"), "NO move NK-2 north-zone")
    assert game.at("NK-2") == "north-zone"


@limits("1.6")
@pytest.mark.parametrize(("seat", "zone", "unit"), [("NO", 12, "NK-2"), ("SU", 1, "US-2")])
def test_the_north_zone_is_closed_to_su_and_from_other_zones(seat, zone, unit):
    start = position("O1", f"{seat} tactical", f"{zone}: {unit}")
    assert refused(start, f"{seat} move {unit} north-zone") in ("1.6", "9.3")
