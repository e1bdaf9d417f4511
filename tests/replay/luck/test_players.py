from dataclasses import replace

import pytest

from domain.view.captions import Dice
from replay.luck import ledger, luck_lines
from replay.luck.players import Run
from tests.support.open_table import Kept, d6


def rolled(*faces):
    table = Kept()
    for face in faces:
        table.roll("Ann", face)
    return table


def test_a_players_faces_line_and_runs():
    [kind] = ledger(rolled(1, 2, 1, 6, 6, 5).log).players["Ann"].kinds
    assert [(one.value, one.count, one.expected) for one in kind.faces] == [
        (face, count, 1) for face, count in enumerate([2, 1, 0, 0, 1, 2], 1)
    ]
    assert [point.luck for point in kind.series] == [-2.5, -4, -6.5, -4, -1.5, 0]
    assert kind.series[-1].band == pytest.approx(8.2, abs=0.01)  # 1.96 times the root of 6 * 35 / 12
    assert kind.lowest == Run(3, 5, [1, 2, 1], pytest.approx(4 / 3))
    assert kind.highest == Run(6, 8, [6, 6, 5], pytest.approx(17 / 3))
    assert kind.p is None


def test_undone_and_dropped_rolls_are_kept_apart():
    table = rolled(1, 1)
    table.act(undo=True, undone_rolls=[d6("Ann", 1)])
    table.roll("Bob", 6)
    table.act(undo=True, undone_rolls=[d6("Ann", 1)])  # It is dropped too, so the first roll stands.
    table.go_back(5)
    ann, bob = ledger(table.log).players.values()
    assert (ann.rolls, [one.position for one in ann.undone], ann.dropped) == (1, [4], [])
    assert (bob.rolls, bob.kinds, [one.position for one in bob.dropped]) == (0, [], [6])


def test_totals_alone_are_tested_as_their_dice_would_be():
    with_faces, without = Kept(), Kept()
    for _ in range(10):
        with_faces.roll("Ann", 4, 5)
        without.act(rolls=[replace(d6("Ann", 4, 5), faces=())])
    for table in (with_faces, without):
        found = ledger(table.log)
        # 20 pips too many from 20 dice, whose deviation is the root of 20 * 35 / 12.
        assert (found.fairness.verdict, found.fairness.looks[0].z) == ("unusual", pytest.approx(2.619, abs=0.001))
    [kind] = found.players["Ann"].kinds
    assert kind.faces == []
    assert [(one.count, one.expected) for one in kind.totals if one.value == 9] == [(10, pytest.approx(40 / 36))]


@pytest.mark.parametrize(("count", "sides", "total"), [(1, 0, 4), (1, 6, 9), (0, 6, 0), (10**6, 10**6, 10**7)])
def test_unknown_or_impossible_dice_are_counted_but_not_weighed(count, sides, total):
    table = Kept()
    table.act(rolls=[Dice("Ann", "odd", count, sides, total=total)])
    ann = ledger(table.log).players["Ann"]
    assert (ann.rolls, ann.unweighed, ann.kinds) == (1, 1, [])


def test_the_text_gives_the_runs_and_says_that_nothing_is_proved():
    text = " ".join(luck_lines(ledger(rolled(1, 2, 1, 6, 6, 5).log)))
    assert "Highest run: 6 6 5 (mean 5.7), from position 6 to 8" in text
    assert "cannot be proved" in text
