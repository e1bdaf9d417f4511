from math import sqrt

import pytest

from domain.errors import UnusableInput
from domain.view.places import NamedPoint
from domain.view.places.fitting import cells_of, fit_grid, outline_of

SIZE = (1400, 1400)
LONG, SHORT = 40 * sqrt(3), 60


def flat(column, row, low=0):
    """The centre of a flat hex of radius 40. The columns of parity ``low`` are half a hex lower."""
    return 50 + column * SHORT, 50 + (row + (column % 2 == low) / 2) * LONG


def pointed(column, row, right=0):
    return flat(row, column, right)[::-1]


def square(column, row):
    return 30 + 70 * column, 30 + 70 * row


def letters(number):
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[(number - 1) % 26]


MAPS = {
    "even columns low": ("flat", flat, lambda c, r: f"{c:02}{r:02}"),
    "odd columns low": ("flat", lambda c, r: flat(c, r, 1), lambda c, r: f"{c:02}{r:02}"),
    "rows counted upwards": ("flat", flat, lambda c, r: f"A{c:02}.{20 - r:02}"),
    "columns counted leftwards": ("flat", flat, lambda c, r: f"{40 - c}{r:02}"),
    "lettered columns": ("flat", flat, lambda c, r: f"{letters(c)}{r}"),
    "row first": ("pointed", pointed, lambda c, r: f"{r:02}{c:02}"),
    "odd rows right": ("pointed", lambda c, r: pointed(c, r, 1), lambda c, r: f"{letters(r)}-{c}"),
    "no leading zero": ("flat", flat, lambda c, r: f"{c}{r:02}"),
    "chessboard": ("square", square, lambda c, r: f"{letters(c)}{16 - r}"),
}


def clicked(centre, name, *cells):
    """Each click is a little off, as a hand's is."""
    return [
        NamedPoint(name(*cell), round(centre(*cell)[0]) + miss, round(centre(*cell)[1]) - miss)
        for cell, miss in zip(cells, (2, -2, 1), strict=False)
    ]


@pytest.mark.parametrize("cells", [[(2, 1), (13, 8)], [(15, 2), (1, 12), (14, 11)]], ids=["two", "three"])
@pytest.mark.parametrize(("shape", "centre", "name"), MAPS.values(), ids=MAPS)
def test_every_cell_gets_its_printed_number(shape, centre, name, cells):
    grid = fit_grid(shape, clicked(centre, name, *cells), SIZE).grid
    for cell in ((column, row) for column in range(1, 16) for row in range(1, 16)):
        x, y = map(round, centre(*cell))
        assert grid.name_at(x, y) == name(*cell)
        assert grid.snap(x + 9, y - 9) == pytest.approx((x, y), abs=7)


def test_what_the_clicks_leave_open_is_said_and_can_be_chosen():
    _, centre, name = MAPS["odd columns low"]
    cells = clicked(centre, name, (1, 1), (11, 11))
    assert fit_grid("flat", cells, SIZE).doubts == ["swap", "stagger"]
    chosen = fit_grid("flat", cells, SIZE, stagger=True).grid
    assert chosen.snap(*map(round, centre(4, 6))) == pytest.approx(centre(4, 6), abs=3)
    assert fit_grid("flat", cells, SIZE, stagger=True, swap=True).grid.name_at(*map(round, centre(3, 7))) == "0703"
    assert fit_grid("flat", clicked(centre, name, (1, 1), (11, 7), (2, 1)), SIZE).doubts == []


@pytest.mark.parametrize(
    ("shape", "cells", "words"),
    [
        ("flat", [("0101", 50, 50), ("0109", 50, 600)], "not all in one row or one column"),
        ("flat", [("0101", 50, 50), ("Paris", 500, 600)], "not a column and a row"),
        ("flat", [("0101", 50, 50), ("0909", 50, 50)], "No grid of flat hexes"),
        ("square", [("A1", 50, 50), ("E5", 450, 450), ("C2", 400, 100)], "No grid of squares has A1, E5 and C2"),
        ("square", [("0101", 50, 50), ("9090", 400, 400)], "4 pixels apart"),
        ("flat", [("0101", 50, 50), ("0909", 2000, 600)], "0909 is off the map"),
    ],
)
def test_an_impossible_grid_is_refused(shape, cells, words):
    with pytest.raises(UnusableInput, match=words):
        fit_grid(shape, [NamedPoint(*cell) for cell in cells], SIZE)


def test_a_preview_has_each_cell_of_the_map_and_its_outline():
    grid = fit_grid("square", [NamedPoint("B2", 75, 75), NamedPoint("D3", 175, 125)], (200, 150)).grid
    assert [cell.name for cell in cells_of(grid, 200, 150)] == [column + row for column in "ABCD" for row in "123"]
    assert outline_of(grid) == [(25, 25), (-25, 25), (-25, -25), (25, -25)]
