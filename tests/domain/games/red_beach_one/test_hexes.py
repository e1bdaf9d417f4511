from itertools import pairwise, product
from math import dist

import pytest

from domain.games.red_beach_one import hexes


def test_the_examples_path_is_a_path():
    assert all(after in hexes.neighbours(before) for before, after in pairwise(["3215", "3315", "3416", "3516"]))
    assert hexes.distance("3215", "3516") == 3


def test_odd_columns_sit_lower():
    assert hexes.neighbours("3315") == ["3215", "3216", "3314", "3316", "3415", "3416"]
    assert hexes.neighbours("3215") == ["3114", "3115", "3214", "3216", "3314", "3315"]
    assert hexes.neighbours("0101") == ["0102", "0201", "0202"]
    assert hexes.centre("3315")[1] == hexes.centre("3215")[1] - 0.5


@pytest.mark.parametrize("start", ["2308", "2409"])
def test_distance_is_the_length_of_the_shortest_walk(start):
    ring, seen = {start}, {start}
    for steps in range(1, 10):
        ring = {near for number in ring for near in hexes.neighbours(number)} - seen
        seen |= ring
        assert {hexes.distance(start, number) for number in ring} == {steps}


def test_neighbours_are_drawn_side_by_side():
    for first, second in product(["3215", "3315"], repeat=2):
        for near in hexes.neighbours(first):
            assert dist(hexes.centre(first), hexes.centre(near)) == pytest.approx(1, abs=0.01)
        assert len(set(hexes.outline(first)) & set(hexes.outline(second))) == (6 if first == second else 2)


@pytest.mark.parametrize("text", ["321", "32155", "0015", "3200", "32a5", "３２１５"])
def test_what_is_no_hex(text):
    assert not hexes.is_hex(text)
