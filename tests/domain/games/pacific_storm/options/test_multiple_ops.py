import pytest

from tests.domain.games.pacific_storm.options.taking import question, setting_up, shot
from tests.domain.tableside.table import allows, limits


def dealt(prc="c4i c4i spec-ops", us="c4i asat asat", names="", **settings):
    """At China's choice whether to open with C4I."""
    return setting_up(f"multiple-ops {names}", **settings).opened(prc, us).play("roll 5")


def three_ops(**hands):
    return dealt(**hands).play("pass\nroll 6")


def step(table, seat, die=6):
    return table.next(seat).play(f"pass\nroll {die}")


def allowed(table):
    return table.rulings("ops")[-1].values["ops"]


@allows("O22", "O22.1")
@limits("O22", "O22.1")
def test_the_die_gives_one_to_three_ops_and_two_more_pips_in_the_opening():
    assert [allowed(dealt().play(f"pass\nroll {die}")) for die in (1, 3, 4)] == [2, 2, 3]
    table = dealt().play("pass\nroll 1")
    assert [table.refused(order) for order in ("op 2", "op 26", "play c4i")] == ["opening", "opening", "chits"]
    assert table.play("op 12\ndone\npass\nop 12\ndone\npass").state.phase == "US event"
    assert [allowed(step(table, "PRC", die)) for die in (2, 3, 5, 6)] == [1, 2, 2, 3]


def test_an_event_and_an_uncancelled_c4i_chit_each_add_an_op():
    assert allowed(dealt().play("play c4i\npass\nroll 4")) == 4
    assert allowed(dealt().play("play c4i\nplay asat\nroll 4")) == 3
    table = dealt().event("5-3").play("play c4i\npass\nroll 1")
    assert (allowed(table), allowed(step(table, "US", 1))) == (3, 1)


@allows("O22.2")
@limits("O22.2")
def test_a_unit_serves_in_one_op_of_a_step():
    table = three_ops().play("op 12\nsend PRC-SAG-1 to yellow-sea")
    shot(table, "PRC-SAG-1", "US-SAG-1")
    shot(table, "US-SAG-1", "PRC-SAG-1")
    table.play("done\npass\nop 12")
    assert table.refused("send PRC-SAG-1 to taiwan") == table.refused("fire PRC-SAG-1 at US-SAG-1") == "O22.2"
    assert shot(table, "US-SAG-1", "PRC-SAG-1")["firer"] == "US-SAG-1"
    assert step(table, "PRC").play("op 12\nsend PRC-SAG-1 to taiwan").at("PRC-SAG-1") == "taiwan"


@pytest.mark.parametrize("attack", ["launch at JP-P3\nroll 3", "hit US-P3"], ids=["shot down", "declared"])
def test_the_ssm_brigade_has_served_once_it_has_done_op_25(attack):
    table = three_ops(names="japanese-bmd").play(f"op 25\n{attack}\ndone\npass\nop 17")
    assert table.refused("fire PRC-SSM at US-SAG-1") == "O22.2"
    assert shot(step(table, "PRC").play("op 17"), "PRC-SSM", "US-SAG-1")["firer"] == "PRC-SSM"


def test_an_ssm_brigade_that_has_fired_cannot_do_op_25():
    table = three_ops().play("op 17")
    shot(table, "PRC-SSM", "US-SAG-1")
    assert table.play("done\npass").refused("op 25") == "O22.2"


def test_a_unit_whose_loss_of_a_step_was_declared_has_served():
    table = three_ops().play("op 17\nhit PRC-MARCORPS\ndone\npass\nop 12")
    assert table.refused("fire PRC-MARCORPS at US-SAG-1") == "O22.2"


@allows("O22.3")
@limits("O22.3")
def test_korea_is_not_begun_and_resolved_in_one_step():
    table = step(dealt(), "PRC").play("op 2\npass")
    assert table.refused("op 11") == "O22.3"
    assert "op 11" in step(table, "PRC").orders


@allows("O22.4")
@limits("O22.4")
def test_some_ops_are_done_once_a_step_and_the_rest_at_will():
    for number in (3, 6, 7, 21, 22, 24, 25):
        assert three_ops().play(f"op {number}\ndone\npass").refused(f"op {number}") == "O22.4"
    assert "op 17" in three_ops().play("op 17\ndone\npass").orders
    table = dealt(names="fifth-fleet").until("US action", 4).play("pass\nroll 6\nop 5th-fleet")
    assert table.idle().idle().idle().play("pass").refused("op 8") == "O22.4"


@allows("O22.5")
@limits("O22.5")
def test_an_event_comes_on_four_or_less():
    assert [dealt().until("US event").play(f"roll {die}").waiting.rule for die in (4, 5)] == ["events", "O22.1"]


@allows("O22.6")
@limits("O22.6")
def test_a_chit_drawn_in_a_step_waits_for_the_next():
    table = three_ops(prc="c4i c4i spec-ops").play("op 27\ndraw asat\nplay c4i")
    assert (table.orders, table.refused("play asat"), table.refused("reveal asat")) == (["pass"], "O22.6", "O22.6")
    table = three_ops().play("op 27\ndraw asat").next("US").play("play c4i\nplay asat")
    assert table.state.spent["PRC"] == ["asat"]


@allows("O22.7")
@limits("O22.7")
def test_one_spec_ops_chit_is_free_in_a_sides_own_step():
    table = dealt("spec-ops spec-ops c4i", "spec-ops asat asat").play("pass\nroll 1")
    assert table.refused("US reveal spec-ops") == "O22.7"
    table.play("play spec-ops\nhit US-P3\ndone")
    assert table.refused("play spec-ops") == "O22.7"
    assert table.play("op 12\ndone\npass\nop 12\ndone").state.phase == "US event"
    assert step(table, "PRC", 1).play("op 12\ndone\nplay spec-ops").state.spent["PRC"] == ["spec-ops"] * 2


@allows("O22.8")
@limits("O22.8")
def test_c4i_interrupts_once_between_enemy_ops():
    table = three_ops(us="c4i c4i asat")
    assert question(table) == ("PRC", "sequence")
    table.play("op 12\ndone\nplay c4i\npass")
    assert (question(table), table.refused("op 27")) == (("US", "sequence"), "O22.8")
    table.play("op 17\ndone\nop 12\ndone\nop 12\ndone")
    assert [op.seat for op in table.state.step_ops] == ["PRC", "US", "PRC", "PRC"]
    assert (question(table), table.match.scene().panels["Ops in this step"]) == (("PRC", "O22.7"), "3 of 3")


def test_a_cancelled_interruption_may_be_tried_again_but_not_after_the_last_op():
    table = three_ops(prc="asat c4i c4i", us="c4i c4i asat").play("op 12\ndone\nplay c4i\nplay asat")
    assert question(table.play("op 12\ndone")) == ("US", "O22.8")
    assert question(table.play("pass\nop 12\ndone")) == ("PRC", "O22.7")


def test_the_offer_to_interrupt_is_the_same_without_the_chit():
    holding, lacking = (three_ops(us=hand).play("op 12\ndone") for hand in ("c4i bmd rods", "asat bmd rods"))
    assert holding.waiting == lacking.waiting
    assert lacking.refused("play c4i") == "chits"


@allows("O22.9")
@limits("O22.9")
def test_interceptions_cost_the_us_its_first_op():
    table = three_ops().play(
        "op 7\nairlift PRC-INF-2 to taiwan\nintercept with US-F35-1\nroll 6\nresult miss\npass\nop 16"
    )
    assert table.refused("intercept with US-F35-1") == "O22.9"
    step(table.play("intercept with US-F16-2"), "US", 3)
    assert ([order for order in table.orders if order.startswith("op")], table.refused("op 8")) == (["op 10"], "O22.9")
    assert "op 8" in table.play("op 10\ndone\npass").orders


def test_intercepting_an_interruption_costs_the_very_next_op():
    table = step(dealt(), "US").play("op 12\ndone\nplay c4i\npass\nop 16\nintercept with US-F35-1\ndone")
    assert table.refused("op 12") == "O22.9"


@allows("O22.10")
@limits("O22.10")
def test_the_loser_of_assassins_mace_is_slower_and_needs_both_chits():
    def blinded(**hands):
        return three_ops(**hands).play("op 28\nloser PRC")

    assert allowed(blinded().until("PRC event").play("roll 1\nroll 5 1\npass\nroll 3")) == 1
    assert blinded(prc="c4i asat asat").next("PRC").refused("play c4i") == "O22.10"
    one_down = blinded().next("PRC").play("play c4i\nplay asat\npass\nroll 3")
    both_down = blinded().next("PRC").play("play c4i\nplay asat\nplay asat\nroll 3")
    assert (allowed(one_down), allowed(both_down), one_down.state.spent["PRC"]) == (2, 1, ["c4i", "c4i"])
    assert allowed(step(blinded().play("correct 1 = loser US"), "PRC", 3)) == 2


@allows("O22.11")
@limits("O22.11")
def test_the_us_side_has_no_nlos_in_the_opening_step():
    table = three_ops().play("op 12")
    assert not shot(table, "JP-LW", "PRC-SAG-5")["nlos"]
    assert shot(step(table, "PRC").play("op 12"), "JP-LW", "PRC-SAG-5")["nlos"]


@allows("O22.12")
@limits("O22.12")
def test_the_game_ends_after_twenty_chinese_steps():
    table = dealt().until("the end")
    assert (table.result, table.state.actions["PRC"]) == (("US", "time"), 20)


@allows("O22.13")
@limits("O22.13")
@pytest.mark.parametrize(("die", "held"), [(2, [4, 3]), (3, [3, 4]), (4, [3, 4]), (5, [3, 3])])
def test_each_side_has_three_chits_and_one_may_get_a_fourth(die, held):
    table = setting_up("multiple-ops").opened(*["c4i c4i asat"] * 2).play(f"roll {die}").until("PRC action")
    assert [table.state.held[seat] for seat in ("PRC", "US")] == held


def test_a_brigade_that_is_turned_back_has_had_its_op():
    table = three_ops().play("op 7\nairlift PRC-PARA-1 to taiwan\nintercept with US-F35-1\nroll 1\nresult hit")
    assert table.at("PRC-PARA-1") == "central-china"
    assert table.play("pass\nop 4").refused("lift PRC-PARA-1") == "O22.2"


def test_ops_8_9_11_26_and_27_are_once_a_step_too():
    def twice(table, number):
        table.play(f"op {number}")
        while table.waiting.rule != "sequence":
            table.play("modifier 0\nroll 3") if table.waiting.rule == "op-11" else table.idle()
        return table.refused(f"op {number}")

    korea = step(dealt(files={"korea.csv": "roll,result\n2,stalemate"}), "PRC").play("op 2")
    assert {twice(step(korea, "PRC"), 11), twice(step(dealt(), "PRC"), 26), twice(three_ops(), 27)} == {"O22.4"}
    assert twice(step(dealt(), "US"), 8) == "O22.4"
    assert step(dealt(), "US").play("op 9\ncourt PH\nroll 6\npass").refused("op 9") == "O22.4"


def test_spec_ops_is_no_part_of_the_op_before_it():
    table = three_ops().play("op 24\ndone\npass\nplay spec-ops")
    assert shot(table, "PRC-INF-1", "US-P3")["firer"] == "PRC-INF-1"
    assert table.refused("send US-P3 to okinawa") == "base-ops"
    table = three_ops(names="us-drones prc-drones").play("op 17\ndone\npass\nplay spec-ops")
    assert table.refused("drone PRC-DRONE-1 with PRC-J10-1 at US-SAG-1") == "base-ops"
