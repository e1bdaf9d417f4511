import pytest

from tests.domain.games.pacific_storm.options.taking import opening, question, shot
from tests.domain.tableside.table import allows, limits


@allows("O1")
@limits("O1")
def test_the_arsenal_ship_stands_in_for_a_carrier_and_fires_first_until_it_is_hit():
    table = opening("arsenal-ship").put("yellow-sea", "US-BSG").put("us-bases", "US-CVN-1 US-CVN-2 US-CVN-3")
    fired = shot(table.play("op 12"), "US-BSG", "PRC-SAG-1")
    assert (table.result, fired["strength"], fired["nlos"]) == (None, 4, True)
    assert table.play("hit US-BSG").result == ("PRC", "carriers")

    table = opening("arsenal-ship").put("yellow-sea", "US-BSG").play("op 12\nhit US-BSG")
    fired = shot(table, "US-BSG", "PRC-SAG-1")
    assert (fired["strength"], fired["nlos"]) == (2, False)
    assert (table.play("hit US-BSG").at("US-BSG"), table.points) == ("eliminated", 0)


def test_the_arsenal_ship_counts_in_korea_and_is_safe_from_event_6_6():
    table = opening("arsenal-ship").put("yellow-sea", "US-BSG").event("6-6")
    assert table.refused("hit US-BSG") == "H4"
    table.next("PRC").play("op 2").next("US").play("op 11")
    assert table.rulings("arsenal-support")[0].values["factors"] == 4


@allows("O2")
@limits("O2")
def test_the_light_carrier_is_drawn_flips_and_is_worth_nothing_sunk():
    table = opening("us-cvl").next("US").play("op 8\nroll 1\nnaval 1\ndraw US-CVL\ndraw US-P8\ndraw US-B52")
    table.next("US").play("op 12\nsend US-CVL to luzon-sea")
    assert shot(table, "US-CVL", "PRC-SSN-2")["strength"] == 3
    assert shot(table.play("hit US-CVL"), "US-CVL", "PRC-SSN-2")["strength"] == 1
    table.play("repair US-CVL\nhit US-CVL\nhit US-CVL")
    assert (table.at("US-CVL"), table.points) == ("eliminated", 0)


@allows("O3")
@limits("O3")
def test_the_fifth_fleet_comes_once_from_the_fourth_action():
    table = opening("fifth-fleet").until("US action", 3)
    assert table.refused("op 5th-fleet") == "O3"
    table.next("US").play("op 5th-fleet")
    assert table.orders == ["deploy US-CVN-6 to strait-of-malacca", "deploy US-CVN-6 to sunda-strait"]
    table.play("deploy US-CVN-6 to sunda-strait").next("US")
    assert table.at("US-CVN-6 US-SAG-10 US-SSN-8") == "sunda-strait strait-of-malacca strait-of-malacca"
    assert table.refused("op 5th-fleet") == "O3"


@pytest.mark.parametrize(
    ("roll", "reading", "comes"), [("3-4", "both", False), ("2-3", "either", False), ("2-3", "both", True)]
)
def test_events_tie_the_fifth_fleet_down(roll, reading, comes):
    table = opening("fifth-fleet", readings={"fifth-fleet-events": reading}).event(roll).until("US action", 4)
    assert ("op 5th-fleet" in table.orders) == comes


@allows("O4")
@limits("O4")
def test_only_american_submarines_gain_the_edge():
    table = opening("ssn-edge").play("op 12")
    first = [shot(table, boat, "PRC-SAG-5")["nlos"] for boat in ("US-SSN-1", "US-SSGN-1", "JP-SSK-1")]
    assert first == [True, True, False]


@allows("O18")
@limits("O18")
def test_the_french_follow_the_british_and_leave_for_good():
    table, seen = opening("france"), []
    for roll in ("1-3", "1-4", "1-3", "1-4"):
        table.event(roll).until("US action")
        seen.append(table.at("UK-CVL FR-CVL FR-LEGION"))
    assert seen == ["us-bases waiting waiting", "us-bases us-bases us-bases", *["us-bases withdrawn withdrawn"] * 2]


@allows("O29")
@limits("O29")
def test_the_digital_division_forms_free_of_charge_and_has_four_steps():
    table = opening("digital-division").put("guam", "US-FCS-1").put("okinawa", "US-STRYKER-1").next("US")
    assert question(table) == ("US", "sequence")
    table.put("guam", "US-STRYKER-1").next("US").play("merge in guam\nop 12")
    assert table.at("US-DD US-FCS-1 US-STRYKER-1") == "guam withdrawn withdrawn"
    strengths = [shot(table, "US-DD", "PRC-INF-1")["strength"]]
    for _ in range(3):
        strengths.append(shot(table.play("hit US-DD"), "US-DD", "PRC-INF-1")["strength"])
    assert (strengths, table.refused("hit US-DD")) == ([6, 5, 3, 2], "H6")
    table.put("marianas-sea", "US-AMPH-1 US-MECH-1")
    assert table.refused("send US-DD to marianas-sea") == "transport"
    assert question(table.put("honshu", "US-FCS-2 US-STRYKER-2").next("US")) == ("US", "sequence")


def test_the_digital_division_cannot_form_on_contested_ground():
    table = opening("digital-division").put("guam", "US-FCS-1 US-STRYKER-1 PRC-INF-2").next("US")
    assert question(table) == ("US", "sequence")
