"""An open table as a typed record, read and written."""

import pytest

from replay.export.record import write_record
from replay.views.state import checked_match, state_view
from tests.support.small_table import BLUE, RED, Table
from workers.importers.record import transcribe

HEADERS = "Game: open-table\nName: Paths of Glory\nSides: Central, Allies\n"
ANY_GAME = f"""{HEADERS}
[play]
Central turn August 1914
Central place GE 1 at Aachen
Allies place BE 1 at Liège
Central say Through Belgium, then.
Central roll 1d6 for the attack on Liège
roll 5
Allies move BE 1 to Antwerp
Central move GE 1 to Liège
Central set VP to 11
"""
WITH_A_DECK = f"""{HEADERS}Central: Ann
[position]
deck Events: Guns of August, "Race, to the Sea"
deck Events: Letter from Home
track VP: 10
box Reserve
[play]
Central draw 2 from Events to hand
draw Letter from Home
draw Guns of August
Central play Guns of August
Allies draw from Events to Reserve
draw Race, to the Sea
"""


def read(text):
    transcript = transcribe(text.encode())
    assert transcript.error is None
    return transcript.archive


def shown(archive):
    view = state_view(checked_match(archive.entries))
    return {name: view[name] for name in ("turn", "phase", "waiting", "result", "pieces", "tracks", "players")}


def test_a_face_to_face_game_is_read():
    state = shown(read(ANY_GAME))
    assert {name: piece["at"] for name, piece in state["pieces"].items()} == {"GE 1": "Liège", "BE 1": "Antwerp"}
    assert (state["tracks"], state["turn"]) == ({"VP": 11}, "August 1914")


def test_a_position_names_decks_tracks_and_boxes():
    state = shown(read(WITH_A_DECK))
    places = {name: piece["at"] for name, piece in state["pieces"].items()}
    assert places == {"Guns of August": "Events in play", "Race, to the Sea": "Reserve"}
    assert (state["tracks"], state["players"]) == ({"VP": 10}, {"Central": "Ann"})


@pytest.mark.parametrize("text", [ANY_GAME, WITH_A_DECK], ids=["plain", "deck"])
def test_a_record_is_written_back_to_the_same_state(text):
    written = write_record(read(text))
    assert written.startswith(HEADERS)
    assert shown(read(written)) == shown(read(text))


def test_a_live_game_is_written_with_its_set_up():
    table = Table()
    table.give(RED, "move Guards to 262,131", "flip Guards", "say {No} # really", "draw 2 from Events to hand")
    table.give(BLUE, "place Militia at Aachen", "roll 2d6 for luck", "draw 2 from Cup", "remove Scouts", "undo")
    table.give(RED, f"discard {table.hand(RED)[0]}", "result drawn")
    table.give(BLUE, "result drawn")
    assert shown(read(write_record(table.archive()))) == shown(table.archive())


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Game: open-table\n[play]\n", 1, "Sides: Central, Allies"),
        ("Game: open-table\nSides: A, Dice\n", 2, "another meaning"),
        (f"{HEADERS}[position]\npile A: B\n", 5, "deck NAME: CARD"),
        (f"{HEADERS}[position]\nsetup [1,\n", 5, "Export the record again"),
        (ANY_GAME.replace("roll 5\n", ""), 12, "the attack on Liège"),
        (ANY_GAME.replace("move GE 1", "move GE 11"), 13, "Did you mean GE 1"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_fault_is_told_with_its_line(text, line, words):
    error = transcribe(text.encode()).error
    assert (error.line, words in error.message) == (line, True), error
