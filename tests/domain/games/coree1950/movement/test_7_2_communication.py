import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


def isolated(piece, *lines, **headers):
    return play(position("O1", "SU tactical", *lines), **headers).isolated(piece)


@allows("7.2")
@limits("7.2")
@pytest.mark.parametrize(
    ("zone", "cut_off"), [(96, False), (84, False), (75, True), (79, True), (83, False), (74, True)]
)
def test_an_hq_reaches_two_zones_or_three_by_road(zone, cut_off):
    assert isolated("SK-1", "96: SK-HQ-I", f"{zone}: SK-1") is cut_off


@limits("7.2")
def test_an_enemy_unit_cuts_the_line_to_the_hq():
    assert isolated("SK-1", "96: SK-HQ-I", "94: NK-12arm", "93: SK-1")


@allows("7.2")
@pytest.mark.parametrize("enemy", ["84: NK-2", "94: NK-HQ-I"])
def test_neither_a_zoc_nor_a_lone_hq_cuts_a_line(enemy):
    assert not isolated("SK-1Mar", "96: SK-HQ-I", enemy, "93: SK-1Mar")


@allows("7.2")
@limits("7.2")
@pytest.mark.parametrize(
    ("hq", "served"),
    [
        ("US-HQ-I", {"US-2", "UN-TU", "SK-1"}),
        ("SK-HQ-I", {"SK-1"}),
        ("NK-HQ-I", {"NK-1"}),
        ("CH-HQ-IX", {"CH-38", "NK-1"}),
    ],
)
def test_an_hq_serves_its_own_nation_and_the_allies_listed(hq, served):
    units = ["US-2", "UN-TU", "SK-1"] if hq[:2] in ("US", "SK") else ["NK-1", "CH-38"]
    assert {unit for unit in units if not isolated(unit, f"59: {hq}, {unit}")} == served


@allows("7.2")
@limits("7.2")
@pytest.mark.parametrize(
    ("first", "second", "left_out"),
    [
        ("US-HQ-I UN-TU UN-ON1", "UN-ON2 UN-27/CW", []),
        ("US-HQ-I SK-1Mar", "SK-1", ["SK-1Mar"]),
        ("US-HQ-I SK-1Mar", "US-HQ-IX SK-1", []),
        ("CH-HQ-IX NK-18 NK-10", "NK-1", ["NK-18"]),
    ],
)
def test_an_hq_lends_its_line_to_all_un_units_one_sk_unit_or_two_nk_units(first, second, left_out):
    game = play(position("O1", "SU tactical", f"59: {first}", f"63: {second}"))
    assert [piece for piece in game.summary.pieces if game.isolated(piece)] == left_out


@allows("7.2")
@pytest.mark.parametrize("zone", [90, 91, 10])
def test_an_hq_on_or_beside_a_road_reaches_a_source_at_any_distance(zone):
    assert not isolated("SK-HQ-I", f"{zone}: SK-HQ-I")


@limits("7.2")
@pytest.mark.parametrize("piece", ["SK-HQ-I", "SK-1"])
def test_an_hq_whose_roads_are_cut_is_isolated_and_so_are_its_units(piece):
    assert isolated(piece, "90: SK-HQ-I, SK-1", "81: NK-12arm", "82: NK-16arm")


@pytest.mark.parametrize(("choice", "cut_off"), [("units", False), ("control", True)])
def test_empty_enemy_ground_cuts_a_line_by_the_reading(choice, cut_off):
    assert isolated("SK-HQ-I", "90: SK-HQ-I", "control NO 81 82", options=f"line-cut={choice}") is cut_off


@pytest.mark.parametrize(("choice", "cut_off"), [("any-zone", False), ("roadless-only", True)])
def test_an_hq_whose_own_road_is_cut_uses_the_next_zones_by_the_reading(choice, cut_off):
    assert isolated("SK-HQ-I", "90: SK-HQ-I", "82: NK-12arm", options=f"road-access={choice}") is cut_off


@allows("7.2")
def test_an_hq_off_the_roads_uses_the_next_zones_under_either_reading():
    assert not isolated("SK-HQ-I", "91: SK-HQ-I", options="road-access=roadless-only")


@allows("7.2")
def test_hq_x_is_supplied_by_sea():
    assert not isolated("US-HQ-X", "90: US-HQ-X", "81: NK-12arm", "82: NK-16arm")


@allows("7.2")
@limits("7.2")
@pytest.mark.parametrize(("zone", "cut_off"), [(84, False), (75, True), (83, False), (74, True)])
def test_the_8th_army_serves_as_an_hq_in_pusan(zone, cut_off):
    assert isolated("US-2", f"{zone}: US-2") is cut_off


@limits("7.2")
def test_the_8th_army_goes_once_a_us_hq_has_entered():
    assert isolated("US-2", "95: US-2", "59: US-HQ-I")


@allows("7.2")
def test_isolation_is_judged_afresh_at_each_moment():
    start = position("O1", "SU operational", "70: SK-1", "96: SK-HQ-I")
    assert refused(start, "SU move SK-1 67 61 57") == "7.4"
    assert play(start, orders("SU move SK-HQ-I 87 85", "SU move SK-1 67 61 57")).at("SK-1") == "57"


def recovery(*lines, **headers):
    return play(position("O1", "SU operational", *lines), "SU end", **headers).rulings("recovery")[0]


@pytest.mark.parametrize(
    ("reading", "choice", "lines"),
    [
        ("line-cut", "units", ["90: SK-HQ-I, SK-1 fatigued", "control NO 81 82"]),
        ("line-cut", "control", ["90: SK-HQ-I, SK-1 fatigued", "control NO 81 82"]),
        ("road-access", "any-zone", ["90: SK-HQ-I, SK-1 fatigued", "82: NK-12arm"]),
        ("road-access", "any-zone", ["90: US-HQ-I, SK-1 fatigued", "82: NK-12arm"]),
        ("road-access", "roadless-only", ["90: SK-HQ-I, SK-1 fatigued", "82: NK-12arm"]),
        ("borrowed-line", "strongest", ["59: US-HQ-I, SK-1 fatigued, SK-1Mar"]),
        ("borrowed-line", "strongest", ["59: US-HQ-I, SK-1, SK-1Mar fatigued"]),
    ],
)
def test_a_ruling_on_isolation_names_the_reading_that_decided_it(reading, choice, lines):
    assert recovery(*lines, options=f"{reading}={choice}").readings.get(reading) == choice


def test_a_ruling_on_isolation_cites_the_reconstructed_road_of_its_line():
    assert recovery("96: SK-HQ-I", "83: SK-1 fatigued").sources.get("road 83-93") == "reconstructed"
