import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


def next_throw(game):
    return game.match.waiting().rule


@allows("5.1.1")
@pytest.mark.parametrize("unit", ["US-2", "UN-TU"])
def test_china_rolls_once_a_us_or_un_unit_has_entered_the_north_even_in_passing(unit):
    game = play(position("O1", "SU operational", f"59: {unit}"), orders(f"SU move {unit} 54 58", "SU end"))
    assert next_throw(game) == "5.1.1"


@limits("5.1.1")
@pytest.mark.parametrize(("unit", "zone"), [("SK-6", 54), ("US-2", 58)])
def test_china_ignores_sk_units_and_those_that_stay_in_the_south(unit, zone):
    game = play(position("O1", "SU operational", f"59: {unit}"), orders(f"SU move {unit} {zone}", "SU end"))
    assert next_throw(game) == "5.2"


def china_is_ready(die, *lines, **headers):
    game = play(position("D1", "SU operational", "54: US-2", *lines), orders("SU end", f"roll {die}"), **headers)
    return game.rulings("intervention")[0].values["ready"]


@allows("5.1.1")
@limits("5.1.1")
@pytest.mark.parametrize(
    ("held", "die", "ready"),
    [
        ("53", 6, False),
        *((zone, 6, True) for zone in ("28", "40", "1", "8", "11")),
        ("28", 5, False),
        ("28 40 1 8", 2, False),
        ("28 40 1 8", 3, True),
    ],
)
def test_china_needs_seven_with_one_for_each_objective(held, die, ready):
    assert china_is_ready(die, f"control SU {held}") is ready


@pytest.mark.parametrize(("choice", "ready"), [("control", True), ("unit", False)])
def test_an_empty_objective_alarms_china_by_the_reading(choice, ready):
    assert china_is_ready(6, "control SU 28", options=f"occupation={choice}") is ready


@allows("5.1.1")
def test_china_rolls_again_in_each_turn_until_it_succeeds():
    turn = orders("roll 6", "roll 3 4", "roll 3 4", *["NO end"] * 4, *["SU end"] * 4)
    assert next_throw(play(position("D1", "SU operational", "54: US-2"), orders("SU end", turn))) == "5.1.1"


@limits("5.1.1")
@pytest.mark.parametrize("china", ["intervention ready", "intervention O3"])
def test_china_rolls_no_more_after_a_success(china):
    assert next_throw(play(position("D1", "SU operational", "54: US-2", china), "SU end")) == "5.2"


@limits("5.1.1")
def test_china_intervenes_only_once():
    assert refused(position("D1", "NO reinforcement", "intervention O3"), "NO intervene") == "5.1.1"


FRONTS = ["54: NK-2", "59: SK-6", "33: NK-12", "32: SK-1", "83: NK-3", "93: SK-CAP"]
ATTACKS = {"NO": ["54 59", "33 32", "83 93"], "SU": ["59 54", "32 33", "93 83"]}


def indecisive(seat, count):
    """At even odds or a little under, a 4 moves nobody."""
    return [line for zones in ATTACKS[seat][:count] for line in (f"{seat} attack {zones}", "roll 4")]


@allows("5.1.2")
@pytest.mark.parametrize(("value", "no", "su"), [(4, 1, 0), (3, 0, 0), (2, 0, 1), (1, 0, 1)])
def test_the_initiative_shifts_its_holders_attacks(value, no, su):
    def shift(seat):
        start = position("O1", f"{seat} combat", f"initiative {value}", *FRONTS)
        return play(start, orders(*indecisive(seat, 1))).shifts.get("initiative", 0)

    assert (shift("NO"), shift("SU")) == (no, su)


OWED = [(4, "NO", 3), (3, "NO", 1), (2, "SU", 1), (1, "SU", 2)]


@allows("5.1.2")
@pytest.mark.parametrize(("value", "seat", "owed"), [*OWED, (4, "SU", 0), (3, "SU", 0), (2, "NO", 0), (1, "NO", 0)])
def test_the_combat_phase_ends_once_the_attacks_owed_are_made(value, seat, owed):
    start = position("O1", f"{seat} combat", f"initiative {value}", *FRONTS)
    assert play(start, orders(*indecisive(seat, owed), f"{seat} end")).summary.phase == f"{seat} operational"


@limits("5.1.2")
@pytest.mark.parametrize(("value", "seat", "owed"), OWED)
def test_the_combat_phase_does_not_end_one_attack_short(value, seat, owed):
    start = position("O1", f"{seat} combat", f"initiative {value}", *FRONTS)
    assert refused(start, orders(*indecisive(seat, owed - 1), f"{seat} end")) == "5.1.2"


@allows("5.1.2")
def test_no_attack_is_owed_when_none_is_legal():
    start = position("O1", "NO combat", "initiative 4", "54: NK-18", "59: US-2")
    assert play(start, "NO end").summary.phase == "NO operational"


def holding_after_re(value, seat, *lines):
    """A 6 is RE on columns 3 to 6, and these attacks end on 4 or 5."""
    attackers = {"NO": "54: NK-2, NK-18", "SU": "59: SK-6, SK-2 reduced, UN-ON1"}[seat]
    defender, enemy = {"NO": ("59: SK-6", "SU"), "SU": ("54: NK-2", "NO")}[seat]
    start = position("O1", f"{seat} combat", f"initiative {value}", attackers, defender, *lines)
    return start, orders(f"{seat} attack {ATTACKS[seat][0]}", "roll 6", f"{enemy} hold")


@limits("5.1.2")
@pytest.mark.parametrize(("value", "seat"), [(4, "NO"), (1, "SU")])
def test_at_either_extreme_the_other_side_may_not_hold_after_re(value, seat):
    closing_the_best_retreat = {"NO": ["64: NK-12arm fatigued"], "SU": []}[seat]
    assert refused(*holding_after_re(value, seat, *closing_the_best_retreat)) == "5.1.2"


def test_a_forbidden_hold_is_refused_under_the_initiative_even_where_only_one_retreat_is_open():
    assert refused(*holding_after_re(4, "NO")) == "5.1.2"


@allows("5.1.2")
@pytest.mark.parametrize(("value", "seat"), [(3, "NO"), (1, "NO"), (2, "SU"), (4, "SU")])
def test_otherwise_the_defender_may_hold_after_re(value, seat):
    assert "reduced" in play(*holding_after_re(value, seat)).marks("SK-6" if seat == "NO" else "NK-2")


@allows("5.1.2")
def test_su_may_hold_in_the_perimeter_even_at_initiative_4():
    start = position("O1", "NO combat", "initiative 4", "85: NK-2, NK-18", "86: SK-6")
    assert "reduced" in play(start, orders("NO attack 85 86", "roll 6", "SU hold")).marks("SK-6")


def initiative(start, played, timing="at-once"):
    return play(start, played, options=f"initiative-timing={timing}").summary.tracks["initiative"]


@allows("5.1.2")
@limits("5.1.2")
@pytest.mark.parametrize(
    ("seat", "stack", "zone", "was", "now"),
    [
        ("NO", "52: NK-2", 57, 3, 4),
        ("SU", "62: SK-6", 57, 3, 2),
        ("SU", "39: SK-6", 28, 3, 2),
        ("NO", "29: NK-2", 28, 2, 3),
        ("NO", "52: NK-2", 57, 4, 4),
        ("SU", "39: SK-6", 28, 1, 1),
        ("SU", "43: SK-6", 40, 3, 3),
    ],
)
def test_taking_a_capital_moves_the_initiative_within_1_to_4(seat, stack, zone, was, now):
    enemy = "SU" if seat == "NO" else "NO"
    start = position("O1", f"{seat} tactical", f"initiative {was}", f"control {enemy} {zone}", stack)
    assert initiative(start, f"{seat} move {stack[4:]} {zone}") == now


@pytest.mark.parametrize(("timing", "this_turn"), [("next-turn", 3), ("at-once", 2)])
def test_a_change_takes_effect_by_the_reading_and_only_once(timing, this_turn):
    start = position("O1", "SU operational", "39: SK-6")
    assert initiative(start, "SU move SK-6 28", timing) == this_turn
    assert initiative(start, orders("SU move SK-6 28", "SU end"), timing) == 2


@allows("5.1.2")
def test_a_chinese_hq_raises_the_initiative_as_it_enters():
    start = position("N2", "NO reinforcement", "initiative 1", "intervention ready", "pool: CH-HQ-XIII")
    assert initiative(start, "NO intervene") == 2


@allows("5.1.2")
@limits("5.1.2")
@pytest.mark.parametrize(
    ("force", "die", "now"), [("US-1Mar US-HQ-X", 6, 2), ("US-1Mar US-HQ-X", 1, 3), ("US-1Mar", 6, 3)]
)
def test_only_a_successful_landing_with_hq_x_lowers_the_initiative(force, die, now):
    played = orders(f"SU land 55 {force}", "SU end", "SU assault 55 US-1Mar", f"roll {die}")
    assert initiative(position("O1", "SU tactical", f"afloat: {force}"), played) == now
