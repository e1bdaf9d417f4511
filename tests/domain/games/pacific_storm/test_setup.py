from collections import Counter

import pytest

from domain.errors import UnusableInput
from domain.games.pacific_storm.rules import deployment
from domain.games.pacific_storm.rules import limits as bounds
from domain.games.pacific_storm.scenario import Move
from tests.domain.games.pacific_storm.storm import Storm, opening
from tests.domain.tableside.table import allows, limits


def count(units, by="type"):
    return Counter(getattr(unit, by) for unit in units)


@allows("setup")
def test_the_forces_add_up_to_the_texts_totals():
    scenario = Storm().scenario
    chinese = scenario.select("PRC")
    assert count(unit for unit in chinese if unit.kind == "sub") == {"SSX": 2, "SSN": 3, "SSK": 7}
    assert count(chinese, "kind") == {"surface": 15, "sub": 12, "air": 5 + 15 + 4, "ground": 5 + 23}
    pools = scenario.select(start="naval-pool") + scenario.select(start="ground-air-pool")
    assert count(pools, "kind") == {"surface": 9, "sub": 5, "ground": 15, "air": 8}
    nations = count(scenario.units.values(), "nation")
    assert [nations[name] for name in ("US", "RU", "JP", "VN", "AU")] == [37 + 28, 15, 16, 5, 5]


def test_the_default_set_up_keeps_every_limit():
    table = Storm()
    now = table.match.rules.situation(table.state)
    assert not list(deployment.setup_objections(now, table.state.at))
    for unit in now.units():
        assert unit.start in unit.allowed or not unit.allowed
        assert not list(bounds.crowding(now, Move((unit,), unit.start, now.seat_of(unit)), table.state.at))
        assert not list(bounds.off_limits(now, unit, unit.start))


@limits("setup")
@pytest.mark.parametrize(
    ("order", "says"),
    [
        ("deploy PRC-CVG to yellow-sea", "cannot start"),
        ("deploy PRC-CVL-2 to yellow-sea", "1 Chinese CVL at sea"),
        ("deploy PRC-SAG-1 to yellow-sea", "2 Chinese SAGs"),
        ("deploy PRC-SSN-3 to java-sea", "2 Chinese SSNs"),
        ("deploy PRC-SSK-1 to java-sea", "2 Chinese SSKs"),
        ("deploy PRC-SSX-2 to java-sea", "1 Chinese SSX"),
        ("deploy PRC-SSK-1 to taiwan", "1 submarine in Taiwan"),
        ("deploy PRC-SAG-1, PRC-SAG-2 to central-china", "6 surface units"),
        ("deploy PRC-SAG-1, PRC-SAG-2, PRC-SAG-3 to taiwan", "3 surface units"),
        ("deploy PRC-J8-1, PRC-J8-2, PRC-J8-3 to taiwan", "bases 5"),
        ("deploy PRC-TU16-1 to south-china", "one area"),
        ("deploy NK-SSK-1 to north-korea-east", "each has one"),
        ("deploy US-CVN-1 to java-sea", "not yours"),
    ],
)
def test_a_placement_beyond_the_limits_is_refused(order, says):
    assert says in Storm().refusal(order).reason


def test_a_side_may_change_its_defaults():
    table = Storm().play("deploy PRC-SAG-1 to central-china\ndeploy PRC-SAG-2, PRC-SAG-3 to taiwan")
    assert table.at("PRC-SAG-1 PRC-SAG-3") == "central-china taiwan"
    assert (
        Storm(readings={"bombers": "apart"}).play("deploy PRC-TU16-1 to south-china").at("PRC-TU16-1") == "south-china"
    )


def test_australia_deploys_one_unit_forward():
    table = Storm().play("ready\ndraw c4i\ndraw c4i\ndeploy AU-SSK to banda-sea")
    assert "1 Australian" in table.refusal("deploy AU-F16 to guam").reason


def test_an_owners_files_replace_what_is_reconstructed():
    files = {
        "units.csv": "unit,start,surface\nNK-AIR,absent,\nUS-CVN-1,marianas-sea,6 3",
        "points.csv": "item,points\nspratlys,5",
        "steps.csv": "step,order,seat,kind,event_on\nA,1,PRC,action,\nB,2,US,action,",
        "chits.csv": "chit,name,prc,us\ncyber,Cyber,3,3",
    }
    table = Storm(files=files).opened("cyber cyber", "cyber cyber").put("spratlys", "PRC-INF-2")
    assert "NK-AIR" not in table.state.at
    assert table.match.scene().summary.pieces["US-CVN-1"].face == "6"
    assert table.sheet("China's victory points")[0] == ["China holds Spratly Islands (owner)", "+5"]
    assert table.play("op 12\ndone\nop 12\ndone").state.phase == "US action"


@pytest.mark.parametrize(
    ("file", "text", "says"),
    [
        ("units.csv", "unit,start\nSG-SAG,singapur", "SG-SAG: there is no area 'singapur'. Did you mean singapore"),
        ("units.csv", "unit,allowed\nSG-SAG,jav-sea", "Did you mean java-sea"),
        ("units.csv", "unit,nation,type,kind,steps,start\nMy {ship},SG,SAG,surface,1,singapore", "with capitals"),
        ("points.csv", "item,points\nspratley,2", "Did you mean spratlys"),
        ("steps.csv", "step,order,seat,kind\nA,1,PRC,action", "one for US"),
    ],
)
def test_a_slip_in_an_owners_file_is_named(file, text, says):
    with pytest.raises(UnusableInput, match=says):
        Storm(files={file: text})


def test_the_set_up_sheets_list_every_unit_until_the_war_begins():
    table = Storm()
    rows = table.sheet("Set-up: China and its allies") + table.sheet("Set-up: the US, its allies and the neutrals")
    assert all(any(unit in units for _, units in rows) for unit in table.state.at)
    assert not [sheet for sheet in opening().match.scene().sheets if sheet.title.startswith("Set-up")]


def test_a_limit_passed_by_consent_holds_up_no_other_placement():
    table = Storm().put("yellow-sea", "PRC-CVL-2").put("north-china", "PRC-TU16-1")
    assert table.play("deploy PRC-SAG-1 to taiwan").refused("deploy PRC-CVL-1 to luzon-sea") == "setup"
    assert table.play("ready\ndraw c4i\ndraw c4i\ndeploy US-CVN-1 to java-sea").at("US-CVN-1") == "java-sea"
