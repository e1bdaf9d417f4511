from tests.domain.games.pacific_storm.options.taking import opening, question, setting_up, shot
from tests.domain.tableside.table import allows, limits


@allows("O8")
@limits("O8")
def test_surprise_gives_three_ops_and_no_american_first_fire():
    table = setting_up("surprise-attack us-drones")
    assert question(table) == ("US", "setup")
    table.opened("asat rods", "c4i asat")
    assert [table.refused(order) for order in ("op 2", "op 26", "op 28", "play c4i")] == ["opening"] * 4
    table.play("op 12\ndone\nop 12\ndone\nop 12")
    assert [shot(table, unit, "PRC-SAG-5")["nlos"] for unit in ("JP-LW", "US-CVN-1")] == [False, False]
    assert table.play("done").state.phase == "US event"
    assert shot(table.next("PRC").play("op 12"), "JP-LW", "PRC-SAG-5")["nlos"]


@allows("O9")
@limits("O9")
def test_the_second_j13_comes_with_the_second_replacements_and_neither_returns():
    table = opening("j13").play("op 16")
    assert table.refused("fire US-F16-2 at PRC-J13-1") == "stealth"
    assert shot(table, "PRC-J13-1", "US-F16-2")["strength"] == 5
    table.put("eliminated", "PRC-J13-1").next("PRC").play("op 26")
    assert table.next("PRC").at("PRC-J13-1 PRC-J13-2") == "eliminated waiting"
    assert table.play("op 26\ndeploy PRC-J13-2 to south-china").at("PRC-J13-2") == "south-china"


@allows("O10")
@limits("O10")
def test_the_marine_corps_has_three_steps_a_jump_jet_and_one_refit():
    table = opening("marine-corps").play("op 12\nsend PRC-AMPH-2, PRC-MARCORPS to luzon-sea")
    assert table.refused("send PRC-MECH-3 to luzon-sea") == "transport"
    assert table.refused("send PRC-MARCORPS to south-korea") == table.refused("send PRC-JUMPJET to spratlys") == "O10"
    table.play("send PRC-MARCORPS to visayas").idle().idle().put("visayas", "US-INF-1")
    strengths = [shot(table, "PRC-MARCORPS", "US-INF-1")["strength"]]
    for _ in range(2):
        strengths.append(shot(table.play("hit PRC-MARCORPS"), "PRC-MARCORPS", "US-INF-1")["strength"])
    assert (strengths, table.refused("hit PRC-MARCORPS")) == ([4, 3, 2], "H6")

    table.next("PRC").play("op 16\njump")
    assert [shot(table, unit, "US-INF-1")["strength"] for unit in ("PRC-MARCORPS", "PRC-JUMPJET")] == [3, 2]
    assert table.play("send PRC-JUMPJET to taiwan").refused("jump") == "O10"

    assert table.next("PRC").play("op 26").refused("refit from south-philippine-sea") == "O10"
    table.put("south-philippine-sea", "PRC-SAG-1 PRC-SAG-2").next("PRC").play("op 26\nrefit from south-philippine-sea")
    assert table.state.hits["PRC-MARCORPS"] == 1
    assert table.next("PRC").play("op 26").state.phase == "US event"


def test_the_marine_corps_refits_freely_on_the_mainland():
    table = opening("marine-corps").play("op 12\nhit PRC-MARCORPS").next("PRC").play("op 26\nrefit")
    assert table.state.hits["PRC-MARCORPS"] == 0


@allows("O14")
@limits("O14")
def test_the_captured_ships_ignore_the_revolt_and_can_be_replaced():
    table = setting_up("captured-ships")
    assert table.refused("deploy PRC-SSK-8 to taiwan") == "setup"
    table.opened().event("4-4").play("roll 6")
    assert table.at("PRC-F16 PRC-SAG-9") == "eliminated taiwan"
    table.put("eliminated", "PRC-SAG-9 PRC-SSK-8").next("PRC").play("op 26")
    assert sorted(table.waiting.among) == ["PRC-SAG-9", "PRC-SSK-8"]


@allows("O19")
@limits("O19")
def test_the_sskx_is_a_lone_wolf_at_plus_one_and_never_returns():
    table = setting_up("sskx")
    assert table.refused("deploy PRC-SSKX to luzon-sea") == "setup"
    table.opened().play("op 24")
    assert table.refused("wolf PRC-SSK-5 at US-SAG-1") == "op-24"
    table.play("wolf PRC-SSKX at US-SAG-1\nroll 2\nresult hit")
    assert [modifier.by for modifier in table.rulings("shot")[-1].modifiers] == [1]
    assert table.put("eliminated", "PRC-SSKX").next("PRC").play("op 26").state.phase == "US event"


@allows("O27")
@limits("O27")
def test_the_ssm_brigade_is_replaced_once_and_cannot_fire_in_that_step():
    table = opening("missile-depth").put("eliminated", "PRC-SSM").until("PRC event").play("roll 1\nroll 5 1")
    table.play("op 26\nreplace PRC-SSM\ndeploy PRC-SSM to south-china\nop 25")
    assert table.refused("fire PRC-SSM at US-F16-2") == "O27"
    assert shot(table.next("PRC").play("op 25"), "PRC-SSM", "US-F16-2")["firer"] == "PRC-SSM"
    assert table.put("eliminated", "PRC-SSM").next("PRC").play("op 26").state.phase == "US event"
