import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused

PHASES = [
    f"{seat} {phase}" for seat in ("NO", "SU") for phase in ("reinforcement", "tactical", "combat", "operational")
]


@allows("4")
@pytest.mark.parametrize("ended", range(8))
def test_no_plays_its_four_phases_and_then_su(ended):
    game = play(position("D1", "NO reinforcement"), orders(*(f"{phase[:2]} end" for phase in PHASES[:ended])))
    assert (game.summary.turn, game.summary.phase) == ("D1", PHASES[ended])


@allows("4")
def test_the_administrative_round_throws_for_china_then_the_event_then_winter_then_the_air():
    start, throws = position("O3", "SU operational", "54: US-2"), ["roll 1", "roll 3 4", "roll 1", "roll 3 4"]
    rules = [play(start, orders("SU end", *throws[:thrown])).match.waiting().rule for thrown in range(5)]
    assert rules == ["5.1.1", "5.2", "5.2.1", "5.3", "6.1"]


@allows("4")
@pytest.mark.parametrize(("turn", "following"), [("J1", "J2"), ("J3", "A1"), ("A3", "S1"), ("D3", "Ja1")])
def test_a_month_has_three_turns(turn, following):
    assert play(position(turn, "SU operational"), "SU end").summary.turn == following


@allows("4")
def test_turn_0_leads_straight_to_j1():
    game = play(position("T0", "NO combat"), "NO end")
    assert (game.summary.turn, game.summary.phase) == ("J1", "administration")


@limits("4")
@pytest.mark.parametrize(
    ("phase", "order"),
    [
        ("reinforcement", "move US-2 63"),
        ("tactical", "attack 59 54"),
        ("tactical", "call US"),
        ("combat", "move US-2 63"),
        ("operational", "attack 59 54"),
    ],
)
def test_an_order_of_another_phase_is_refused(phase, order):
    assert refused(position("D1", f"SU {phase}", "59: US-2", "54: NK-2"), f"SU {order}") == "4"


@limits("4")
def test_a_side_does_not_move_in_the_others_round():
    assert refused(position("D1", "SU tactical", "54: NK-2"), "NO move NK-2 53") == "7.3"
