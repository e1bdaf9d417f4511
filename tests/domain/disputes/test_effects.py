"""What a reader is shown of a remedy before it is granted, and of the answers that are owed."""

import pytest

from domain.games import GAMES
from replay.projection.fold import WholeLog
from replay.views.corrections import corrections_view
from replay.views.remedy import remedy_view
from replay.views.state import checked_match
from tests.domain.disputes.live import COREE, OCS, LiveGame
from tests.domain.disputes.test_api import give
from tests.domain.disputes.test_disputes import FRONT
from tests.support.paths import EXAMPLES
from workers.importers.record import transcribe

COUNTED = "UN end\nroll 5 5\nCOM protect Antung, Chian\nUN near 1\nroll 2"


def changes(game, remedy):
    view = remedy_view(WholeLog(game.log), game.match, remedy, None)
    assert view["refused"] is None
    return {one["what"]: (one["before"], one["after"]) for one in view["changes"]}


def test_a_corrected_fact_shows_its_values_and_the_total_that_follows_and_changes_nothing():
    game = LiveGame(OCS, COUNTED)
    before, fact = game.match.scene(), corrections_view(game.match)["facts"][-1]
    assert (fact["seat"], fact["turn"], list(fact["values"].values())) == (
        "UN",
        game.match.state.declarations[-1].turn,
        [1],
    )
    shown = changes(game, f"correct {fact['number']} = near 2")
    assert shown[f"Chinese HQs within ten hexes (fact {fact['number']})"] == ("1", "2")
    assert ("+1", "+0") in shown.values()  # A die of 2 now cancels the Limited.
    assert game.match.scene() == before


@pytest.mark.parametrize(
    ("remedy", "what", "values"),
    [
        ("correct vp NO 4", "vp NO", ("0", "4")),
        ("award NO", "Result", ("not decided", "The game was awarded to North Korea and China.")),
        ("tie for 9", "Result", ("not decided", "The players agreed to a draw.")),
        ("rewind 2", "Phase", ("SU combat", "SU tactical")),
    ],
)
def test_each_remedy_shows_what_it_would_change(remedy, what, values):
    assert changes(LiveGame(COREE + FRONT, "SU end"), remedy)[what] == values


@pytest.mark.parametrize("remedy", ["award UN", "resign", "move US-2 60", "correct nonsense", "rewind 99"])
def test_a_remedy_that_would_be_refused_says_why(new_table, remedy):
    view = new_table().get("/remedy", query_string={"remedy": remedy}).json
    assert (bool(view["refused"]), view["changes"]) == (True, [])


def test_letting_a_ruling_stand_changes_nothing():
    assert changes(LiveGame(COREE + FRONT), "stand") == {}


def test_the_effect_is_the_same_whatever_the_secret_dice_were(new_table):
    def shown(*faces):
        table = new_table(game="ocs-korea", scenario=None, dice="declared", options={"secret-rolls": "on"}).join()
        give(table, "UN declare rain", "UN end", f"COM roll {faces[0]} {faces[1]}")
        return [table.get("/remedy?remedy=correct+1+=+void", who).json for who in ("UN", "spectator", "COM")]

    low, high = shown(1, 1), shown(6, 6)
    assert low[:2] == high[:2]
    assert [view["partial"] for view in low] == [True, True, False]
    assert low[0]["changes"][0]["after"] == "Struck out"


@pytest.mark.parametrize("game", [name for name, one in GAMES.items() if one.about.has.table_side])
def test_every_fact_of_an_example_game_fills_one_of_its_forms(game):
    match = checked_match(transcribe((EXAMPLES / f"{game}.txt").read_bytes()).archive.entries)
    view = corrections_view(match)
    filled = [view["prompts"][fact["prompt"]]["form"].format_map(fact["values"]) for fact in view["facts"]]
    assert filled == [one.wording for one in match.state.declarations]
    assert view["board"]


def test_a_seat_is_told_of_the_answer_that_it_owes_even_after_the_end(new_table):
    table = new_table()
    give(table, "NO resign", "NO challenge 2 because I was misled")
    owed = {"holder": "SU", "kind": "dispute", "number": 1}
    assert [table.get("/seat", who).json["owes"] for who in ("NO", "SU", "spectator")] == [None, owed, None]
    give(table, "SU answer 1 because you were not")
    assert [one["holder"] for one in table.get().json["owed"]] == ["NO"]
