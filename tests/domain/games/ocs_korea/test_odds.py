"""Every figure here is worked out from the 36 throws, apart from the code."""

from fractions import Fraction
from itertools import product

import pytest

from tests.domain.games.ocs_korea.table import Korea

FORECAST = "Chance of full intervention"
WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}


def test_this_turns_odds_follow_the_modifier():
    table = Korea()
    assert [row[2:] for row in table.sheet("This turn's odds")] == [
        *(["30/36", "83.3%"], ["3/36", "8.3%"], ["2/36", "5.6%"], ["1/36", "2.8%"])
    ]
    odds = table.limited(10, "Antung").match.rules.odds(table.state, "end")
    assert (list(odds.chances.values()), odds.out_of) == ([26, 4, 3, 3], 36)


def test_the_first_two_turns_of_the_forecast():
    # On 11+: 3/36, then 30/36 * 3/36 + 3/36 * 6/36 more, is 216/1296.
    # On 12+: 1/36, then 30/36 * 1/36 + 5/36 * 3/36 more, is 81/1296.
    assert Korea().sheet(FORECAST)[:2] == [["1 Oct 1950", "8.3%", "2.8%"], ["5 Oct 1950", "16.7%", "6.2%"]]


def by_every_path(seasons, bonus, near, needed):
    """The chance of a total of ``needed`` in these turns, following each throw of the dice and the cancelling die."""
    if not seasons:
        return 0
    same, higher = (by_every_path(seasons[1:], bonus + gain, near, needed) for gain in (0, 1))
    chance = 0
    for (dice, ways), die in product(WAYS.items(), range(1, 7)):
        total = dice + bonus + seasons[0]
        chance += Fraction(ways, 216) * (1 if total >= needed else higher if total >= 10 and die > near else same)
    return chance


def test_the_forecast_allows_for_november_and_for_the_uns_latest_count():
    table = Korea().idle(6).limited(10, "Antung, Chian", near=2, die=3)
    seasons, rows = [0, 0, 1, 1, 1], table.sheet(FORECAST)
    assert [row[0] for row in rows[:3]] == ["26 Oct 1950", "29 Oct 1950", "1 Nov 1950"]
    for turns in range(1, 6):
        expected = [f"{float(by_every_path(seasons[:turns], 1, 2, needed)):.1%}" for needed in (11, 12)]
        assert rows[turns - 1][1:] == expected
    note = next(sheet.note for sheet in table.match.scene().sheets if sheet.title == FORECAST)
    assert "a die of 2 or less" in note


def test_the_forecast_starts_after_a_roll_that_has_been_made_and_stops_with_the_game():
    rows = Korea(options={"last-turn": "1950-10-08"}).throw(9).sheet(FORECAST)
    assert [row[:2] for row in rows] == [["5 Oct 1950", "8.3%"], ["8 Oct 1950", "16.7%"]]


def test_the_odds_of_cancelling_and_of_infiltration():
    table = Korea().throw(11)
    odds = table.match.rules.odds(table.state, "surprise")
    assert (odds.chances, odds.out_of) == ({f"{hexes} hexes": 1 for hexes in range(5, 11)}, 6)
    assert table.match.rules.odds(table.state, "roll 2d6 for a combat") is None
    table.play("protect Antung, Chian")
    assert table.match.rules.odds(table.state, "near 2").chances == {"Cancelled": 2, "Not cancelled": 4}


def turns_to_wait(modifier):
    """From November on, E(m) = 1 + P(9 or less) E(m) + P(10) E(m + 1)."""
    nothing = sum(ways for dice, ways in WAYS.items() if dice + modifier <= 9) / 36
    limited = WAYS.get(10 - modifier, 0) / 36
    return (1 + (limited and limited * turns_to_wait(modifier + 1))) / (1 - nothing)


def test_a_roll_is_worth_the_turns_that_it_saves():
    table = Korea().idle(9).play("end")
    stakes, gain = table.match.rules.stakes(table.state), turns_to_wait(1) - turns_to_wait(2)
    assert stakes.seat == "COM"
    worths = [stakes.outcomes[dice].worth for dice in (8, 9, 10, 12)]
    assert worths == pytest.approx([0, gain, turns_to_wait(1), turns_to_wait(1)], abs=1e-4)
    stakes = table.play("roll 4 5\nprotect Antung\nnear 1").match.rules.stakes(table.state)
    assert stakes.seat == "UN"
    assert [stakes.outcomes[die].worth for die in (1, 2)] == pytest.approx([gain, 0], abs=1e-4)
