"""A board laid over a scan. The expected points are worked out by hand."""

import pytest

from domain.errors import UnusableInput
from domain.owners_map.overlay import bounds, laid_on
from domain.view.board import Area, Board
from domain.view.places import NamedPoint
from domain.view.surfaces import Surface

SCAN = Surface("Map", 1000, 800)


def square(name, x, y, **more):
    ring = [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5), (x - 0.5, y - 0.5)]
    return Area(name, name, [ring], (x, y), "open", "#ffffff", **more)


PLACES = {"A": (0, 0), "B": (2, 0), "C": (0, 2), "D": (2, 2), "E": (1, 0)}
BOARD = Board([], [*(square(name, *at) for name, at in PLACES.items()), square("Box", 1, 1, off_map=True)], [], [], {})


def laid(*matches):
    return {area.id: area for area in laid_on(BOARD, SCAN, [NamedPoint(*one) for one in matches]).areas}


def test_three_points_place_every_area_even_on_a_scan_that_lies_on_its_side():
    areas = laid(("A", 100, 100), ("B", 100, 300), ("C", 500, 100))
    assert areas["D"].centre == (500, -300)
    assert bounds([areas["E"]]) == (0, -250, 200, -150)


def test_more_points_bend_the_board_to_meet_each_of_them():
    areas = laid(("A", 100, 700), ("B", 500, 700), ("C", 100, 300), ("D", 540, 280))
    assert [areas[name].centre for name in "ABCD"] == [(100, -700), (500, -700), (100, -300), (540, -280)]
    assert set(areas["A"].outline[0]) & set(areas["E"].outline[0]) == set(areas["A"].outline[0][1:3])


def test_boxes_lie_clear_of_the_scan_and_with_no_points_so_does_the_whole_board():
    assert bounds([laid(("A", 100, 700), ("B", 500, 700), ("C", 100, 300))["Box"]]) == (1020, -200, 1220, 0)
    assert bounds(laid().values()) == (1020, -480, 1500, 0)


@pytest.mark.parametrize(
    ("matches", "words"),
    [
        ([("A", 100, 700), ("B", 500, 700)], "at least 3"),
        ([("A", 100, 700), ("B", 500, 700), ("E", 300, 300)], "in one line"),
        ([("A", 100, 700), ("B", 500, 700), ("C", 300, 700)], "flatten"),
        ([("A", 100, 700), ("C", 500, 700), ("B", 100, 300)], "mirror"),
        ([("A", 100, 700), ("B", 500, 700), ("A", 100, 300)], "A is matched twice"),
        ([("A", 100, 700), ("B", 500, 700), ("Box", 100, 300)], "no area 'Box'"),
        ([("A", 100, 700), ("B", 1500, 700), ("C", 100, 300)], "B is off the picture"),
    ],
)
def test_points_that_cannot_be_right_are_refused(matches, words):
    with pytest.raises(UnusableInput, match=words):
        laid(*matches)
