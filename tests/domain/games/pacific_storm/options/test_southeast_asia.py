import pytest

from tests.domain.games.pacific_storm.options.taking import opening, question, setting_up, shot
from tests.domain.tableside.table import allows, limits

ALLIANCE = "east-asian-alliance"


@allows("O7")
@limits("O7")
def test_vietnams_new_units_fight_and_go_home_with_the_rest():
    table = opening("vietnam-buildup").next("US").play("op 12\nsend VN-SAG-2 to south-china-sea")
    shot(table, "VN-F16", "PRC-SAG-5", "hit")
    assert (len(table.scenario.select("VN")), table.at("PRC-SAG-5")) == (7, "eliminated")
    assert table.event("2-1").play("pass").at("VN-F16 VN-SAG-2") == "withdrawn withdrawn"


def support(table, firer, target):
    shot(table, firer, target)
    return sum(modifier.by for modifier in table.rulings("shot")[-1].modifiers)


@allows("O11")
@limits("O11")
def test_each_insurgent_chit_serves_one_combat_on_its_own_island():
    table = opening("philippine-subversion").play("op 12\nsend PRC-MARINE-2 to luzon").idle().idle()
    table.play("insurgents in luzon")
    assert [support(table, unit, "PH-CORPS-1") for unit in ("PRC-MARINE-2", "PRC-J8-1")] == [1, 0]
    table.play("done\nop 12\nsend PRC-MARINE-3 to mindanao\nsend PRC-MARINE-4 to palawan")
    assert (support(table, "PRC-MARINE-2", "PH-CORPS-1"), table.refused("insurgents in luzon")) == (0, "O11")
    table.next("US").play("op 12\ninsurgents in mindanao")
    assert (support(table, "PRC-MARINE-3", "PH-CORPS-2"), table.match.scene().panels["Insurgent chits"]) == (1, "0")
    assert question(table.play("send US-MARINE-1 to palawan")) == ("US", "base-ops")


def test_subversion_takes_a_philippine_unit_only_in_the_war():
    table = opening("philippine-subversion").event("1-1").play("done")
    assert question(table) == ("US", "sequence")
    table.play("op 9\ncourt PH\nroll 1").event("1-2").play("done\ndraw PH-F5")
    assert table.at("PH-F5") == "withdrawn"


@allows("O13")
@limits("O13")
def test_vietnam_fights_for_china():
    table = opening(ALLIANCE).play("op 12\nsend VN-MARINE to spratlys\nsend PRC-MECH-4, PRC-SAG-3 to vietnam")
    assert table.points == 2
    refused = ("VN-MARINE to luzon", "PRC-AA-1 to taiwan-strait", "RU-SAG-1 to vietnam")
    assert [table.refused(f"send {move}") for move in refused] == ["O13"] * 3
    table.play("done\nop 4\nlift PRC-PARA-1, PRC-PARA-2, PRC-AA-1, PRC-AA-2")
    assert table.at("PRC-AA-2") == "taiwan"
    assert table.next("US").play("op 12").refused("send US-MARINE-1 to vietnam") == "O13"
    table.event("2-1")
    assert table.waiting.default == "deploy PRC-SAG-3 to gulf-of-tonkin"
    assert table.until("US action").at("PRC-MECH-4 VN-MARINE") == "south-china withdrawn"
    assert table.event("2-2").rulings("no-event")


def test_the_crisis_draws_off_two_american_units_each_time():
    table = opening(ALLIANCE).event("2-2").play("draw US-P8\ndraw US-B52").event("3-1").play("draw US-SAM\ndraw US-F22")
    assert set(table.at("US-P8 US-B52 US-SAM US-F22").split()) == {"withdrawn"}


@pytest.mark.parametrize(("names", "nation"), [(ALLIANCE, "SG"), ("neutral-vietnam", "VN")])
def test_op_9_wins_one_more_neutral_on_3_or_less_at_the_one_attempt(names, nation):
    won, lost = (opening(names).next("US").play(f"op 9\ncourt {nation}\nroll {die}") for die in (3, 4))
    assert (won.state.nations[nation], lost.state.nations[nation]) == ("at-war", "neutral")
    assert lost.next("US").play("op 9").refused(f"court {nation}") == "op-9"


@allows("O15")
@limits("O15")
@pytest.mark.parametrize(("die", "drawn"), [(4, ["US-P8"]), (5, ["US-P8", "US-B52"])])
def test_burma_draws_off_one_or_two_units_once(die, drawn):
    table = opening("burma").event("4-3").play("\n".join([f"roll {die}", *(f"draw {unit}" for unit in drawn)]))
    assert [unit for unit, at in table.state.at.items() if at == "withdrawn"] == sorted(drawn)
    assert question(table.next("PRC").event("4-3")) == ("US", "sequence")


def test_burma_takes_from_the_map_when_the_pool_is_empty():
    table = opening("burma")
    table.put("withdrawn", " ".join(unit.id for unit in table.scenario.select(start="ground-air-pool")))
    assert table.event("4-3").play("roll 1\nlose US-B1").at("US-B1") == "withdrawn"


@allows("O16")
@limits("O16")
def test_the_indian_brigade_comes_and_goes_with_the_ships():
    def india(table):
        return table.event("2-5").play("join IN\ndeploy IN-CVL to sunda-strait\ndeploy IN-SAG to sunda-strait")

    table = india(opening(f"{ALLIANCE} indian-brigade"))
    assert table.at("IN-INF") == "sunda-strait"
    assert table.play("join ID").until("US action").play("op 12").refused("send IN-INF to celebes") == "O16"
    table.play("send IN-INF to sumatra").event("2-5").play("recall IN-SAG\nrecall IN-CVL\ndone")
    assert table.at("IN-INF") == "withdrawn"
    assert india(opening(f"{ALLIANCE} indian-brigade").event("2-1").next("PRC")).at("IN-INF") == "waiting"


@allows("O20")
@limits("O20")
def test_both_shores_of_malacca_are_worth_a_point_even_contested():
    table = opening("malacca").play("op 12\nsend PRC-MARINE-2 to singapore")
    assert table.points == 0
    table.play("send PRC-MARINE-3 to sumatra\ndeploy ID-MARINE to borneo")
    assert table.points == 2
    assert table.play("hit PRC-MARINE-2").points == 1


@allows("O23")
@limits("O23")
def test_raids_on_the_mainland_need_the_option():
    assert opening("").play("op 5").refused("raid vietnam from south-china") == "op-5"
    table = opening("bombing-mainland").play("op 5")
    assert table.refused("raid central-china from taiwan") == "op-5"
    table.play("raid vietnam from south-china").put("taiwan", "US-MARINE-1 US-F35-1").next("US").play("op 5")
    assert {"raid south-china from vietnam", "raid central-china from taiwan"} <= set(table.orders)


@allows("O31")
@limits("O31")
def test_a_landing_on_brunei_brings_in_malaysia_and_its_capture_a_point():
    table = opening("brunei").play("op 12")
    shot(table, "PRC-J8-1", "BN-INF")
    assert table.state.nations["MY"] == "neutral"
    table.play("send PRC-MARINE-2 to brunei").idle()
    assert (table.state.nations["MY"], table.state.nations["ID"], table.points) == ("at-war", "neutral", 0)
    assert shot(table, "BN-INF", "PRC-MARINE-2")["strength"] == 2
    table.play("hit BN-INF\nsend PRC-J8-1 to brunei\ndone\nop 5")
    assert (table.points, "raid borneo from brunei" in table.orders) == (1, True)


@allows("O33")
@limits("O33")
def test_a_neutral_vietnam_enters_for_the_spratlys_or_by_event_and_never_leaves():
    assert setting_up("neutral-vietnam").state.nations["VN"] == "neutral"
    assert opening("neutral-vietnam").play("op 12\nsend PRC-MARINE-2 to spratlys").state.nations["VN"] == "at-war"
    table = opening("neutral-vietnam").event("2-2").play("roll 1\nlose PRC-J8-1\nop 12")
    assert table.refused("send VN-SAG to south-china-sea") == "neutrality"
    assert [table.next("PRC").event("2-1").state.nations["VN"] for _ in range(2)] == ["at-war"] * 2
    assert table.next("PRC").event("2-5").refused("leave VN") == "O33"


def test_the_event_that_brings_the_philippines_in_takes_none_of_its_units():
    table = opening("philippine-subversion").event("1-1").play("join PH").until("US action")
    assert (table.state.nations["PH"], table.rulings("subversion")) == ("at-war", [])


def test_an_air_assault_brigade_crosses_no_sea_even_from_shore_to_shore():
    table = opening(ALLIANCE).play("op 12")
    assert table.refused("send PRC-AA-1 to spratlys") == "O13"
    assert table.play("done\nop 22\nsend PRC-AA-3 to spratlys").at("PRC-AA-3") == "spratlys"


def test_with_the_pool_empty_the_crisis_takes_from_the_map_and_not_from_the_bases():
    table = opening(ALLIANCE)
    table.put("withdrawn", " ".join(unit.id for unit in table.scenario.select(start="ground-air-pool"))).event("2-2")
    assert ("lose US-P3" in table.orders, "lose US-B1" in table.orders) == (True, False)
