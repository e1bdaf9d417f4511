from random import Random

import pytest

from replay.luck.fairness import Die, fairness
from replay.luck.words import verdict


def fair(face, wanted):
    return face


def raised(face, wanted):
    return min(face + 1, 6)


def favoured(face, wanted):
    return min(max(face + wanted, 1), 6)


def flagged(bend):
    """Of 1,000 series of 100 rolls a side, each roll wanted high or low at random, with A's dice bent."""
    count = 0
    for seed in range(1000):
        random = Random(seed)
        throws = [(seat, random.randint(1, 6), random.choice((1, -1))) for seat in "AB" * 100]
        dice = [Die(seat, bend(face, wanted) if seat == "A" else face, 6, wanted) for seat, face, wanted in throws]
        count += fairness(dice).verdict == "unusual"
    return count


def test_at_most_7_per_cent_of_fair_series_are_flagged():
    assert flagged(fair) <= 70


@pytest.mark.parametrize("bend", [raised, favoured])
def test_at_least_80_per_cent_of_series_with_one_sides_dice_bent_by_one_are_flagged(bend):
    assert flagged(bend) >= 800


def test_nineteen_sixes_are_too_few_to_judge():
    assert verdict(fairness([Die("A", 6)] * 19)).startswith("Too few rolls")


def test_the_level_is_shared_among_the_looks():
    # A's 21 dice total 90, which is 16.5 over 73.5; the deviation is sqrt(21 * 35 / 12) = 7.826, so z = 2.108.
    # Normal tables give 0.035 for both tails, and so 0.070 once B's dice are looked at too.
    own = [Die("A", face) for face in [5] * 6 + [4] * 15]
    alone, beside = fairness(own), fairness(own + [Die("B", 3), Die("B", 4)] * 10)
    assert (alone.verdict, round(alone.p, 3)) == ("unusual", 0.035)
    assert (beside.verdict, round(beside.p, 3)) == ("ordinary", 0.07)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ([Die("B", 1)] * 20, "B's dice ran unusually low"),
        ([Die("A", 6, wanted=1), Die("A", 1, wanted=-1)] * 10, "A's dice ran unusually in their thrower's favour"),
    ],
)
def test_a_flag_says_whose_dice_and_how_and_that_it_is_no_proof(dice, words):
    said = verdict(fairness(dice))
    assert said.startswith(words)
    assert said.endswith("not proof.")


def test_a_large_die_counts_for_no_more_than_a_small_one_and_a_one_sided_die_for_nothing():
    sixes = [Die("A", 6)] * 20
    assert fairness([*sixes, Die("A", 1, 1000)]).verdict == "unusual"
    assert fairness([Die("A", 1, 1)] * 20).verdict == "too-few"
