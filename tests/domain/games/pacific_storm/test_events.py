import pytest

from tests.domain.games.pacific_storm.storm import Storm, opening, prc_action, us_action
from tests.domain.tableside.table import allows, limits


@allows("opening", "sequence")
@limits("opening", "sequence")
def test_the_opening_is_two_ops_that_count_as_one_action():
    table = opening()
    assert [table.refused(order) for order in ("op 2", "op 26", "play c4i", "reveal c4i")] == ["opening"] * 4
    table.play("op 12\ndone")
    assert table.refused("op 2") == "opening"
    table.play("op 17\ndone")
    assert (table.state.phase, table.state.actions) == ("US event", {"PRC": 1})
    table.play("roll 3\nop 12\ndone\nroll 3\nop 2")
    assert (table.state.phase, table.state.actions, table.state.events) == ("US event", {"PRC": 2, "US": 1}, [])


@allows("events")
@limits("events")
def test_the_dice_of_an_event_are_read_in_order():
    table = opening().until("US event").play("roll 2\nroll 2 6")
    assert (table.state.events, table.waiting.rule, table.state.nations["JP"]) == (["2-6"], "base-events", "at-war")
    assert table.refused("mutual-loss yes") == "base-events"


def test_a_double_action_goes_to_the_side_that_rolled_it():
    table = opening().event("5-3").play("op 12\ndone\nop 12\ndone\nroll 6\nop 12\ndone\nroll 6\nop 12\ndone")
    assert [done.seat for done in table.state.ops[2:]] == ["US", "US", "PRC", "US"]
    assert table.state.phase == "PRC event"


@allows("event-2-1")
@limits("event-2-1")
def test_vietnam_drops_out_once():
    table = opening().put("vietnam", "US-P3").event("2-1").play("pass\ndeploy US-P3 to guam")
    assert table.at("VN-SAG VN-AIR-3 US-P3") == "withdrawn withdrawn guam"
    assert table.play("op 16").refused("send US-P3 to vietnam") == "neutrality"
    assert table.event("2-1").waiting.rule == "sequence"


@allows("event-2-2")
@limits("event-2-2")
@pytest.mark.parametrize("roll", ["2-2", "3-1"])
def test_the_land_front_takes_units_until_vietnam_is_out(roll):
    table = opening().event(roll).play("roll 2")
    assert table.refused("lose PRC-SAG-1") == table.refused("lose PRC-MARCORPS") == "event-2-2"
    table.play("lose PRC-J8-1\nlose PRC-INF-2").event(roll).play("roll 1\nlose PRC-J8-2")
    assert table.at("PRC-J8-1 PRC-INF-2 PRC-J8-2").split() == ["withdrawn"] * 3
    assert table.event("2-1").play("pass").event(roll).waiting.rule == "sequence"


@allows("event-4-4")
@limits("event-4-4")
def test_taiwans_revolt():
    table = opening().event("4-4").play("roll 4")
    assert (table.state.hits["PRC-CORPS"], table.at("PRC-F16")) == (1, "taiwan")
    table.event("4-5").play("roll 5")
    assert table.at("PRC-CORPS PRC-F16") == "eliminated eliminated"
    assert table.event("4-4").waiting.seat == "US"
    assert table.refused("lose PRC-J8-1") == table.refused("lose PRC-SAG-4") == "event-4-4"
    assert "pass" in table.orders
    assert table.play("lose PRC-MECH-1").at("PRC-MECH-1") == "eliminated"


def test_the_other_reading_of_the_revolt_spares_the_corps():
    table = opening(readings={"revolt": "spares"}).event("4-4").play("roll 1").event("4-4").play("roll 1")
    assert table.at("PRC-CORPS") == "taiwan"


@allows("event-draws")
@limits("event-draws")
def test_an_event_draws_on_the_pools_by_turns():
    table = opening().event("2-3").play("divert 3")
    assert table.refused("draw US-CVX") == "event-draws"
    table.play("draw US-F22\ndraw US-CVX\ndraw US-ARMOR")
    assert table.at("US-F22 US-CVX US-ARMOR").split() == ["withdrawn"] * 3


@allows("H4")
@limits("H4")
def test_event_6_6_spares_the_carriers():
    table = opening().event("6-6")
    assert table.refused("hit US-CVN-1") == table.refused("recall US-CVN-1") == "H4"
    assert table.play("hit US-DDX-1").at("US-DDX-1") == "eliminated"
    assert table.play("done\nop 12").event("6-5").play("hit US-CVN-1").state.hits == {"US-CVN-1": 1}


@allows("H7", "drop-outs")
@limits("H7")
@pytest.mark.parametrize(("roll", "nation", "price"), [("6-2", "JP", 2), ("6-3", "AU", 1), ("2-1", "VN", 1)])
def test_the_us_keeps_an_ally_in_once(roll, nation, price):
    table = opening().event(roll).play("cancel")
    assert (table.state.nations[nation], table.points) == ("at-war", price)
    assert (table.event(roll).state.nations[nation], table.points) == ("out", price)


@limits("drop-outs")
def test_a_landing_on_kyushu_keeps_japan_in():
    table = opening().play("op 12\nsend PRC-INF-2 to kyushu\nhit PRC-INF-2").event("6-2")
    assert (table.state.nations["JP"], table.waiting.rule) == ("at-war", "sequence")


@allows("H2")
@limits("H2")
@pytest.mark.parametrize(
    ("defenders_lost", "before", "after"), [("US-MARINE-1 US-MARINE-2", 2, 1), ("US-MARINE-1", 0, 0)]
)
def test_okinawa_is_evacuated_when_japan_leaves(defenders_lost, before, after):
    table = opening().put("eliminated", defenders_lost).put("okinawa", "PRC-INF-2 PRC-INF-3")
    assert table.points == before
    table.event("6-2").play("pass").next("PRC")
    assert (table.points, table.at("PRC-INF-2 US-CVN-2 JP-CORPS")) == (after, "north-china east-china-sea withdrawn")
    assert table.play("op 12\nsend PRC-SSN-1 to kyushu-strait").at("PRC-SSN-1") == "kyushu-strait"


@allows("britain")
@limits("britain")
def test_britain_arrives_but_not_on_a_contested_guam():
    assert opening().event("1-3").play("deploy UK-CVL to guam").at("UK-CVL") == "guam"
    table = opening().put("guam", "PRC-INF-2").event("1-4")
    assert table.at("UK-CVL UK-SAG UK-SSN UK-INF").split() == ["us-bases"] * 4


@allows("chits")
def test_c4i_gives_an_op_unless_it_is_cancelled():
    table = prc_action().play("play c4i\npass\nop 12\ndone")
    assert table.state.phase == "PRC action"
    table = prc_action().play("play c4i\nplay asat\nop 12\ndone")
    assert (table.state.phase, table.state.held) == ("US event", {"PRC": 1, "US": 1})


@limits("chits")
def test_a_chit_must_be_held_and_is_drawn_once():
    assert us_action().refused("play c4i") == opening().refused("US reveal bmd") == "chits"
    table = us_action().play("PRC reveal spec-ops\nop 27")
    assert "rods" not in table.waiting.among
    assert table.play("draw bmd").state.hands == {"PRC": ["c4i"], "US": ["asat", "rods", "bmd"]}


def test_nothing_public_depends_on_the_chits_held():
    def seen(us):
        table = Storm().opened(us=us).next("PRC").play("play c4i")
        told = [(event.fact, event.ruling) for event in table.events if event.fact.name != "drawn"]
        del table.state.hands["US"]
        return told, table.waiting, table.match.scene()

    assert seen("asat bmd") == seen("c4i rods")


def test_a_fork_draws_unseen_chits_afresh():
    table = opening()
    del table.state.hands["US"]
    table._remember(table.match.rules.redeal(table.state))
    table.play("draw bmd\ndraw c4i")
    assert (table.state.hands["US"], table.state.held, table.waiting.seat) == (
        ["bmd", "c4i"],
        {"PRC": 2, "US": 2},
        "PRC",
    )
