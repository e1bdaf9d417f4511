"""The checks themselves notice a fault."""

from dataclasses import replace

import pytest

from config.games import load_data
from domain.match import Match
from domain.view.scene import Piece, Summary
from domain.waiting import Choice
from workers.bots.selfplay import Stuck
from workers.soak import Breach, history, play
from workers.soak.coree1950 import StackCount

TWO_DIVISIONS = ["US-2", "US-7"]
FOUR_UNITS = ["US-2", "US-7", "UN-TU", "UN-8/CW"]


def summary(phase, places):
    return Summary("O1", phase, {unit: Piece(zone) for unit, zone in places.items()}, {}, {}, None)


@pytest.mark.parametrize(
    ("stack", "zone", "order", "phase", "allowed"),
    [
        (TWO_DIVISIONS, "54", "move US-24 54", "SU tactical", False),
        (TWO_DIVISIONS, "54", "move UN-TU 54", "SU tactical", True),
        (FOUR_UNITS, "54", "move SK-1Mar 54", "SU operational", False),
        (FOUR_UNITS, "54", "move US-187 54", "SU tactical", True),
        (FOUR_UNITS, "54", "move US-HQ-I 54", "SU tactical", True),
        (TWO_DIVISIONS, "54", "move US-24 54 55", "SU operational", False),
        (TWO_DIVISIONS, "96", "move US-24 96 95", "SU operational", True),
        (TWO_DIVISIONS, "96", "move US-24 96 95", "SU tactical", False),
        (TWO_DIVISIONS, "54", "retreat US-24 54", "NO combat", True),
        (TWO_DIVISIONS, "96", "place US-24 96", "SU reinforcement", True),
        (TWO_DIVISIONS, "57", "place SK-1 57", "SU reinforcement", False),
    ],
)
def test_the_count_allows_only_the_printed_exceptions(stack, zone, order, phase, allowed):
    _, unit, *path = order.split()
    before, after = (summary(phase, dict.fromkeys(stack, zone) | {unit: at}) for at in ("60", path[-1]))
    assert (StackCount(load_data("coree1950")).fault(order, before, after) is None) == allowed


@pytest.mark.parametrize(("marks", "allowed"), [([], False), (["reduced"], True)])
def test_the_count_takes_the_reduced_105th_for_a_brigade(marks, allowed):
    before = summary("NO tactical", {"NK-1": "54", "NK-2": "54", "NK-105": "55"})
    after = replace(before, pieces={**before.pieces, "NK-105": Piece("54", marks)})
    assert (StackCount(load_data("coree1950")).fault("move NK-105 54", before, after) is None) == allowed


def test_the_count_notices_a_surplus_that_outlasts_the_combat_phase():
    places = dict.fromkeys([*TWO_DIVISIONS, "US-24"], "54")
    before, after = summary("NO combat", places), summary("NO operational", places)
    assert "ends the combat phase" in StackCount(load_data("coree1950")).fault("end", before, after)


@pytest.mark.parametrize(
    "check", [history.walking_gives_the_live_state, history.snapshots_give_the_live_state_both_ways]
)
@pytest.mark.slow
def test_a_state_unlike_the_live_one_is_noticed(played, check):
    with pytest.raises(Breach, match="Position 40:"):
        check(replace(played, live=[*played.live[:39], b"", *played.live[40:]]))


@pytest.mark.parametrize(("listed", "fault"), [([], Stuck), ([Choice("move US-3 1", "")], Breach)])
def test_a_list_that_is_empty_or_holds_an_illegal_order_is_noticed(monkeypatch, listed, fault):
    monkeypatch.setattr(Match, "choices", lambda match, seat: listed)
    with pytest.raises(fault):
        play("coree1950", "1", 1)
