import pytest

from tests.domain.games.pacific_storm.storm import opening, us_action
from tests.domain.tableside.table import allows, limits

TAIWANS_GARRISON = "PRC-CORPS PRC-INF-1 PRC-RECON-1 PRC-MECH-1 PRC-MARINE-1"


@allows("points")
@limits("points")
def test_the_ledger():
    table = opening().put("spratlys", "PRC-INF-2").put("eliminated", "US-CVN-1 US-AMPH-1 PRC-CVG")
    table.put("taiwan", "US-MARINE-1")
    assert table.points == 5
    table.put("eliminated", TAIWANS_GARRISON)
    assert table.sheet("China's victory points") == [
        ["China holds Spratly Islands (reconstructed)", "+3"],
        ["US-CVN-1 sunk (reconstructed)", "+2"],
        ["The US side holds Taiwan", "-4"],
        ["Total", "1"],
    ]
    assert table.put("taiwan", "PRC-INF-3").put("eliminated", "US-MARINE-1").points == 5


def test_declared_points_follow_a_correction_but_a_hit_does_not():
    table = opening().play("op 12\nscore 2 for a base rule\nfire PRC-SSN-1 at US-CVN-1\nroll 1\nresult hit")
    assert table.play("correct 1 = score -1 for a base rule").points == -1
    assert "correct steps" in table.refusal("correct 2 = result miss").hint
    assert table.play("correct steps US-CVN-1 2").match.summary().pieces["US-CVN-1"].marks == ()


@allows("win-prc-a")
@limits("win-prc-a")
def test_no_carrier_on_the_map():
    table = us_action().play("op 12\nsend US-CVN-1, US-CVN-2 to us-bases\nhit US-CVN-3")
    assert not table.result
    assert table.play("send US-CVN-3 to us-bases").result == ("PRC", "carriers")


@allows("win-prc-b")
@limits("win-prc-b")
def test_chinese_troops_alone_on_guam():
    table = opening().put("guam", "RU-MARINE").play("op 12\nsend PRC-INF-2 to guam\nhit US-INF-1")
    assert not table.result
    assert table.play("send RU-MARINE to russia").result == ("PRC", "Guam")


@allows("win-prc-c")
@limits("win-prc-c")
@pytest.mark.parametrize(("points", "result"), [(9, None), (10, ("PRC", "points"))])
def test_ten_points_at_the_end_of_a_us_action(points, result):
    table = opening().play(f"op 12\nscore {points} for a test").next("US").play("op 12")
    assert not table.result
    assert table.play("done").result == result


@allows("win-prc-d")
@limits("win-prc-d")
@pytest.mark.parametrize(
    ("area", "unit", "result"),
    [
        ("kyushu", "PRC-INF-4", ("PRC", "conquest")),
        ("kyushu", "PRC-PARA-1", None),
        ("okinawa", "PRC-INF-4", None),
        ("mindanao", "PRC-INF-4", None),
    ],
)
def test_conquest_of_four_locales(area, unit, result):
    table = opening().put("eliminated", "JP-CORPS PH-CORPS-1 PH-CORPS-2 PH-MARINE")
    table.put("spratlys", "PRC-INF-2").put("luzon", "PRC-INF-3").put(area, unit).until("US action")
    assert not table.result
    assert table.play("op 12\ndone").result == result


@allows("win-us-a")
@limits("win-us-a")
def test_minus_seven_at_any_time():
    table = opening().play("op 12\nscore -6 for a test")
    assert not table.result
    assert table.play("score -1 for a test").result == ("US", "points")


@allows("win-us-b")
@limits("win-us-b")
@pytest.mark.parametrize(("reading", "us_actions"), [("played", 40), ("at-once", 39)])
def test_forty_chinese_actions(reading, us_actions):
    table = opening(readings={"last-action": reading}).until("PRC action", turn=41)
    assert (table.result, table.state.actions) == (("US", "time"), {"PRC": 40, "US": us_actions})


@allows("win-us-c")
@limits("win-us-c")
def test_no_chinese_unit_on_the_map():
    table = opening()
    table.state.at |= {unit.id: "eliminated" for unit in table.scenario.select("PRC") if unit.type not in ("CG", "J6")}
    assert not table.play("op 12").result
    assert table.play("hit PRC-CG").result == ("US", "annihilation")


@allows("win-us-d")
@limits("win-us-d")
def test_china_concedes():
    assert us_action().refused("concede yes") == "sequence"
    assert opening().play("concede yes").result == ("US", "concession")


@allows("win-us-e")
@limits("win-us-e")
def test_sudden_death_from_the_third_russian_action():
    table = opening().play("op 12\nsend RU-CGN to sea-of-japan\ndone\nop 12\nsend RU-CVG to sea-of-japan\ndone")
    assert table.state.phase == "US event"
    table.next("PRC").play("op 12\ndone").next("PRC").play(
        "op 12\nsend RU-CGN to russia\ndone\nroll 4\nresult survives"
    )
    table.next("PRC").play("op 17\nfire RU-SU24 at JP-SAG-1\nroll 6\nresult miss\ndone\nroll 1\nresult defeat")
    assert table.result == ("US", "sudden death")


@pytest.mark.parametrize("roll", ["3-5", "3-6"])
def test_a_draw(roll):
    assert opening().event(roll).play("mutual-loss yes").result == (None, "mutual loss")


def test_no_button_ends_the_game():
    assert [order for order in opening().orders + opening().event("3-5").orders if order[:2] != "op"] == ["done"]


def test_a_correction_cannot_take_away_what_ended_the_game():
    table = opening().play("op 12\nscore -8 for a test")
    assert "Rewind" in table.refusal("correct 1 = score -1 for a test").hint
    assert table.play("correct 1 = score -7 for a test").points == -7
    table = opening().put("eliminated", "US-CVN-1 US-CVN-2 US-CVN-3")
    assert table.refused("correct move US-CVN-3 to guam") == "win-prc-a"


def test_a_dossier_itemises_a_win_on_points_and_leaves_out_what_is_unknown():
    table = opening().play("op 12\nfire PRC-SSN-1 at US-CVN-1\nroll 6\nresult miss")
    working = table.match.presenter.working(table.rulings("shot")[0])
    assert [figure.label for figure in working.opening] == ["Firer", "Target", "Die", "Result"]
    table.put("spratlys", "PRC-INF-2").play("score -10 for a test")
    assert [one.value for one in table.rulings("victory")[0].inputs] == ["+3", "-10"]
