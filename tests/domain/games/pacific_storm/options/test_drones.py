from tests.domain.games.pacific_storm.options.taking import opening, setting_up, shot
from tests.domain.tableside.table import allows, limits


def strike(table, order, result="miss"):
    return table.play(f"drone {order}\nroll 3\nresult {result}").rulings("shot")[-1].values


def test_the_drone_set_up_overrides_japans_build_up():
    assert setting_up("us-drones jsdf-buildup").at("US-F16-1 US-F35-1 US-F16-2") == "honshu kyushu okinawa"


def test_american_fighters_fire_first_and_so_do_whole_carriers_at_ships():
    table = opening("us-drones").play("op 12")
    pairs = ["US-F16-1 PRC-J8-1", "AU-F16 PRC-J8-1", "US-CVN-1 PRC-SAG-5", "US-CVN-1 PRC-J8-1"]
    assert [shot(table, *pair.split())["nlos"] for pair in pairs] == [True, False, True, False]
    assert not shot(table.play("hit US-CVN-1"), "US-CVN-1", "PRC-SAG-5")["nlos"]


@allows("O21")
@limits("O21")
def test_each_fighter_leads_one_drone_and_only_in_ops_5_and_17():
    table = opening("us-drones").next("US").play("op 20")
    assert table.refused("drone US-DRONE-1 with US-F35-1 at PRC-SAG-5") == "base-ops"
    fired = strike(table.next("US").play("op 17"), "US-DRONE-1 with US-F35-1 at PRC-SAG-5", "hit")
    assert (fired["strength"], fired["nlos"], table.at("PRC-SAG-5 US-DRONE-1")) == (3, False, "eliminated us-drones")
    orders = ["1 with US-F16-1 at PRC-SAG-6", "2 with US-F35-1 at PRC-SAG-6", "2 with US-B1 at PRC-SAG-6"]
    assert {table.refused(f"drone US-DRONE-{order}") for order in [*orders, "2 with US-F16-1 at PRC-SSN-1"]} == {"O21"}
    assert table.refused("down US-DRONE-2 with PRC-SAG-6") == "O21"
    assert table.play("down US-DRONE-1 with PRC-SAG-6\nroll 1\nresult hit").at("US-DRONE-1") == "eliminated"


def test_op_8_adds_a_drone_on_5_or_6_up_to_six():
    table, wings = opening("us-drones"), []
    for die in (4, 5, 6, None):
        table.next("US").play("op 8\nroll 1\nnaval 1").idle().idle().idle()
        wings.append(list(table.play(f"roll {die}" if die else "").state.at.values()).count("us-drones"))
    assert (wings, table.state.phase) == ([4, 5, 6, 6], "PRC event")


@allows("O32")
@limits("O32")
def test_chinese_drones_hunt_submarines_only_beside_a_ship_and_return_by_op_26():
    table = opening("us-drones prc-drones").play("op 17")
    assert table.refused("drone PRC-DRONE-1 with PRC-J8-1 at US-SAG-1") == "O32"
    assert table.refused("drone PRC-DRONE-1 with PRC-J10-1 at US-SSN-1") == "O32"
    assert strike(table.put("luzon-sea", "PRC-SAG-1"), "PRC-DRONE-1 with PRC-J10-1 at US-SSN-1")["strength"] == 1
    assert not shot(table, "PRC-J10-1", "US-SAG-1")["nlos"]
    table.play("down PRC-DRONE-1 with US-SAG-1\nroll 1\nresult hit")
    wings = [
        list(table.next("PRC").play(f"op 26\nroll {die}").state.at.values()).count("prc-drones") for die in (2, 3, 3)
    ]
    assert wings == [2, 3, 4]
