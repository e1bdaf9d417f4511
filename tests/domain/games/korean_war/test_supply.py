import pytest

from tests.domain.games.korean_war.campaign import Campaign
from tests.domain.tableside.table import allows, limits


@allows("S1")
@pytest.mark.parametrize("path", ["31", "30.5", "20 + 11", "20+10 1/3", "none"])
def test_a_unit_beyond_30_mp_is_isolated(path):
    game = Campaign().play(f"place 6th Div at Taejon\ntrace 6th div costs {path}")
    assert game.rulings("isolated")[0].rule == "S1"
    assert game.match.scene().summary.pieces["6th Div"].marks == ("isolated",)


@limits("S1")
@pytest.mark.parametrize("path", ["30", "0", "19.5 + 10.5", "29 2/3 + 1/3"])
def test_a_unit_within_30_mp_is_not(path):
    game = Campaign().play(f"place 6th at Taejon\ntrace 6th costs 31\ntrace 6th costs {path}")
    assert len(game.rulings("in-range")) == 1
    assert not game.match.scene().summary.pieces["6th"].marks


@pytest.mark.parametrize("path", ["far", "-3", "1/0", "12 9", "12 +", "3,5", "1e9"])
def test_a_cost_that_cannot_be_read_is_refused(path):
    assert Campaign().refused(f"trace 6th costs {path}") == "S1"


def test_a_corrected_path_is_judged_again():
    game = Campaign().play("trace 6th costs 30").correct("trace 6th costs 30", "trace 6th costs 31")
    assert game.sheet("Supply") == [["Turn 1", "NK", "6th", "31 MP: isolated"]]


@allows("S2", "S2.1")
@pytest.mark.parametrize("route", ["road by road", "rail by rail", "city by road, Rail road"])
def test_a_depot_stands_on_the_network_that_leads_to_production(route):
    assert Campaign().play(f"depot 2315 on {route} to production").sheet("Supply")[0][3] == "allowed"


@limits("S2", "S2.1")
@pytest.mark.parametrize(
    ("route", "rule"),
    [
        ("open by road to production", "S2"),
        ("road by road to elsewhere", "S2"),
        ("city by open to production", "S2"),
        ("city by open road to production", "S2"),
        ("road by river to production", "S2"),
        ("city by road open road to production", "S2.1"),
        ("road by open rail to production", "S2.1"),
        ("rail by rail open to production", "S2.1"),
    ],
)
def test_any_other_depot_is_refused(route, rule):
    assert Campaign().refused(f"depot 2315 on {route}") == rule


def test_the_other_readings_of_a_depots_path():
    game = Campaign(readings={"depot-approach": "city", "road-and-rail": "single"})
    assert game.play("depot Seoul on city by open rail to production").rulings("depot")
    assert game.refused("depot Seoul on city by road rail to production") == "S2.1"


def test_a_depot_that_a_correction_shows_to_be_misplaced_is_ruled_out():
    game = Campaign().play("depot 1 on road by road to production\ncorrect 1 = depot 1 on open by road to production")
    assert game.rulings("depot-forbidden")[0].rule == "S2"
    assert game.sheet("Supply")[0][3] == "against S2"


def test_a_cost_may_be_written_with_its_unit():
    assert Campaign().play("trace 6th costs 22 MP + 9mp").rulings("isolated")[0].values["distance"] == "31 MP"
