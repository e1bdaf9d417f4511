import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


@allows("7.5")
def test_an_hq_moves_like_a_unit():
    game = play(position("O1", "SU operational", "96: SK-HQ-I"), "SU move SK-HQ-I 95 87 86 77")
    assert game.at("SK-HQ-I") == "77"


@limits("7.5")
@pytest.mark.parametrize("cover", [[], ["59: UN-TU"]])
def test_an_hq_does_not_enter_a_zoc_that_no_division_covers(cover):
    assert refused(position("O1", "SU tactical", "63: SK-HQ-I", "54: NK-2", *cover), "SU move SK-HQ-I 59") == "7.5"


@allows("7.5")
def test_an_hq_enters_a_neutralised_zoc():
    game = play(position("O1", "SU tactical", "63: SK-HQ-I", "54: NK-2", "59: US-2"), "SU move SK-HQ-I 59")
    assert game.at("SK-HQ-I") == "59"


APPROACH = position("O1", "NO tactical", "49: NK-2", "60: SK-HQ-I")


@allows("7.5")
def test_an_hq_caught_in_a_zoc_goes_at_once_to_a_nearest_zone_outside_it():
    assert set(play(APPROACH, "NO move NK-2 55").orders) == {"displace SK-HQ-I 64", "displace SK-HQ-I 65"}


@limits("7.5")
@pytest.mark.parametrize("order", ["SU displace SK-HQ-I 59", "SU displace SK-HQ-I 63", "NO end"])
def test_it_goes_no_further_nor_into_the_zoc_and_nothing_else_happens_first(order):
    assert refused(APPROACH, orders("NO move NK-2 55", order)) == "7.5"


@allows("7.5")
def test_an_hq_must_leave_when_its_division_does():
    start = position("O1", "SU tactical", "55: NK-2", "60: SK-6, SK-HQ-I")
    assert play(start, orders("SU move SK-6 64", "SU displace SK-HQ-I 65")).at("SK-HQ-I") == "65"


@allows("7.5")
def test_a_division_that_only_passes_by_drives_an_hq_off():
    start = position("O1", "NO operational", "54: NK-2", "64: SK-HQ-I")
    assert play(start, orders("NO move NK-2 59 58", "SU displace SK-HQ-I 65")).at("SK-HQ-I") == "65"


BATTLE = position("O1", "NO combat", "54: NK-3, NK-4, NK-HQ-I", "59: SK-6, SK-HQ-I", "28: NK-1, NK-2")
RE = orders("NO attack 54 59", "roll 5")


@allows("7.5")
@pytest.mark.parametrize(("answer", "zone"), [("SU retreat SK-6 64", "64"), ("SU hold", "59")])
def test_an_hq_retreats_only_if_its_units_do(answer, zone):
    assert play(BATTLE, orders(RE, answer)).at("SK-HQ-I") == zone


@limits("7.5")
def test_an_hq_does_not_advance():
    assert refused(BATTLE, orders(RE, "SU retreat SK-6 64", "NO advance NK-3 NK-HQ-I")) == "7.5"
