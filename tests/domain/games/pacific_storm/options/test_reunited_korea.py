from collections import Counter

import pytest

from tests.domain.games.pacific_storm.options.taking import opening, setting_up, shot
from tests.domain.tableside.table import allows, limits


def at_war(names=""):
    return opening(f"reunited-korea {names}").next("PRC").play("op 2").next("PRC")


def fought(table, die, chinese=0, allied=0):
    """Op 11, with every value that the text lacks declared alike for a side. The corps's printed 6 gives -1."""
    table.play("op 11")
    while prompts := getattr(table.waiting, "prompts", ()):
        table.play(prompts[0].form.format(value=chinese if table.waiting.seat == "PRC" else allied))
    return table.play(f"roll {die}")


def take_losses(table):
    while table.waiting.rule == "O28":
        table.play(table.orders[0])
    lost = [table.scenario.units[unit] for unit, at in table.state.at.items() if at == "eliminated"]
    chinese = Counter(unit.kind for unit in lost if unit.nation == "PRC")
    steps = sum(unit.steps for unit in lost if unit.nation != "PRC") + sum(table.state.hits.values())
    return chinese["ground"], chinese["air"], steps


def test_one_korea_has_its_own_forces_and_no_garrison():
    table = setting_up("reunited-korea")
    assert Counter(unit.type for unit in table.scenario.select(start="korea")) == {
        "SAG": 2,
        "SSK": 2,
        "F16": 2,
        "CORPS": 1,
    }
    assert (table.scenario.select("NK"), table.at("US-MECH-1 US-F16-1")) == ([], "us-bases honshu")
    assert [area.id for area in table.match.presenter.board().areas if "korea" in area.id] == ["korea"]


@allows("O28")
@limits("O28")
def test_korea_is_closed_until_china_attacks_but_for_one_brigade():
    table = opening("reunited-korea")
    assert table.refused("op 29") == table.play("op 5").refused("raid korea from north-china") == "O28"
    assert table.next("US").refused("op 2") == "op-2"
    assert table.play("op 12").refused("send US-F16-1 to korea") == "neutrality"
    table.next("US").play("op 7\nequip US-MECH-1 in korea").put("us-bases", "US-MECH-2").next("PRC").play("op 2")
    assert table.next("US").play("op 7").refused("equip US-MECH-2 in korea") == "O28"
    assert table.next("PRC").play("op 5\nraid korea from north-china").refused("send PRC-J8-1 to korea") == "O28"
    assert table.next("US").play("op 16\nsend US-F16-1 to korea").at("US-F16-1 US-MECH-1") == "korea korea"


def test_the_modifiers_count_tens_for_china_and_fives_for_the_allies():
    table = at_war("arsenal-ship").put("north-china", "PRC-MARCORPS").put("yellow-sea", "US-BSG US-CVN-1 US-SAG-1")
    [ruling] = fought(table, 6, chinese=3, allied=1).rulings("korea")
    # China has three air units and five brigades. The allies: the corps 6, the BSG 4, a CVN and seven air units.
    assert [(one.reason.split()[0], one.by) for one in ruling.modifiers] == [("24", 2), ("18", -3)]
    assert ruling.values["roll"] == 5


@pytest.mark.parametrize(
    ("roll", "losses"), [(1, (2, 1, 0)), (2, (1, 1, 0)), (3, (2, 0, 1)), (4, (1, 0, 2)), (5, (1, 0, 1)), (6, (1, 0, 2))]
)
def test_each_stalemate_takes_its_losses(roll, losses):
    table = fought(at_war(), roll, chinese=2)
    assert (table.rulings("korea")[0].values["roll"], take_losses(table), table.points) == (roll, losses, 0)
    assert table.at("SK-CORPS") == ("eliminated" if roll == 6 else "korea")


def test_a_us_victory_sends_the_koreans_home_and_ends_the_raids():
    table = fought(at_war().put("korea", "US-INF-1"), 1, allied=2)
    assert (take_losses(table), table.points, table.at("SK-CORPS SK-SAG-1")) == ((3, 1, 0), -2, "withdrawn withdrawn")
    table.next("US").play("op 16\nsend US-F16-1 to korea").next("PRC")
    assert table.refused("op 11") == "op-11"
    assert table.play("op 5").refused("raid korea from north-china") == "O28"
    assert table.next("PRC").play("op 17").refused("fire PRC-J12-1 at US-F16-1") == "O28"


def test_a_chinese_victory_clears_korea_and_closes_it():
    table = fought(at_war().put("korea", "US-INF-1").put("yellow-sea", "SK-SAG-1"), 6, chinese=4)
    assert (take_losses(table)[:2], table.points) == ((1, 0), 3)
    assert set(table.at("US-INF-1 SK-CORPS SK-F16-1 SK-SAG-1").split()) == {"eliminated"}
    assert table.next("US").play("op 7").refused("equip US-MECH-1 in korea") == "O28"
    assert table.next("US").play("op 12").refused("send US-F16-1 to korea") == "neutrality"


@allows("O30")
@limits("O30")
def test_the_kimists_count_three_in_korea_fall_first_and_never_return():
    table = at_war("kimists").event("2-2").play("roll 1")
    assert table.refused("lose PRC-KIMIST-1") == "event-2-2"
    assert shot(table.play("lose PRC-J8-2\nop 12"), "PRC-KIMIST-1", "SK-CORPS")["strength"] == 1
    fought(table.next("PRC"), 4)
    assert table.rulings("korea")[0].modifiers[0].reason.startswith("6 ")
    assert (take_losses(table), table.at("PRC-KIMIST-1 PRC-KIMIST-2")) == ((2, 0, 1), "eliminated eliminated")
    assert table.next("PRC").play("op 26").state.phase == "US event"
