from dataclasses import replace

import pytest

from domain.match import Edition, Match
from replay.log.codec import ruling_of
from replay.projection.fold import WholeLog, match_at
from tests.domain.games.coree1950.position.cases import HWACHON, ON_HWACHON, ON_TAEGU, TAEGU
from tests.domain.games.coree1950.table import play
from tests.support.toy import first


def assumed(game):
    rulings = [ruling_of(entry) for entry in game.entries if entry.ruling]
    return {one.text: one for one in game.match.rules.assumptions(rulings)}


def combat_under(game, alternative):
    edition = game.match.edition
    setup = edition.setup
    setup = replace(setup, position=alternative.position or setup.position, data=alternative.data or setup.data)
    match = Match.before_play(Edition(edition.game, setup))
    match.apply_all(match.rules.open())
    for entry in (entry for entry in game.entries if entry.order and not entry.forced):
        events = match.decide(entry.author if entry.author in match.seats else None, entry.order).events
        match.apply_all(events)
    return next(event.ruling.values for event in events if event.fact.name == "fought")


def test_the_missing_hq_comes_first_with_the_line_that_settles_it():
    game = play(HWACHON, ON_HWACHON + "roll 1")
    no_hq, *_ = assumed(game).values()
    assert (no_hq.text, no_hq.alternatives[0].line) == ("NO has no HQ, so NK-27 is isolated", "supplied NO")
    assert combat_under(game, no_hq.alternatives[0])["result"] == "EN"


def test_what_was_typed_or_is_printed_is_not_assumed():
    texts = " ".join(assumed(play(TAEGU, ON_TAEGU + "roll 4")))
    assert not [typed for typed in ("initiative", "Air", "NO has no OP", "NK-4's", "isolated") if typed in texts]
    assert "US-2" not in " ".join(assumed(play(HWACHON, ON_HWACHON + "roll 1")))


def test_every_alternative_can_be_played_and_changes_what_it_says():
    game = play(TAEGU, ON_TAEGU + "roll 4")
    values = {other.text: combat_under(game, other) for one in assumed(game).values() for other in one.alternatives}
    columns = {
        "US-1Cav at 15-3": 6,
        "terrain 2 in Taegu (86)": 4,
        "Taegu (86) outside the perimeter": 6,
        "no armour bonus for US-70/1Cav": 6,
        "event 7 (Bad weather)": 4,
    }
    assert {text: values[text]["column"] for text in columns} == columns
    assert (values["SK-1 at 3-2 when reduced"]["defence"], values["RE in that cell"]["result"]) == (21, "RE")


def test_with_no_ruling_the_defaults_and_the_units_in_contact_are_given():
    assert {"No event is in force", "US-1Cav's strength is 15"} <= assumed(play(TAEGU)).keys()
    assert assumed(play()) == {}


@pytest.mark.parametrize(
    ("position", "orders", "causes"),
    [
        (HWACHON, ON_HWACHON, {"terrain": "hills in Hwachon (54)", "quality": "US-2 has quality 4, and NK-27 has 2"}),
        (
            TAEGU.replace("A2", "J1").replace("S1", "N2") + "event 7",
            ON_TAEGU + "SU smith\n",
            {
                "air": "air is N2, and Taegu (86) is in the south",
                "Task Force Smith": "SU gave the order 'smith'",
                "event": "the event is 7, Bad weather",
            },
        ),
    ],
)
def test_every_shift_has_its_cause(position, orders, causes):
    game = play(position, orders + "roll 1")
    before = match_at(WholeLog(game.entries), first(game.entries, "fought").position - 1)
    reasons = [shift.reason for shift in game.combat.modifiers]
    given = dict(zip(reasons, before.presenter.shift_causes(before.state, game.combat), strict=True))
    assert all(given.values())
    assert causes.items() <= given.items()
