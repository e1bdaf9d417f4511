"""10: the set-ups, counter by counter as the rulebook lists them, and each scenario's own rules."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

ZONES = {str(zone) for zone in range(1, 97)}
CHINESE = "38 39 40 42 20 27 26 50 66"
TWO_FLAGS = {"NK": "24 38 41 47", "SK": "9 11 HQ-III", "US": "3 64/3 73/7 187", "UN": "29/CW 8/CW TU ON1 ON2"}
ASIDE = {"NK-HQ-III", "CH-HQ-XIII", "CH-HQ-IX"}


def counters(**by_nation):
    return {f"{nation}-{name}" for nation, names in by_nation.items() for name in names.split()}


def listed(**by_nation):
    """Where each counter stands, from lists such as ``NK="29: 10 15; 43: 13"``."""
    stacks = ((nation, *stack.split(":")) for nation, text in by_nation.items() for stack in text.split(";"))
    return {f"{nation}-{name}": zone.strip() for nation, zone, names in stacks for name in names.split()}


def on_map(game):
    return {name: piece.at for name, piece in game.summary.pieces.items() if piece.at not in ("pool", "eliminated")}


def off_map(game, box):
    return {name for name, piece in game.summary.pieces.items() if piece.at == box}


def marked(game):
    return {name: game.marks(name) for name in on_map(game) if game.marks(name)}


def held_by(game, seat):
    return {zone for zone, master in game.summary.control.items() if master == seat}


def group(game, name):
    return {unit for unit, its in game.match.state.groups.items() if its == name}


def tracks(game, *names):
    return [game.summary.tracks[name] for name in names]


@allows("10")
@limits("10")
@pytest.mark.parametrize(("turn", "over"), [("Ja2", False), ("Ja3", True)])
def test_the_game_ends_with_ja3(turn, over):
    assert (play(f"turn {turn}\nphase SU operational", "SU end").summary.result is not None) == over


NK_AT_HOME = "turn O1\nphase NO tactical\n54: NK-1, NK-16arm, CH-38\n2: NK-2\n"
SK_AT_HOME = "59: SK-1, SK-1Mar\n60: SK-2\n96: SK-3\n"


@allows("10")
@pytest.mark.parametrize(
    ("spare", "order"), [("40: NK-3", "NK-1 59"), ("", "NK-1 55"), ("", "NK-16arm 59"), ("", "CH-38 59")]
)
def test_all_but_two_nk_divisions_may_leave_the_north(spare, order):
    unit, zone = order.split()
    assert play(NK_AT_HOME + spare, f"NO move {order}").at(unit) == zone


@limits("10")
@pytest.mark.parametrize("order", ["NK-1 59", "NK-2 north-zone"])
def test_the_last_two_may_not(order):
    assert refused(NK_AT_HOME, f"NO move {order}") == "10"


@allows("10")
def test_a_fourth_sk_division_may_leave_the_south():
    assert play(f"turn O1\nphase SU tactical\n{SK_AT_HOME}86: SK-5", "SU move SK-1 54").at("SK-1") == "54"


@limits("10")
@pytest.mark.parametrize(
    "orders", ["SU move SK-1 54", "SU embark SK-2", "SU end\nSU attack 59 55\nroll 6\nSU advance SK-1"]
)
def test_the_last_three_may_not_march_sail_or_advance_out_of_it(orders):
    assert refused(f"turn O1\nphase SU tactical\n{SK_AT_HOME}55: NK-18 reduced", orders) == "10"


@pytest.fixture(scope="module")
def invasion():
    return play(scenario="1")


@allows("10.1")
def test_the_invasion_opens_in_t0_with_each_side_in_its_own_region(invasion):
    assert (invasion.summary.turn, tracks(invasion, "initiative", "vp NO", "vp SU")) == ("T0", [3, 0, 0])
    assert held_by(invasion, "NO") == {str(zone) for zone in range(1, 56)}
    assert held_by(invasion, "SU") == {str(zone) for zone in range(56, 97)}


@limits("10.1")
def test_its_initiative_demands_an_attack():
    assert refused(orders="NO end", scenario="1") == "5.1.2"


@allows("10.1.1")
def test_the_invasions_set_up(invasion):
    assert on_map(invasion) == listed(
        NK="29: 10 15; 43: 13; 51: 6 1; 52: 4 105 HQ-I; 53: 3; 54: 2 12 12arm HQ-II; 55: 5",
        SK="58: Intr58; 60: Intr60; 63: Intr63; 67: Intr67; 72: Intr72; 80: Intr80;"
        "56: 1; 57: 7 CAP HQ-I; 59: 6; 65: 8; 70: 2; 74: HQ-II; 82: 5; 86: 3; 96: 1Mar",
    )


@limits("10.1.1")
def test_nothing_begins_it_reduced_fatigued_or_eliminated(invasion):
    assert (marked(invasion), off_map(invasion, "eliminated")) == ({}, set())


@allows("10.1.2")
def test_the_invasions_groups(invasion):
    assert group(invasion, "NK") == counters(NK="7 8 9 18 19 27 16arm 17arm 42arm")
    assert group(invasion, "FEC") == counters(US="24 25 1Cav 70/1Cav 6/24 89/25")
    assert group(invasion, "US") == counters(US="2 7 1Mar 72/2 1/1Mar HQ-I HQ-IX", UN="27/CW")
    assert group(invasion, "CH") == counters(CH=CHINESE)
    assert invasion.marks("US-7") == ["reduced"]


@limits("10.1.2")
def test_three_hqs_and_the_units_with_two_flags_are_held_back(invasion):
    assert (group(invasion, "SK"), group(invasion, "aside")) == (set(), ASIDE)
    assert group(invasion, "September") == counters(**TWO_FLAGS) | {"US-HQ-X"}


@allows("10.1.3")
def test_t0_gives_no_its_air_two_ops_surprise_and_commandos(invasion):
    game = play(orders="NO attack 51 56 commandos\nroll 1", scenario="1")
    assert (invasion.summary.phase, invasion.match.state.air) == ("NO combat", "N2")
    assert tracks(invasion, "op NO", "op SU") == [2, 0]
    assert [game.shifts[reason] for reason in ("air", "surprise", "commandos")] == [1, 1, 1]


@allows("10.1.3")
def test_j1_follows_at_once_and_fatigue_lasts_into_it():
    game = play(orders="NO attack 52 57\nSU lead SK-CAP\nroll 2\nNO end", scenario="1")
    assert (game.summary.turn, game.summary.phase, game.marks("NK-4")) == ("J1", "administration", ["fatigued"])


@limits("10.1.3")
@pytest.mark.parametrize(
    "orders",
    [
        pytest.param("NO attack 54 59 commandos", id="inland"),
        pytest.param("NO attack 51 56 commandos\nroll 1\nNO attack 55 60 commandos", id="twice"),
        pytest.param("NO attack 52 57\nSU lead SK-CAP\nroll 6\nSU hold", id="holding"),
    ],
)
def test_the_commandos_land_once_on_a_coast_and_su_cannot_hold(orders):
    assert refused(orders=orders, scenario="1") == "10.1.3"


def front(turn):
    return f"turn {turn}\nphase NO combat\n54: NK-1\n55: NK-5\n59: SK-6\n60: SK-2"


@limits("10.1.3")
def test_surprise_and_commandos_end_with_t0():
    assert "surprise" not in play(front("J1"), "NO attack 54 59\nroll 3").shifts
    assert refused(front("J1"), "NO attack 55 60 commandos") == "10.1.3"


@allows("10.1.4")
def test_task_force_smith_takes_a_column_off_the_attack_that_su_picks():
    game = play(front("J1"), "NO attack 54 59\nSU smith none\nroll 2\nNO attack 55 60\nSU smith\nroll 2")
    smith = [[shift.by for shift in combat.modifiers if shift.rule == "10.1.4"] for combat in game.rulings("combat")]
    assert smith == [[], [-1]]


@limits("10.1.4")
@pytest.mark.parametrize(("turn", "before"), [("J1", "NO attack 54 59\nSU smith\nroll 2\n"), ("J2", ""), ("T0", "")])
def test_it_serves_once_and_only_in_j1(turn, before):
    assert play(front(turn), before + "NO attack 55 60").match.waiting().rule == "8.2"


def fec_shift(turn, units):
    game = play(f"turn {turn}\nphase SU combat\n59: {units}\n54: NK-18", "SU attack 59 54\nroll 3")
    return game.shifts.get("FEC", 0)


@allows("10.1.5")
@pytest.mark.parametrize("unit", ["US-24", "US-25", "US-1Cav", "US-70/1Cav", "US-6/24", "US-89/25"])
def test_a_principal_fec_unit_attacks_badly_in_july_and_august(unit):
    assert [fec_shift(turn, unit) for turn in ("J1", "J3", "A1", "A3")] == [-2, -2, -1, -1]


@limits("10.1.5")
@pytest.mark.parametrize(("turn", "units"), [("S1", "US-24"), ("Ja1", "US-24"), ("J2", "SK-6, US-24 reduced")])
def test_but_not_later_nor_behind_another_unit(turn, units):
    assert fec_shift(turn, units) == 0


DEPLOYED = """NO place NK-12arm 93
NO place NK-16arm 84
NO place NK-17arm 77
NO place NK-42arm 80
NO place NK-105 85
SU place US-HQ-I 86
SU place US-HQ-IX 96
"""
S1_TACTICAL = DEPLOYED + "roll 3 4\nroll 3 4\nNO call NK\ndraw NK-24\nNO place NK-24 28\nNO end\n"


@pytest.fixture(scope="module")
def counter_attack():
    return play(orders=DEPLOYED, scenario="2")


@allows("10.2")
def test_the_counter_attack_opens_in_s1_with_no_ahead(counter_attack):
    assert (counter_attack.summary.turn, counter_attack.summary.phase) == ("S1", "administration")
    assert tracks(counter_attack, "initiative", "vp NO", "vp SU") == [4, 6, 0]


@limits("10.2")
def test_su_holds_only_the_perimeter(counter_attack):
    perimeter = {"86", "87", "88", "89", "94", "95", "96"}
    assert (held_by(counter_attack, "SU"), held_by(counter_attack, "NO")) == (perimeter, ZONES - perimeter)


@allows("10.2.1")
def test_the_counter_attacks_set_up(counter_attack):
    assert on_map(counter_attack) == listed(
        NK="93: 6 7 12arm; 84: 2 4 HQ-II 16arm; 85: 9 10 105; 77: 1 13 17arm; 78: 3 8; 79: 15 HQ-I; 80: 12 5 42arm;"
        "57: 18; 51: 19; 46: 27",
        SK="86: 1; 88: 6 8 HQ-I; 89: 3 CAP HQ-II; 96: 1Mar",
        US="94: 25 89/25; 87: 2 72/2; 86: 1Cav 70/1Cav HQ-I; 95: 24 6/24; 96: 1Mar 1/1Mar HQ-IX",
        UN="95: 27/CW",
    )
    assert marked(counter_attack) == {"NK-105": ["reduced"], "US-1Mar": ["reduced"]}


@limits("10.2.1")
@pytest.mark.parametrize(
    "orders",
    [
        "NO place NK-105 57",
        "NO place NK-24 85",
        "NO place NK-12arm 85\nNO place NK-16arm 85\nNO place NK-17arm 85",
        DEPLOYED.replace("US-HQ-IX 96", "US-HQ-IX 88"),
    ],
)
def test_the_armour_begins_at_the_front_and_the_hqs_with_us_units(orders):
    assert refused(orders=orders, scenario="2") == "10.2.1"


@allows("10.2.2")
def test_the_counter_attacks_groups(counter_attack):
    assert group(counter_attack, "NK") == counters(NK=TWO_FLAGS["NK"])
    assert group(counter_attack, "SK") == counters(SK=TWO_FLAGS["SK"])
    assert group(counter_attack, "US") == counters(US=TWO_FLAGS["US"], UN=TWO_FLAGS["UN"]) | {"US-7"}
    assert group(counter_attack, "CH") == counters(CH=CHINESE)
    assert counter_attack.marks("US-7") == []


@limits("10.2.2")
def test_four_hqs_are_set_aside_and_the_unlisted_are_eliminated(counter_attack):
    assert group(counter_attack, "aside") == ASIDE | {"US-HQ-X"}
    assert off_map(counter_attack, "eliminated") == counters(SK="2 5 7")


@limits("10.2.3")
@pytest.mark.parametrize("order", ["NK-1 73", "NK-105 76"])
def test_in_s1_no_may_not_break_contact(order):
    assert refused(orders=f"{S1_TACTICAL}NO move {order}", scenario="2") == "10.2.3"


@allows("10.2.3")
@pytest.mark.parametrize("order", ["NK-3 79", "NK-18 62"])
def test_it_may_shift_along_the_front_and_move_freely_behind_it(order):
    unit, zone = order.split()
    assert play(orders=f"{S1_TACTICAL}NO move {order}", scenario="2").at(unit) == zone


@allows("10.2.3")
def test_it_may_retreat_out_of_contact():
    orders = S1_TACTICAL + "NO end\nNO attack 93 94 with NK-6\nroll 1\nNO retreat NK-6 83"
    assert play(orders=orders, scenario="2").at("NK-6") == "83"


@allows("10.2.3")
def test_the_constraint_belongs_to_scenario_2_alone():
    assert play("turn S1\nphase NO tactical\n77: NK-1\n86: SK-1", "NO move NK-1 73").at("NK-1") == "73"


@pytest.fixture(scope="module")
def intervention():
    return play(scenario="3")


N3_NO = "roll 3 4\nroll 3 4\nroll 3\n"
N3_SU = N3_NO + "NO end\nNO end\nNO attack 12 19\nroll 6\nNO end\nNO end\nroll 1\nroll 1\nroll 1\n"


@allows("10.3")
def test_the_intervention_opens_in_the_winter_of_n3(intervention):
    north = {str(zone) for zone in (1, 2, 3, 4, 5, 6, 7, 9, 10, 12, 13, 14, 15, 16)}
    assert (intervention.summary.turn, intervention.match.state.winter) == ("N3", True)
    assert tracks(intervention, "initiative", "vp NO", "vp SU") == [3, 8, 5]
    assert (held_by(intervention, "NO"), held_by(intervention, "SU")) == (north, ZONES - north)


@allows("10.3")
def test_the_chinese_are_past_their_entry_limits_and_the_migs_fly():
    game = play(orders=N3_NO + "NO end\nNO move CH-38 22", scenario="3")
    assert (game.at("CH-38"), game.rulings("air")[0].values["total"]) == ("22", 7 + 2)


@limits("10.3")
def test_both_offensive_landings_are_spent(intervention):
    assert intervention.match.state.offensive_landings == 2


@limits("10.3")
def test_so_chromite_cannot_lift_the_marines_out_of_chosin():
    assert refused(orders=N3_SU + "SU chromite", scenario="3") == "9.5"


@allows("10.3.1")
def test_the_interventions_set_up(intervention):
    assert on_map(intervention) == listed(
        NK="1: 27 47; north-zone: 5 12 24 38 41 HQ-I HQ-II HQ-III",
        CH="3: HQ-XIII; 5: HQ-IX; 6: 20 27; 12: 50 66; 13: 39 40; 14: 38; 15: 42; 16: 26",
        SK="19: 1; 21: 7 8; 30: 6 HQ-II; 11: CAP; 27: 3; 28: HQ-I; 33: 1Mar; 57: 2 HQ-III; 70: 9; 77: 11",
        US="8: 7; 17: 1Mar; 19: HQ-I 24 6/24; 20: 25 2 89/25 72/2 HQ-IX; 29: 1Cav 70/1Cav 187; 32: 3;"
        "33: HQ-X 1/1Mar 64/3; 34: 73/7",
        UN="19: 27/CW; 29: TU ON1; 57: 29/CW 8/CW; 96: ON2",
    )


@limits("10.3.1")
def test_only_on2_begins_it_reduced(intervention):
    assert marked(intervention) == {"UN-ON2": ["reduced"]}


@allows("10.3.2")
def test_the_unlisted_are_eliminated_and_may_return(intervention):
    fallen = counters(NK="1 2 3 4 6 7 8 9 10 13 15 18 19 105 12arm 16arm 17arm 42arm", SK="5")
    assert (off_map(intervention, "eliminated"), off_map(intervention, "pool")) == (fallen, set())
    assert play(orders=N3_NO + "NO rebuild NK-1 north-zone", scenario="3").marks("NK-1") == ["reduced"]


@limits("10.3.2")
@pytest.mark.parametrize("unit", ["NK-105", "NK-16arm"])
def test_nk_armour_and_mechanised_units_may_not(unit):
    assert refused(orders=f"{N3_NO}NO rebuild {unit} north-zone", scenario="3") == "6.1.2"
