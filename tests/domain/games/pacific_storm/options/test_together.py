from itertools import combinations
from random import Random

import pytest

from domain.errors import UnusableInput
from domain.games.pacific_storm import ABOUT, options
from domain.games.pacific_storm.rules import deployment, limits
from domain.games.pacific_storm.scenario import Move
from tests.domain.games.pacific_storm.options.taking import setting_up
from tests.domain.tableside.table import marked
from tests.support.whole_games import play_out
from workers.soak.pairs import option_pairs

ALLIED = "neutral-japan nuclear-japan east-asian-alliance indian-brigade surprise-attack"
NEUTRAL = "surprise-attack jsdf-buildup nationalist-japan reunited-korea kimists"
US_VIETNAM = "vietnam-buildup bombing-mainland"


def all_but(names):
    return " ".join(option.id for option in options.OPTIONS if option.id not in names.split())


FULLEST = (
    all_but(f"{ALLIED} neutral-vietnam nk-missiles"),
    all_but(f"{NEUTRAL} {US_VIETNAM} neutral-vietnam"),
    all_but(f"{US_VIETNAM} multiple-ops neutral-japan nuclear-japan east-asian-alliance indian-brigade nk-missiles"),
)


def is_allowed(wanted):
    try:
        ABOUT.choose(wanted)
    except UnusableInput:
        return False
    return True


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_option_and_every_point_of_multiple_ops_is_tested_in_play_from_both_sides(kind):
    rules = {f"O{n}" for n in range(1, 34)} | {f"O22.{n}" for n in range(1, 14)}
    assert marked(__file__, kind) == rules == {entry.rule for entry in options.RULES if entry.status == "enforced"}


def test_every_option_changes_the_scenario():
    with_units = {row["option"] for row in setting_up("").match.edition.setup.data["option-units"].values()}
    assert with_units | set(options.AMENDMENTS) == {option.id for option in options.OPTIONS}


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("surprise-attack multiple-ops", "already stands for surprise"),
        ("surprise-attack neutral-japan", "forbid the surprise attack"),
        ("reunited-korea neutral-japan", "rules out a neutral Japan"),
        ("reunited-korea nk-missiles", "No North Korea"),
        ("neutral-vietnam bombing-mainland", "starts as a US ally"),
        ("neutral-vietnam vietnam-buildup", "no US arms"),
        ("east-asian-alliance bombing-mainland", "starts as a US ally"),
        ("prc-drones", "needs 'us-drones'"),
        ("kimists", "needs 'reunited-korea'"),
        ("nuclear-japan", "needs 'neutral-japan'"),
        ("indian-brigade", "needs 'east-asian-alliance'"),
    ],
)
def test_what_the_text_rules_out_is_refused_with_the_reason(names, reason):
    with pytest.raises(UnusableInput, match=reason):
        setting_up(names)


def test_the_fullest_games_hold_every_option_between_them():
    assert set(" ".join(FULLEST).split()) == {option.id for option in options.OPTIONS}


@pytest.mark.parametrize("names", FULLEST, ids=["one korea", "neutral japan", "surprise"])
def test_the_default_set_up_is_legal_under_as_many_options_as_go_together(names):
    table = setting_up(names)
    now = table.match.rules.situation(table.state)
    faults = list(deployment.setup_objections(now, now.state.at))
    for unit in now.units():
        faults += limits.off_limits(now, unit, now.at(unit))
        faults += limits.crowding(now, Move((unit,), now.at(unit), now.seat_of(unit)), now.state.at)
    assert faults == []


@pytest.mark.slow
def test_a_sample_of_the_pairs_plays_to_the_end():
    for seed, wanted in enumerate(Random(2020).sample(list(filter(is_allowed, option_pairs(ABOUT))), 2)):
        assert play_out("pacific-storm", wanted, seed).state.result


def test_the_boxes_that_options_add_cover_nothing_else():
    def bounds(area):
        xs, ys = zip(*area.outline[0], strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    for one, other in combinations(setting_up(FULLEST[0]).match.presenter.board().areas, 2):
        (left, low, right, high), (west, south, east, north) = bounds(one), bounds(other)
        apart = right <= west or east <= left or high <= south or north <= low
        assert apart or not (one.off_map or other.off_map), (one.id, other.id)
