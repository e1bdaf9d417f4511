import pytest

from tests.domain.games.pacific_storm.storm import opening, us_action
from tests.domain.tableside.table import allows, limits


def china():
    return opening().play("op 12")


def allies():
    return us_action().play("op 12")


@allows("areas", "H8")
@limits("areas", "H8")
@pytest.mark.parametrize(
    ("side", "unit", "barred", "rule", "open_to_it"),
    [
        (china, "PRC-ACV", "luzon-sea", "areas", "yellow-sea"),
        (china, "PRC-MECH-2", "spratlys", "areas", "south-china"),
        (china, "PRC-SAM-1", "honshu", "areas", "spratlys"),
        (china, "PRC-INF-2", "vietnam", "areas", "sumatra"),
        (china, "PRC-INF-2", "java", "areas", "borneo"),
        (china, "PRC-SSN-1", "kyushu-strait", "areas", "sea-of-japan"),
        (china, "RU-MARINE", "okinawa", "areas", "kyushu"),
        (allies, "US-MARINE-1", "south-china", "areas", "taiwan"),
        (allies, "JP-INF", "guam", "areas", "okinawa"),
        (allies, "JP-F15-1", "guam", "H8", "okinawa"),
    ],
)
def test_forbidden_areas(side, unit, barred, rule, open_to_it):
    table = side()
    assert table.refused(f"send {unit} to {barred}") == rule
    assert table.play(f"send {unit} to {open_to_it}").at(unit) == open_to_it


def test_immobile_units_stay_and_units_move_only_in_an_op():
    assert "immobile" in china().refusal("send PRC-SSM to south-china").reason
    assert "only in an Op" in opening().refusal("move PRC-CVG to yellow-sea").reason


@allows("basing")
@limits("basing")
def test_air_basing():
    table = china().play("send PRC-J8-1, PRC-J8-2 to taiwan")
    assert table.refusal("send PRC-J8-3 to taiwan").reason == "Taiwan bases 5 air units, and this would make 6."
    assert table.play("send PRC-J8-3, PRC-J8-4 to central-china").refused("send PRC-J8-6 to central-china") == "basing"
    assert table.refused("send PRC-J8-6 to okinawa") == "basing"
    assert table.play("send PRC-INF-2 to spratlys").refused("send PRC-J8-6 to spratlys") == "basing"


@allows("stacking")
@limits("stacking")
def test_ten_naval_units_and_two_amphibious_ones():
    ten = ", ".join([*(f"PRC-SAG-{n}" for n in range(1, 9)), "PRC-CG", "PRC-SSN-1"])
    table = china().play(f"send {ten} to yellow-sea\nsend PRC-AMPH-1, PRC-ACV to yellow-sea")
    assert table.refused("send PRC-CVG to yellow-sea") == table.refused("send PRC-AMPH-2 to yellow-sea") == "stacking"


def test_five_on_a_north_korean_coast():
    table = opening().next("PRC").play("op 2").next("PRC").play("op 12")
    table.play("send PRC-SAG-1, PRC-SAG-2, PRC-SAG-3, PRC-SAG-4 to north-korea-west")
    assert (
        table.refused("send PRC-CG to north-korea-west")
        == table.refused("send PRC-ACV to north-korea-west")
        == "stacking"
    )


@allows("H5")
@limits("H5")
def test_singapores_submarine_stacks_free():
    table = opening().event("1-1").play("join SG\ndone\nop 12\nsend AU-SAG, AU-SSK to singapore")
    assert table.at("SG-SSK SG-SAG AU-SAG AU-SSK").split() == ["singapore"] * 4
    assert table.refused("send US-DDX-1 to singapore") == "H5"


@allows("transport")
@limits("transport")
def test_sea_transport():
    table = china().play("send PRC-INF-2, PRC-INF-3, PRC-INF-4, PRC-SAM-1 to luzon-sea\nsend RU-INF to sea-of-japan")
    assert table.refused("send PRC-ASM to luzon-sea") == table.refused("send RU-MARINE to sea-of-japan") == "transport"
    assert table.refused("send PRC-ARMOR to luzon-sea") == "transport"
    table.play("send PRC-AMPH-1, PRC-ARMOR, PRC-ARTY, PRC-ASM to luzon-sea")
    assert table.refused("send PRC-MECH-2 to luzon-sea") == table.refused("send PRC-AMPH-1 to taiwan") == "transport"
    assert table.refused("send PRC-AMPH-2, PRC-MARCORPS to yellow-sea") == "transport"
    table.play("send PRC-ACV, PRC-MARCORPS to yellow-sea")


def test_japan_uses_only_its_own_transport_and_australia_either():
    table = allies().play("send JP-INF, AU-INF to north-pacific-ocean")
    assert table.refused("send JP-LW to north-pacific-ocean") == "transport"


@allows("neutrality", "arrivals")
@limits("neutrality", "arrivals")
def test_a_neutral_is_closed_until_it_is_invaded():
    assert allies().refused("send US-MARINE-1 to luzon") == allies().refused("send PH-F5 to guam") == "neutrality"
    table = china()
    assert table.refused("send PRC-INF-2 to south-korea") == table.refused("fire PRC-J8-1 at SK-SAG-1") == "neutrality"
    table.play("send PRC-INF-2 to palawan")
    assert table.state.nations["PH"] == "at-war"
    assert table.refused("deploy PH-MARINE to guam") == "arrivals"
    table.play("deploy PH-MARINE to palawan\ndeploy PH-SAG to luzon-sea")
    assert table.at("PH-MARINE PH-SAG") == "palawan luzon-sea"


def test_india_arrives_at_singapore_only_if_that_is_at_war():
    assert opening().event("1-1").play("join IN").refused("deploy IN-CVL to singapore") == "arrivals"
    assert opening().event("1-1").play("join SG\njoin IN\ndeploy IN-CVL to singapore").at("IN-CVL") == "singapore"


@allows("malaya")
@limits("malaya")
def test_ships_reach_malaya_by_the_mekong():
    table = us_action().play("op 9\ncourt MY\nroll 1\ndeploy MY-SAG to strait-of-malacca").next("US").play("op 12")
    assert table.refused("send MY-SAG to malaya") == "malaya"
    table.play("send MY-SAG to mouth-of-the-mekong\nsend MY-SAG to malaya")
    assert table.refused("send MY-SAG to strait-of-malacca") == "malaya"


def test_an_owners_borders_bind_malaysias_ship():
    borders = "area,borders\nmalaya,mouth-of-the-mekong\nsouth-china-sea,mouth-of-the-mekong luzon-sea"
    table = us_action(files={"areas.csv": borders}).play("op 9\ncourt MY\nroll 1")
    assert table.at("MY-SAG") == "mouth-of-the-mekong"
    table.next("US").play("op 12\nsend MY-SAG to south-china-sea")
    assert table.refused("send MY-SAG to luzon-sea") == "malaysia"


@allows("H6", "control")
@limits("H6", "control")
def test_only_ground_units_finish_a_corps():
    table = china().play("send PRC-MARINE-2 to kyushu\nfire PRC-J8-1 at JP-CORPS\nroll 1\nresult hit")
    assert table.match.scene().summary.pieces["JP-CORPS"].face == "2-1"
    assert table.refused("fire PRC-J8-1 at JP-CORPS") == table.refused("hit JP-CORPS") == "H6"
    assert table.refused("fire PRC-ARTY at JP-CORPS") == "H6"
    assert table.state.control["kyushu"] == "US"
    table.play("fire PRC-MARINE-2 at JP-CORPS\nroll 1\nresult hit\nsend PRC-MARINE-2 to taiwan")
    assert (table.at("JP-CORPS"), table.state.control["kyushu"]) == ("eliminated", "PRC")


@allows("kyushu")
@limits("kyushu")
def test_the_strait_shuts_when_china_alone_holds_kyushu():
    table = allies().put("kyushu", "PRC-INF-2").play("send JP-SAG-1 to kyushu-strait").put("eliminated", "JP-CORPS")
    assert (table.refused("send JP-SAG-2 to kyushu-strait"), table.points) == ("kyushu", 2)
    table.play("send JP-INF to kyushu\nsend JP-SAG-2 to kyushu-strait\nhit PRC-INF-2")
    assert table.points == 0


@allows("robots")
@limits("robots")
def test_a_robot_plane_strikes_once_near_china():
    table = china().put("yellow-sea", "JP-SAG-1 JP-SSK-1")
    assert table.refused("fire PRC-J6 at US-CVN-1") == table.refused("fire PRC-J6 at JP-SSK-1") == "robots"
    assert table.play("fire PRC-J6 at JP-SAG-1\nroll 6\nresult miss").at("PRC-J6 JP-SAG-1") == "eliminated yellow-sea"


@allows("stealth")
@limits("stealth")
def test_stealth_fighters_change_base_unopposed():
    table = opening().play("op 16")
    assert table.refused("fire US-F35-1 at PRC-J12-1") == "stealth"
    assert table.play("fire US-F35-1 at PRC-J10-1\nroll 1\nresult hit").at("PRC-J10-1") == "eliminated"


def test_troops_sent_from_shore_to_shore_still_need_transport():
    table = china()
    five = "PRC-INF-2, PRC-INF-3, PRC-INF-4, PRC-SAM-1, PRC-SAM-2"
    assert table.refused(f"send {five} to spratlys") == table.refused("send PRC-ARMOR to taiwan") == "transport"
    table.play("send PRC-INF-2, PRC-ARMOR to south-china")
    assert table.play("send PRC-AMPH-1, PRC-ARMOR to taiwan").at("PRC-ARMOR PRC-INF-2") == "taiwan south-china"


def test_light_units_at_sea_by_themselves_share_the_two_free_places():
    ten = ", ".join([*(f"PRC-SAG-{n}" for n in range(1, 9)), "PRC-CG", "PRC-SSN-1"])
    orders = f"op 12\nsend {ten}, PRC-INF-2, PRC-INF-3 to yellow-sea"
    table = opening().play(orders)
    assert table.refused("send PRC-INF-4 to yellow-sea") == "stacking"
    assert table.play("send PRC-AMPH-1, PRC-INF-4, PRC-SAM-1 to yellow-sea").at("PRC-SAM-1") == "yellow-sea"
    free = opening(readings={"light-stacking": "free"}).play(orders)
    assert free.play("send PRC-INF-4 to yellow-sea").at("PRC-INF-4") == "yellow-sea"
