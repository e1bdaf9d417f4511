from domain.record import record_text
from replay.export.record.excerpt import excerpt
from tests.domain.games.coree1950.position.cases import HWACHON, ON_HWACHON, ON_TAEGU, TAEGU
from tests.domain.games.coree1950.table import Played, play
from tests.support.toy import first
from workers.importers.record import transcribe


def replayed(found):
    transcript = transcribe(record_text(found.record).encode())
    assert transcript.error is None, str(transcript.error)
    return Played(transcript.archive.entries)


def test_a_position_in_mid_combat_is_the_attack_and_its_roll():
    game = play(TAEGU + "terrain 86 2\nsupplied SU", ON_TAEGU + "roll 4 gave RE\nSU hold")
    found = excerpt(game.entries, first(game.entries, "fought").position)
    assert [str(order) for order in found.record.orders] == ["NO attack 85 86 op", "roll 4 gave RE"]
    assert (replayed(found).combat, found.omissions) == (game.combat, [])


def test_a_position_after_a_combat_shows_it_and_says_what_is_lost():
    game = play(HWACHON + "supplied NO", ON_HWACHON + "roll 1")
    found = excerpt(game.entries)
    assert (found.record.orders, replayed(found).summary) == ([], game.summary)
    assert found.omissions == ["the attacks and retreats of this phase so far"]


def test_an_owners_files_become_lines():
    files = {"units.csv": "unit,strength,reduced_strength\nNK-27,9,5\n", "crt.csv": "die,6\n4,RE\n"}
    found = excerpt(play(HWACHON, data=files).entries)
    assert "54: NK-27 9-2/5-2" in [line.text for line in found.record.position]
    assert found.omissions == ["the owner's values other than strength, quality and terrain"]


def test_a_scenario_that_has_reached_no_typed_position_begins_from_its_set_up():
    game = play(scenario="2")
    found = excerpt(game.entries)
    assert (found.record.position, replayed(found).summary) == (None, game.summary)


def test_play_past_the_end_of_a_phase_is_given_from_its_start():
    position = "turn A2\nphase NO operational\n50: NK-4 fatigued\n96: SK-1\nsupplied NO"
    game = play(position, "NO move NK-4 54\nNO end")
    again = replayed(excerpt(game.entries))
    assert (again.marks("NK-4"), again.summary) == (["fatigued"], game.summary)  # Having moved, it does not recover.


def test_a_second_attack_is_given_with_the_first():
    game = play(HWACHON + "op SU 1\nsupplied NO", ON_HWACHON + "roll 1\nSU reattack 59 54")
    assert [order.text for order in excerpt(game.entries).record.orders] == ["attack 59 54", "roll 1", "reattack 59 54"]
