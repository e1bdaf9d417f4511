"""Option 3. Games that differ only in their secret dice must look the same to the UN."""

from dataclasses import replace

import pytest

from domain.match import Match
from domain.seating.state import SeatingFact
from domain.waiting import Roll
from tests.domain.games.ocs_korea.table import Korea
from tests.domain.tableside.table import allows, limits

SCRIPT = """
    end | {} | protect none | end
    end | {} | protect Antung | near 1 | {} | end
    end | {} | protect none | near 1 | {} | correct 1 = near 0 | end
    end | {} | surprise | {} | deploy all to Chosin distance 5 | end
    correct 3 = deploy all to Chosin distance 6
"""
WORLDS = [
    ("1 1", "5 5", "1", "1 2", "6", "5 5", "1"),
    ("6 6", "6 6", "6", "6 6", "2", "4 4", "6"),
    ("5 5", "4 5", "3", "4 4", "1", "4 5", "3"),
]


def played(world):
    return Korea("secret-rolls").play(SCRIPT.format(*(f"roll {faces}" for faces in world)).replace("|", "\n"))


def blind(table):
    """The UN's match after each public event. The throws themselves are sealed by the log."""
    match = Match.before_play(table.match.edition)
    for event in table.events:
        if not isinstance(event.fact, SeatingFact):
            match.apply(event.fact)
            yield match, event


def seen_by_the_un(table):
    return [
        (
            replace(event, secret=event.secret and event.secret.seats),
            match.scene(),
            match.waiting(),
            match.choices("UN"),
        )
        for match, event in blind(table)
    ]


@limits("option 3")
def test_the_un_sees_the_same_game_whatever_the_dice():
    tables = [played(world) for world in WORLDS]
    assert [table.modifier for table in tables] == ["+1", "+3", "+2"]
    assert [table.last("corrected trace")["too_far"] for table in tables] == [True, False, False]
    first, *others = map(seen_by_the_un, tables)
    assert others == [first, first]


@limits("option 3")
def test_the_uns_sheets_say_what_they_lack():
    table = Korea("secret-rolls").throw(12).play("protect none\nend")
    *_, (table.match, _) = blind(table)
    assert table.sheet("Modifier") == [["Limited results, less those cancelled", "secret"], ["Total", "+0 or more"]]
    assert table.sheet("Intervention rolls") == [["1 Oct 1950", "secret", "secret", "secret"]]
    assert table.in_force == set()


@limits("option 3")
def test_nothing_that_the_un_may_ask_of_the_true_state_depends_on_a_secret():
    def answers(total):
        table = Korea("secret-rolls").throw(total)
        return table.waiting, [table.match.rules.odds(table.state, order) for order in ("surprise", "protect Chian")]

    assert answers(2) == answers(10) == answers(11) == answers(12)
    table = played(WORLDS[0]).play("correct 3 = deploy all to Chosin distance 20")
    assert table.match.rules.odds(table.state, "end") is None


@allows("option 3")
def test_the_communist_throws_every_roll_and_is_held_to_it():
    table = Korea("secret-rolls").play("end")
    assert table.waiting.secret == ("COM",)
    assert table.play("roll 4 5").refused("protect Antung") == "4.2c table"
    assert [choice.order for choice in table.match.choices("COM")] == ["protect none"]
    table.play("protect none\nend").throw(10).play("protect Antung\nnear 1")
    assert (table.waiting.seat, table.waiting.secret) == ("COM", ("COM",))
    table.play("roll 2\nend").throw(10).play("surprise")
    assert table.waiting.secret == ("COM",)
    assert table.play("roll 1").refused("deploy all to Chosin distance 6") == "4.2c deployment"


@allows("option 3")
def test_a_die_thrown_only_for_show_cancels_nothing():
    table = Korea("secret-rolls").limited(10, "Antung", near=1, die=6).limited(2, "none", near=1, die=1)
    assert table.modifier == "+1"


def test_without_the_option_nothing_is_secret():
    table = Korea().limited(10, "Antung").play("end")
    assert table.waiting.secret == ()
    assert not any(event.secret for event in table.events)


@pytest.mark.parametrize(("face", "totals", "distance"), [(1, [2, 10, 3, 11], 6), (6, [12, 13, 14, 15], 10)])
def test_a_fork_throws_again_and_allows_what_was_seen(face, totals, distance):
    table = played(WORLDS[1])
    *_, (table.match, _) = blind(table)
    asked = table.waiting
    table._remember(table.match.rules.redeal(table.state))
    while isinstance(table.waiting, Roll):
        table.play("roll" + f" {face}" * table.waiting.dice)
    assert [int(row[2]) for row in reversed(table.sheet("Intervention rolls"))] == totals
    assert (table.state.distance, table.waiting) == (distance, asked)


@pytest.mark.parametrize(
    ("total", "told", "forms"),
    [
        (9, "9 at +0, making 9: No effect. You can protect nothing", ["protect none"]),
        (10, "Limited. You may protect any open supply sources or none.", ["protect none", "protect {sources}"]),
        (11, "or intervene in full with Surprise.", ["protect none", "protect {sources}", "surprise"]),
        (12, "or intervene in full with Massive Surprise.", ["protect none", "protect {sources}", "massive-surprise"]),
    ],
)
def test_the_communist_alone_is_told_his_roll_and_offered_what_it_allows(total, told, forms):
    table = Korea("secret-rolls").throw(total)
    assert told in table.asked().question
    assert [prompt.form for prompt in table.asked().prompts] == forms
    assert table.asked("UN") == Korea("secret-rolls").throw(2).asked("UN")


def test_the_communist_is_told_his_secret_distance_as_he_deploys():
    table = Korea("secret-rolls").throw(11).play("surprise\nroll 3")
    assert "allows 7 hexes" in table.asked().question  # One die, and 4 for Surprise.
    assert table.shown("deploy").parameters[2].most == 7
    assert "7" not in table.waiting.question
