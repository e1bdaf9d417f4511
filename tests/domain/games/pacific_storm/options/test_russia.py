from collections import Counter

import pytest

from tests.domain.games.pacific_storm.options.taking import opening, setting_up, shot
from tests.domain.tableside.table import allows, limits

RUSSIA = "rearmed-russia"


def test_russia_has_the_26_counters_of_the_text():
    units = setting_up(RUSSIA).scenario.select("RU")
    assert Counter(unit.kind for unit in units) == {"surface": 7, "sub": 6, "air": 8, "ground": 5}
    types = Counter(unit.type for unit in units)
    assert [types[one] for one in ("SAG", "SSN", "SSK", "TU22M", "SU47", "PARA", "EKRANOPLAN")] == [4, 4, 2, 3, 2, 2, 1]


def test_two_boats_start_on_one_patrol_and_two_ships_in_the_box():
    table = setting_up(RUSSIA).play("deploy RU-SSN-1 to sea-of-japan\ndeploy RU-SAG-1, RU-CGN to russian-bases")
    assert table.refused("deploy RU-SSN-2 to north-pacific-ocean") == "O17"
    table.play("deploy RU-SSN-2 to sea-of-japan")
    assert table.refused("deploy RU-SSN-3 to sea-of-japan") == table.refused("deploy RU-CVG to russian-bases") == "O17"


@allows("O17")
@limits("O17")
def test_russia_ranges_further_but_not_everywhere():
    table = opening(RUSSIA).play(
        "op 12\nsend RU-QUICK to spratlys\nsend RU-MIG29 to taiwan\nsend RU-SSK to russian-bases"
    )
    moves = ["RU-INF to guam", "RU-SU24 to taiwan", "RU-SU30 to north-china", "RU-EKRANOPLAN to russian-bases"]
    moves += ["PRC-SAG-1 to russian-bases", "RU-INF to russian-bases"]
    assert {table.refused(f"send {move}") for move in moves} == {table.refused("fire US-SSN-1 at RU-SSK")} == {"O17"}
    table.play("send RU-EKRANOPLAN, RU-INF, RU-MARINE to east-china-sea")
    assert table.refused("send RU-PARA to east-china-sea") == "transport"
    assert table.play("done\nop 7\nairlift RU-PARA-2 to taiwan").at("RU-PARA-2") == "taiwan"
    assert table.next("PRC").play("op 16").refused("fire US-F16-2 at RU-SU47-1") == "stealth"


def test_sudden_death_waits_for_the_fourth_action_and_a_quiet_cruise_is_none():
    table, rolls = opening(RUSSIA).play("op 12\nsend RU-SAG-1 to sea-of-japan"), []
    for _ in range(4):
        shot(table.next("PRC").play("op 12"), "RU-SAG-1", "JP-SAG-1")
        rolls.append(table.play("done").waiting.rule == "win-us-e")
    assert rolls == [False, False, False, True]


def test_russian_wolves_have_no_modifier_and_hunt_on_after_china_has_failed():
    table = opening(RUSSIA).play("op 24\nwolf PRC-SSN-1 at US-SAG-1\nroll 6\nresult miss\ndone\nop 24")
    assert table.refused("wolf PRC-SSX-1 at US-SAG-1") == "O17"
    assert not table.play("wolf RU-SSN-1 at US-SAG-1\nroll 6\nresult miss").rulings("shot")[-1].modifiers
    assert table.next("PRC").play("op 24").refused("wolf RU-SSN-2 at US-SAG-1") == "O17"


def test_a_russian_airborne_brigade_sails_only_aboard_the_ekranoplan():
    table = opening(RUSSIA).play("op 12")
    assert {table.refused(f"send RU-PARA to {area}") for area in ("sea-of-japan", "kyushu")} == {"transport"}
    assert table.play("send RU-EKRANOPLAN, RU-INF, RU-PARA to sea-of-japan").at("RU-PARA") == "sea-of-japan"


@pytest.mark.parametrize("loss", ["JP-SAG-1", "US-CVN-1", "RU-SAG-1"])
def test_a_cruise_with_a_declared_hit_is_a_russian_action(loss):
    table = opening(RUSSIA).play(f"op 12\nsend RU-SAG-1 to sea-of-japan\nhit {loss}\ndone")
    assert [ruling.values["count"] for ruling in table.rulings("russian-action")] == [1]
