import pytest

from tests.domain.games.pacific_storm.options.taking import opening, question, setting_up, shot
from tests.domain.tableside.table import allows, limits
from workers.bots.pacific_storm import Admiral

NUCLEAR = "neutral-japan nuclear-japan"


@allows("O5")
@limits("O5")
def test_a_stronger_japan_goes_anywhere_but_korea():
    table = setting_up("jsdf-buildup").play("ready\ndraw c4i\ndraw asat\ndeploy JP-SAG-1 to java-sea")
    assert table.refused("deploy JP-SAG-2 to java-sea") == "setup"
    assert table.at("US-MARINE-2 US-SAG-4 US-F16-2") == "us-bases naval-pool honshu"
    table.until("US action").play("op 12\nsend JP-F15-1 to guam\nsend JP-INF, JP-MARINE to east-china-sea")
    assert table.refused("send JP-LW to east-china-sea") == "transport"
    assert table.refused("send JP-F15-2 to south-korea") == "O5"
    assert table.next("US").play("op 21\ndrop JP-PARA on spratlys").at("JP-PARA") == "spratlys"
    table.next("US").play("op 8\nroll 1\nnaval 1\ndraw JP-SAG-7\ndraw US-P8\ndraw US-B52")
    assert table.at("JP-SAG-7") == "honshu"


@allows("O6")
@limits("O6")
def test_a_nationalist_japan_stays_once_invaded_or_once_korea_is_decided():
    assert opening("nationalist-japan").event("6-2").play("pass").state.nations["JP"] == "out"
    invaded = opening("nationalist-japan").play("op 12\nsend PRC-MARINE-1 to okinawa")
    decided = opening("nationalist-japan", files={"korea.csv": "roll,result\n0,US"}).next("PRC").play("op 2")
    decided.next("PRC").play("op 11\nmodifier 0\nroll 1")
    for table in (invaded, decided):
        assert table.event("6-2").rulings("no-event")
        assert table.state.nations["JP"] == "at-war"


def test_a_neutral_japan_has_its_own_set_up_and_no_foreign_garrison():
    table = setting_up("neutral-japan us-drones")
    stacks = {
        area: sorted(unit.type for unit in table.scenario.select(start=area))
        for area in ("honshu", "kyushu", "okinawa")
    }
    assert stacks == {
        "honshu": ["F15", "F15", "INF", "LW", "MARINE", "SAG", "SAG", "SAG", "SSK", "SSK"],
        "kyushu": ["CORPS", "F15", "P3", "SAG", "SAG", "SSK"],
        "okinawa": ["F15", "LW", "SAG"],
    }
    assert table.at("US-MARINE-1 US-F16-2 US-F16-1") == "guam guam south-korea"
    assert set(table.at("US-MARINE-2 US-F35-1 US-CVN-2 US-SAG-3 US-SAG-4").split()) == {"us-bases"}
    assert len(table.scenario.select(start="us-drones")) == 3


@allows("O24")
@limits("O24")
def test_event_6_2_brings_japan_in_under_its_old_limits():
    table = opening("neutral-japan").next("US").play("op 12")
    refused = [
        table.refused(f"send {move}")
        for move in ("US-SAG-1 to kyushu-strait", "JP-SAG-1 to yellow-sea", "US-B1 to honshu")
    ]
    assert refused == ["O24", "neutrality", "neutrality"]
    table.event("6-2").play("op 12\nsend US-SAG-1 to kyushu-strait")
    assert (table.points, table.refused("send JP-F15-1 to guam")) == (0, "H8")
    assert table.event("6-2").state.nations["JP"] == "at-war"
    assert table.event("2-5").refused("leave JP") == "O24"


def test_attacking_japan_costs_a_point_and_frees_its_hands():
    table = opening("neutral-japan").play("op 17")
    shot(table, "PRC-J10-1", "JP-SAG-4")
    assert (table.state.nations["JP"], table.points) == ("at-war", -1)
    assert table.next("US").play("op 12\nsend JP-F15-1 to guam").refused("send JP-INF to south-korea") == "O24"


def test_the_sea_of_japan_is_judged_at_the_end_of_each_action_step():
    table = opening("neutral-japan").play("op 12\nsend PRC-SAG-1, PRC-SAG-2 to sea-of-japan").event("6-2")
    assert (table.points, table.next("PRC").points) == (0, 1)
    assert table.next("US").play("op 12\nsend JP-SAG-1, JP-SAG-2 to sea-of-japan").points == 1
    assert table.play("done").points == 0


def korean_war(names, us="asat rods"):
    return setting_up(names).opened(us=us).next("PRC").play("op 2")


@allows("O12")
@limits("O12")
@pytest.mark.parametrize(
    ("target", "die", "lost"), [("JP-INF", 2, True), ("JP-INF", 3, False), ("JP-P3", 1, True), ("JP-SAG-1", 2, False)]
)
def test_north_korea_strikes_japan_for_free(target, die, lost):
    table = korean_war("nk-missiles")
    assert table.refused("launch at US-INF-1") == "O12"
    assert (table.play(f"launch at {target}\npass\nroll {die}").at(target) == "eliminated") == lost


def test_the_strike_follows_op_29_only_once_the_war_has_begun():
    assert question(opening("nk-missiles").play("op 29")) == ("PRC", "sequence")
    assert question(korean_war("nk-missiles").next("PRC").play("op 29")) == ("PRC", "O12")


@pytest.mark.parametrize(("die", "stopped"), [(1, False), (2, True)])
def test_the_american_bmd_chit_stops_a_north_korean_missile_on_2_or_more(die, stopped):
    table = korean_war("nk-missiles", us="bmd rods").play(f"launch at JP-INF\nplay bmd\nroll {die}")
    assert (table.state.spent["US"], table.state.phase == "US event") == (["bmd"], stopped)
    assert korean_war("nk-missiles").play("launch at JP-INF").refused("play bmd") == "chits"


@allows("O26")
@limits("O26")
def test_japans_chit_meets_the_first_missile_and_no_other():
    table = opening("japanese-bmd").play("op 25")
    assert table.refused("fire PRC-SSM at JP-P3") == table.refused("hit JP-P3") == "O26"
    assert question(table.play("launch at JP-P3\nroll 3")) == ("PRC", "base-ops")
    assert table.play("launch at JP-P3\npass\nroll 1\nresult hit").at("JP-P3") == "eliminated"
    assert question(opening("japanese-bmd").play("op 25\nlaunch at JP-P3\nroll 2")) == ("US", "O26")


@pytest.mark.parametrize(("die", "next_up"), [(1, "combat"), (2, "base-ops")])
def test_the_american_chit_against_op_25_is_declared_and_the_bot_can_declare_it(die, next_up):
    table = (
        setting_up("japanese-bmd").opened(us="bmd rods").play(f"op 25\nlaunch at JP-P3\nroll 1\nplay bmd\nroll {die}")
    )
    table.play(Admiral(1).choose(table.match, table.match.choices("US")))
    assert (table.waiting.rule, table.state.spent["US"]) == (next_up, ["bmd"])


def answers(table, dice):
    return table.play(f"roll {dice}").rulings("nuclear-roll")[-1].values["result"].startswith("Japan answers")


def taking(island):
    garrison = {"okinawa": "JP-LW-3", "kyushu": "JP-CORPS"}[island]
    return opening(NUCLEAR).put("eliminated", garrison).play(f"op 12\nsend PRC-MARINE-1 to {island}")


def command_of_the_sea(**settings):
    table = opening(NUCLEAR, **settings).play("op 12\nsend PRC-SAG-1, PRC-SAG-2 to sea-of-japan")
    return table.event("6-2").play("op 12\ndone")


@allows("O25")
@limits("O25")
@pytest.mark.parametrize(
    ("outrage", "short", "enough"),
    [
        (lambda: taking("okinawa"), "4 5", "4 6"),
        (lambda: taking("kyushu"), "4 4", "4 5"),
        (lambda: opening(NUCLEAR).play("op 25\nlaunch at JP-P3\npass\nroll 6\nresult miss"), "4 5", "4 6"),
        (lambda: opening(f"{NUCLEAR} japanese-bmd").play("op 25\nlaunch at JP-P3\nroll 3"), "4 6", "5 6"),
        (lambda: korean_war(f"{NUCLEAR} nk-missiles").play("launch at JP-P3\npass\nroll 6"), "4 6", "5 6"),
        (command_of_the_sea, "6 6", "5 6"),
    ],
    ids=["okinawa", "kyushu", "ssm", "ssm shot down", "north korea", "sea of japan"],
)
def test_each_outrage_has_its_threshold(outrage, short, enough):
    assert (answers(outrage(), short), answers(outrage(), enough)) == (False, True)


def test_a_reading_lets_a_twelve_answer_for_the_sea_of_japan():
    assert answers(command_of_the_sea(readings={"sea-of-japan-roll": "eleven-up"}), "6 6")


def test_a_nuclear_answer_ends_the_game_or_takes_a_unit_and_gives_a_point():
    assert taking("okinawa").play("roll 6 6\nroll 5").result == ("US", "nuclear war")
    table = command_of_the_sea().play("roll 5 6\nroll 4")
    assert (table.orders, table.points) == (["lose PRC-SAG-1", "lose PRC-SAG-2"], 2)
    table = taking("okinawa").play("roll 6 6\nroll 1")
    assert table.orders == ["lose PRC-J10-3", "lose PRC-J8-1", "lose PRC-J8-4"]
    table.play("lose PRC-J8-1\nsend PRC-MARINE-1 to taiwan").put("okinawa", "JP-INF").put("honshu", "JP-INF")
    assert question(table.play("send PRC-MARINE-1 to okinawa")) == ("PRC", "base-ops")


def test_a_neutral_japan_may_be_nationalist_too():
    table = opening("nationalist-japan neutral-japan").play("op 12\nsend PRC-MARINE-1 to okinawa")
    assert (table.event("6-2").state.nations["JP"], table.points) == ("at-war", -1)


def test_the_strike_follows_chinas_op_11_and_not_the_us_sides():
    def after_op_11(seat):
        table = opening("nk-missiles", files={"korea.csv": "roll,result\n2,stalemate\n4,stalemate"})
        return question(table.next("PRC").play("op 2").next(seat).play("op 11\nmodifier 0\nroll 3\ndone"))

    assert (after_op_11("PRC"), after_op_11("US")) == (("PRC", "O12"), ("PRC", "sequence"))


def test_japans_strike_may_fall_on_north_korea_once_that_is_at_war():
    table = korean_war(f"{NUCLEAR} nk-missiles").play("launch at JP-P3\npass\nroll 6\nroll 6 6\nroll 1")
    assert "lose NK-AIR" in table.orders
