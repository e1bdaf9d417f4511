"""What a seat is offered, and attacks that give the die that they need."""

import pytest

from tests.domain.games.pacific_storm.storm import Storm, opening
from tests.domain.tableside.table import allows, limits


def landed():
    return opening().play("op 12\nsend PRC-MARINE-2, PRC-MARINE-3 to okinawa")


def test_a_closed_op_has_its_title_and_its_reason_and_every_other_is_accepted():
    table = opening()
    hint = table.shown("op").hints["number"]
    assert hint.labels["8"] == "Op 8: Call for reinforcements"
    assert hint.closed["2"] == "China cannot do Op 2 in its opening action."
    assert set(hint.closed) == {"2", "26", "8", "9", "10", "30", "11", "31", "32"}
    assert {f"op {number}" for number in hint.labels.keys() - hint.closed} == set(table.orders)


@pytest.mark.parametrize(("hand", "spendable"), [("c4i asat", ("asat",)), ("c4i c4i", None)])
def test_only_a_chit_that_the_seat_holds_and_may_spend_is_offered(hand, spendable):
    table = Storm().opened(prc=hand, us="rods bmd")
    reveal = table.shown("reveal")
    assert (reveal and reveal.parameters[0].choices) == spendable  # C4I is barred in the opening.
    assert table.shown("play") is None
    assert set(table.shown("reveal", "US").parameters[0].choices) == {"rods", "bmd"}


@pytest.mark.parametrize(("hand", "cancels"), [("bmd rods", ("bmd",)), ("c4i rods", None)])
def test_a_seat_with_no_answer_to_c4i_is_asked_all_the_same_and_told_why(hand, cancels):
    table = Storm().opened(us=hand).next("PRC")
    play = table.play("play c4i").shown("play")
    assert (play and play.parameters[0].choices) == cancels
    assert ("You have no chit for that" in table.asked().question) == (cancels is None)
    assert table.waiting.question == "PRC plays C4I. Do you cancel it?"


def test_a_refused_set_up_names_its_areas():
    table = Storm()
    assert table.refusal("deploy PRC-SSX-1 to luzon").hint == (
        "It may start in North China, Central China, South China, Taiwan or any sea area."
    )
    assert set(table.shown("deploy").hints["area"].places["PRC-J8-1"]) == {
        *("north-china", "central-china", "south-china", "taiwan")
    }


def test_the_forms_follow_the_op_from_its_move_to_its_combat():
    assert [one.verb for one in opening().play("op 12").asked().prompts if one.leads] == ["send"]
    table = landed()
    assert [one.verb for one in table.asked().prompts if one.leads] == ["fire"]
    firers, targets = (table.shown("fire").hints[name] for name in ("unit", "target"))
    assert (firers.area, targets.area, targets.against) == ("okinawa", "okinawa", "unit")
    # A neutral does not fire, and South Korea cannot be attacked before its war. Malaysia can.
    assert not {"MY-CORPS", "SK-SAG-1"} & set(firers.pieces)
    assert {"MY-CORPS", "SK-SAG-1"} & set(targets.pieces) == {"MY-CORPS"}


@allows("combat")
@pytest.mark.parametrize(("die", "fate"), [(2, "eliminated"), (3, "okinawa")])
def test_an_attack_that_gives_its_need_has_exact_odds_and_asks_for_no_result(die, fate):
    table, order = landed(), "fire PRC-MARINE-2 at US-MARINE-1 needing 2"
    assert table.match.rules.odds(table.state, order).chances == {"a hit": 2, "a miss": 4}
    stakes = table.play(order).match.rules.stakes(table.state)
    assert [stakes.outcomes[face].worth for face in range(1, 7)] == [1, 1, 0, 0, 0, 0]
    assert table.play(f"roll {die}").at("US-MARINE-1") == fate
    assert "needing 2 or less: a" in table.said("shot")[0]
    hints = table.shown("fire").hints
    like, kind = hints["unit"].sorts["PRC-MARINE-3"], hints["target"].sorts["US-MARINE-2"]
    assert hints["needing"].suggested[f"{like} / {kind}"] == "2"
    assert f"{like} / air" not in hints["needing"].suggested


@limits("op-24")
def test_a_russian_wolf_adds_one_to_the_die_before_it_is_compared_with_its_need():
    table = opening().play("op 24\nwolf RU-SSN-1 at US-SAG-1 needing 3\nroll 3")
    assert table.rulings("shot")[0].values["result"] == "miss"
