import pytest

from tests.domain.games.pacific_storm.storm import opening, prc_action, us_action
from tests.domain.tableside.table import allows, limits


def korean_roll(table, die=3, result="stalemate"):
    table.play(f"op 11\nmodifier 0\nroll {die}")
    if table.waiting.prompts[0].form.startswith("given"):
        table.play(table.waiting.prompts[0].form.format(value=result))
    return table.rulings("korea")[-1].values["roll"]


@allows("op-2")
@limits("op-2", "op-11")
def test_the_us_starts_the_korean_war_only_after_the_nuclear_threat():
    assert [us_action().refused(order) for order in ("op 2", "op 11")] == ["op-2", "op-11"]
    table = opening().play("op 29").next("US").play("op 2")
    assert [table.state.nations[korea] for korea in ("NK", "SK")] == ["at-war"] * 2
    assert table.next("PRC").refused("op 2") == "op-2"


@allows("H1", "op-29")
@limits("H1", "op-29")
def test_the_dmz_favours_the_defender_but_for_one_roll_after_the_threat():
    table = prc_action().play("op 2")
    assert [korean_roll(table.next(seat)) for seat in ("US", "PRC")] == [4, 2]
    table.next("PRC").play("op 29")
    assert [korean_roll(table.next("PRC")) for _ in range(2)] == [4, 2]
    assert table.next("PRC").refused("op 29") == us_action().refused("op 29") == "op-29"


def test_the_us_keeps_the_dmz_if_it_starts_the_war():
    assert korean_roll(opening().play("op 29").next("US").play("op 2").next("PRC")) == 3


@allows("op-11")
@pytest.mark.parametrize(("die", "points", "korea"), [(6, 4, "PRC"), (1, -4, "US")])
def test_an_owners_table_decides_korea(die, points, korea):
    table = prc_action(files={"korea.csv": "roll,result\n0,US\n5,PRC"}).play("op 2").next("PRC")
    table.play(f"op 11\nmodifier 0\nroll {die}").next("US")
    assert (table.points, table.state.control["south-korea"], table.refused("op 11")) == (points, korea, "op-11")
    if korea == "PRC":
        assert table.at("US-MECH-1") == "us-bases"
        assert table.play("op 12").refused("send US-MARINE-1 to south-korea") == "areas"


def test_a_korean_roll_stands_when_its_modifier_is_corrected():
    table = prc_action().play("op 2").next("PRC")
    korean_roll(table)
    assert table.play("correct 1 = modifier 2").sheet("Rolls made before a correction")[0][1] == "the Korean war"


@allows("op-4")
@limits("op-4")
def test_two_airborne_units_go_to_taiwan_once():
    table = opening().play("op 4")
    assert table.refused("lift PRC-PARA-1, PRC-PARA-2, PRC-PARA-3") == table.refused("lift PRC-INF-2") == "op-4"
    assert table.play("lift PRC-PARA-1, PRC-PARA-2").at("PRC-PARA-1 PRC-PARA-2") == "taiwan taiwan"
    assert table.refused("op 4") == "op-4"


@allows("op-5")
@limits("op-5")
def test_air_raids():
    table = us_action().play("op 5")
    assert "raid kyushu from honshu" in table.orders
    assert table.refused("raid south-china from vietnam") == table.refused("raid singapore from malaya") == "op-5"
    assert table.play("raid kyushu from honshu").rulings("raid")[0].values["basis"] == "this scenario allows"


@allows("op-7")
@limits("op-7")
def test_the_us_airlifts_two_light_units_to_two_places():
    table = us_action().play("op 7")
    for order in ("US-MECH-1 to guam", "AU-INF to guam and US-PARA-1 to guam", "AU-INF to guam and JP-INF to kyushu"):
        assert table.refused(f"airlift {order}") == "op-7"
    assert table.play("airlift AU-INF to guam and US-PARA-1 to kyushu").at("AU-INF US-PARA-1") == "guam kyushu"


@pytest.mark.parametrize(
    ("die", "result", "ends"), [(2, "hit", "north-china"), (3, "hit", "eliminated"), (2, "miss", "taiwan")]
)
def test_a_chinese_airlift_is_intercepted(die, result, ends):
    table = opening().play(f"op 7\nairlift PRC-INF-2 to taiwan\nintercept with US-F35-1\nroll {die}\nresult {result}")
    assert table.at("PRC-INF-2") == ends


@allows("op-8")
@limits("op-8")
def test_reinforcements_are_at_least_half_naval():
    table = us_action().play("op 8\nroll 3")
    assert table.refused("naval 1") == opening().refused("op 8") == "op-8"
    table.play("naval 2\ndraw US-CVX\ndraw US-DDX-2")
    assert table.refused("draw US-CVN-4") == "op-8"
    table.play("draw US-F22\ndraw US-B52\ndraw US-SAM")
    assert (table.at("US-CVX US-SAM"), table.state.phase) == ("us-bases us-bases", "PRC event")
    assert us_action(readings={"naval-share": "half"}).play("op 8\nroll 3").waiting.purpose.endswith("naval pool")


@allows("op-9")
@limits("op-9")
def test_each_neutral_is_courted_once():
    table = us_action().play("op 9\ncourt PH\nroll 5").next("US").play("op 9")
    assert table.refused("court PH") == table.refused("court SG") == "op-9"
    table.play("court ID\nroll 4\ndeploy ID-MARINE to celebes")
    assert [table.state.nations[name] for name in ("PH", "ID")] == ["neutral", "at-war"]


@allows("op-21")
@limits("op-21")
@pytest.mark.parametrize(("die", "ends"), [(5, "okinawa"), (6, "eliminated")])
def test_a_chinese_drop(die, ends):
    table = opening().put("taiwan", "PRC-PARA-2").play("op 21")
    for order in ("PRC-PARA-1 on guam across 3", "PRC-PARA-1 on south-korea across 1", "PRC-PARA-2 on luzon across 1"):
        assert table.refused(f"drop {order}") == "op-21"
    assert table.play(f"drop PRC-PARA-1 on okinawa across 2\npass\nroll {die}").at("PRC-PARA-1") == ends


@allows("op-24")
@limits("op-24")
def test_lone_wolves():
    table = opening().play("op 24")
    assert table.refused("wolf PRC-SSK-1 at US-CVN-1") == "op-24"
    table.play("wolf PRC-SSX-1 at US-CVN-1\nroll 1\nresult hit\ndone\nop 24\nwolf RU-SSN-1 at US-CVN-1\nroll 1")
    assert "making 2" in table.waiting.question
    table.play("result miss")
    assert [[one.by for one in shot.modifiers] for shot in table.rulings("shot")] == [[], [1]]
    assert table.state.hits == {"US-CVN-1": 1}


@allows("H3")
@limits("H3")
def test_replacements():
    lost = "PRC-ARMOR PRC-MARCORPS PRC-SAM-1 PRC-PARA-1 PRC-MARINE-2 PRC-J8-1 PRC-J8-2 PRC-TU16-1 PRC-J6 PRC-F16"
    table = prc_action().put("eliminated", f"{lost} PRC-SAG-1 PRC-SSK-1 PRC-SSN-1 RU-SAG-1").play("op 26")
    assert table.orders == ["replace PRC-ARMOR", "pass"]
    assert table.play("replace PRC-ARMOR\ndeploy PRC-ARMOR to south-china").orders == ["replace PRC-SAM-1", "pass"]
    assert table.play("pass").waiting.among == ("PRC-J8-1", "PRC-J8-2")
    assert table.play("draw PRC-J8-2\ndeploy PRC-J8-2 to north-china").waiting.among == ("PRC-SAG-1", "PRC-SSK-1")
    table.play("draw PRC-SSK-1\ndeploy PRC-SSK-1 to south-china")
    assert table.at("PRC-ARMOR PRC-J8-2 PRC-SSK-1") == "south-china north-china south-china"
    for _ in range(2):
        table.next("PRC").play("op 26\npass")
    assert table.next("PRC").refused("op 26") == "H3"


@allows("op-30")
@limits("op-30")
@pytest.mark.parametrize(
    ("dice", "ends", "points"), [("3 2", "eliminated central-china", 0), ("1 6", "central-china central-china", 1)]
)
def test_the_missile_strike(dice, ends, points):
    table = us_action().next("US")
    assert table.refused("op 30") == "op-30"
    table.next("US").play("op 30")
    for pair in ("PRC-SSM and PRC-CG", "PRC-CG and PRC-F16", "PRC-CG and PRC-CG"):
        assert table.refused(f"strike {pair}") == "op-30"
    table.play("strike PRC-CVG and PRC-MARCORPS\n" + "\n".join(f"roll {die}" for die in dice.split()))
    assert (table.at("PRC-CVG PRC-MARCORPS"), table.points) == (ends, points)
    assert table.next("US").refused("op 30") == "op-30"


@allows("op-31")
@limits("op-31")
def test_the_nuclear_ops_are_refused_and_never_offered():
    table = opening()
    assert table.refused("op 31") == table.refused("op 32") == "op-31"
    assert {"op 28", "op 31", "op 32"} & set(table.orders) == {"op 28"}


def test_only_lone_wolves_act_in_op_24_and_only_aircraft_in_op_5():
    table = opening().play("op 24\nwolf RU-SSN-1 at US-CVN-1\nroll 6\nresult miss")
    assert table.refused("fire PRC-SSK-1 at US-CVN-1") == table.refused("send PRC-CG to taiwan") == "op-24"
    assert "making 2" in table.play("fire RU-SSN-2 at US-CVN-1\nroll 1").waiting.question
    table.play("result miss\nfire US-SAG-1 at RU-SSN-2\nroll 6\nresult miss\ndone")
    assert table.play("op 5\nraid okinawa from taiwan").refused("fire PRC-CG at US-F35-1") == "op-5"


def test_an_op_can_be_finished_when_a_correction_leaves_it_nothing_to_do():
    table = us_action().play("op 9").put("malaya", "PRC-INF-2").play("deploy MY-SAG to java-sea")
    table.put("luzon", "PRC-INF-3").play("deploy PH-MARINE to luzon\ndeploy PH-SAG to luzon-sea")
    assert "done" not in table.orders
    assert table.put("borneo", "PRC-INF-4").play("deploy ID-MARINE to borneo\ndone").state.phase == "PRC event"


def test_a_corrected_korean_result_says_that_the_roll_stands():
    table = prc_action().play("op 2").next("PRC")
    korean_roll(table)
    assert table.play("correct 2 = given korea row 2 column result is US").said("korea-stands")
    assert table.points == 0


def test_each_op_and_event_is_a_ruling_for_the_audit():
    table = opening().play("op 20").event("2-6")
    assert table.said("op")[:2] == ["PRC conducts Op 20, as in the base game.", "PRC conducts Op 12: Naval movement."]
    assert [(one.rule, one.values["roll"]) for one in table.rulings("event")] == [("base-events", "2-6")]
