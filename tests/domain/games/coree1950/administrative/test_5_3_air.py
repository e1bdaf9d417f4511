import pytest

from tests.domain.games.coree1950.shorthand import orders, position, two_dice
from tests.domain.games.coree1950.table import allows, limits, play


def air_after(turn, *throws, china=()):
    """The air ruling of the turn after ``turn``."""
    game = play(position(turn, "SU operational", *china), orders("SU end", "roll 3 4", *throws))
    return game.rulings("air")[0]


@allows("5.3")
@limits("5.3")
@pytest.mark.parametrize(
    ("total", "level"),
    [(3, "N2"), (4, "N2"), (5, "N1"), (6, "N1"), (7, "S1"), (8, "S1"), (9, "S2"), (11, "S2"), (12, "S3"), (13, "S3")],
)
def test_the_modified_total_gives_the_level(total, level):
    assert air_after("J1", two_dice(total - 1)).values["level"] == level


@allows("5.3")
@pytest.mark.parametrize(("turn", "bonus"), [("J2", 1), ("J3", 2), ("A2", 2), ("A3", 3), ("Ja1", 3)])
def test_us_air_power_grows_by_the_month(turn, bonus):
    assert air_after(turn, "roll 3 4").values["total"] == 7 + bonus


@limits("5.3")
@pytest.mark.parametrize(("die", "total", "level"), [(1, 11, "S2"), (2, 11, "S2"), (3, 12, "S3"), (6, 12, "S3")])
def test_the_migs_die_replaces_the_months_bonus(die, total, level):
    air = air_after("N1", "roll 4 6", f"roll {die}", china=["intervention O3"])
    assert (air.values["total"], air.values["level"]) == (total, level)


@limits("5.3")
def test_no_migs_fly_while_china_is_only_ready_and_the_ruling_names_the_reading():
    air = air_after("N1", "roll 4 6", china=["intervention ready"])
    assert air.values["total"] == 13
    assert "intervention-start" in air.readings


@allows("5.3")
@pytest.mark.parametrize(
    ("level", "north", "south"),
    [
        ("N2", {"NO": 2}, {"NO": 1}),
        ("N1", {"NO": 1}, {}),
        ("S1", {}, {"SU": 1}),
        ("S2", {"SU": 1}, {"SU": 2}),
        ("S3", {"SU": 2}, {"SU": 3, "NO": -1}),
    ],
)
def test_each_level_shifts_attacks_as_the_table_says(level, north, south):
    def shifts(origin, target):
        found = {}
        for seat, attacker, defender in (("NO", "NK-2", "SK-6"), ("SU", "SK-6", "NK-2")):
            start = position("O1", f"{seat} combat", f"air {level}", f"{origin}: {attacker}", f"{target}: {defender}")
            found[seat] = play(start, orders(f"{seat} attack {origin} {target}", "roll 4")).shifts.get("air")
        return {seat: shift for seat, shift in found.items() if shift}

    assert (shifts(59, 54), shifts(54, 59)) == (north, south)
