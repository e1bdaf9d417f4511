"""Cups, decks and hidden hands."""

import msgspec
import pytest

from domain.errors import Refusal
from domain.seating.lineage import Forked
from replay.audit.auditor import audit
from replay.log.verify import verify
from replay.projection.sealed import lacking
from tests.support.small_table import BLUE, CARDS, RED, Table
from workers.commands.fork_writer import ForkWriter


def dealt(*cards):
    """A table with declared draws, at which Red holds these cards."""
    table = Table(dice="declared")
    table.give(RED, f"draw {len(cards)} from Events to hand", *(f"draw {card}" for card in cards))
    return table


def answer(table, seat, order):
    try:
        return table.give(seat, order)
    except Refusal as refusal:
        return str(refusal)


def test_cards_go_from_deck_to_hand_to_table_to_discards_and_back():
    table = dealt("Convoy", "(From Afar)")
    assert table.give(RED, "play convoy at 0202") == "Red plays Convoy at 0202."
    assert table.give(RED, "discard Convoy, From Afar") == "Red discards Convoy and From Afar."
    view = table.match.presenter.seat_view(table.match.state, RED)
    assert (view.hand, view.piles[0].left, view.piles[0].discards) == ([], 3, 2)
    table.give(BLUE, "reshuffle Events")
    assert (table.match.state.left_in("Events"), "Convoy" in table.match.state.tabletop.spots) == (5, False)


def test_another_seat_sees_nothing_of_a_hand_even_through_an_open_draw():
    table = Table()
    table.give(RED, "draw 2 from Events to hand")
    table.give(BLUE, "draw from Events to 0202")
    shown = table.match.state.stacks["150,150,West"][0]
    since_the_set_up = msgspec.json.encode([entry.fields() for entry in table.log_of(BLUE)[2:]]).decode()
    told = since_the_set_up + " ".join(table.captions([BLUE]))
    assert [card for card in CARDS if card in told] == [shown.strip("()")]
    assert (table.seen_by(BLUE).state.hands, table.seen_by(RED).state.hands) == ({}, {RED: table.hand(RED)})
    assert shown not in table.hand(RED)


@pytest.mark.parametrize(
    "orders",
    [
        ["play Ambush"],
        ["discard Ambsh"],
        ["move Ambush to 0202"],
        ["place Ambush at 0202"],
        ["return Ambush"],
        ["draw from Events to hand", "draw Ambush"],
        ["draw from Events", "draw Ambush"],
        ["draw from Events", "draw Ambsh"],
        ["propose allow Red play Ambush"],
        ["propose allow RED: play Ambush"],
        ["propose correct play Ambush because why not"],
    ],
)
def test_the_answer_to_an_order_is_the_same_whatever_the_other_seat_holds(orders):
    holding, lacking_it = dealt("Ambush"), dealt("Barrage")
    assert [answer(holding, BLUE, one) for one in orders] == [answer(lacking_it, BLUE, one) for one in orders]
    assert holding.seen_by(BLUE).state == lacking_it.seen_by(BLUE).state


def test_two_seats_may_each_declare_one_of_two_identical_chits():
    table = Table(dice="declared")
    for order in ("draw from Cup to hand", "play Blank"):
        for seat in (RED, BLUE):
            table.give(seat, order, *["draw Blank"] * order.startswith("draw"))
    assert [table.spot(f"Blank ({n})")[3] for n in (1, 2)] == ["Cup in play"] * 2
    assert (table.hand(RED), table.hand(BLUE), table.match.state.left_in("Cup")) == ([], [], 0)
    report = audit(table.log)
    assert (report.error, report.differences) == (None, [])


def test_sealed_draws_are_unchecked_in_one_seats_copy_and_proved_in_the_whole():
    table = Table()
    table.give(RED, "draw 2 from Events to hand")
    table.give(BLUE, "draw 3 from Events to hand")
    table.give(RED, f"play {table.hand(RED)[0]}")
    partial, whole = audit(table.log_of(BLUE)), audit(table.log)
    assert (partial.error, partial.differences, verify(table.log_of(BLUE)).sealed_throws) == (None, [], 5)
    assert partial.unchecked
    assert (whole.error, whole.differences, whole.unchecked) == (None, [], [])


def test_a_fork_deals_each_hand_afresh():
    table = Table()
    table.give(RED, "draw 3 from Events to hand")
    table.give(BLUE, "draw from Events to hand")
    table.give(RED, f"play {(played := table.hand(RED)[0])}")
    log = table.log_of()
    fork = ForkWriter.of(log)
    fork.descend(Forked(parent=None, at=len(log), hash=log[-1].hash, dice="server", title="What if"))
    fork.redeal(next(lacking(log)))
    fork.run_on()
    hands = fork.match.state.hands
    assert (len(hands[RED]), len(hands[BLUE]), len({played, *hands[RED], *hands[BLUE]})) == (2, 1, 4)
    assert audit(fork.entries).differences == []
