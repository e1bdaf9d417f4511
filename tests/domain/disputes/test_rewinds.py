"""What a rewind takes back and what it keeps, and when a proposal for one lapses."""

import pytest

from domain.errors import Refusal
from replay.projection.fold import WholeLog, match_at
from replay.views.rewind import rewind_view
from replay.views.state import business_view
from tests.domain.disputes.live import COREE, OCS, LiveGame, example

FRONT = COREE + "turn O1\nphase SU tactical\n54: NK-27\n59: US-2\n63: US-3, US-HQ-I\n65: SK-2\n"
PROPOSED = "SU move SK-2 60\nNO propose rewind 2\n"
LIMITED = "UN end\nroll 6 4\nCOM protect Antung, Chian\nUN near 0\nroll 2\nCOM end\n"
"""A Limited gives +1, unless the die is no higher than the count: fact 1."""
CORRECTED = LIMITED + "UN end\nroll 3 4\nUN propose correct 1 = near 2 because two are near\nCOM agree 1\n"


def modifier(game):
    """What the next roll on the intervention table is given."""
    return game.play("UN end\nroll 1 1").last("intervention").ruling["values"]["modifier"]


@pytest.mark.parametrize("since", ["SU move US-3 62", "SU end\nSU attack 59 54\nroll 1", "SU undo"])
def test_a_proposal_to_rewind_lapses_when_play_goes_on(since):
    game = LiveGame(FRONT, PROPOSED + since)
    with pytest.raises(Refusal, match="Proposal 1 has lapsed"):
        game.play("SU agree 1")
    for match in (game.match, match_at(WholeLog(game.log), len(game.log))):
        [proposal] = business_view(match)["proposals"]
        assert (proposal["open"], proposal["lapsed"]) == (False, True)


def test_a_declared_throw_alone_makes_it_lapse():
    game = LiveGame(FRONT, "SU end\nSU attack 59 54\nSU propose rewind 2\nroll 1")
    with pytest.raises(Refusal, match="lapsed"):
        game.play("NO agree 1")


def test_talk_and_corrections_do_not_make_it_lapse():
    talk = "SU challenge 3 because why\nSU propose correct vp NO 1 because so\nNO agree 2\nSU agree 1"
    assert LiveGame(FRONT, PROPOSED + talk).audited().match.summary().pieces["SK-2"].at == "65"


def test_a_proposal_that_drops_nothing_stays_open():
    assert LiveGame(FRONT, "NO propose tie\nSU end\nSU agree 1").match.summary().result.kind == "agreed draw"


TIED = COREE + "turn J1\nphase NO combat\n54: NK-3, NK-HQ-I\n59: SK-2, SK-3\n"
ANSWERED = "NO attack 54 59\nSU lead SK-2\nSU smith none\nroll 1\n"


def test_before_a_combats_result_is_before_its_attack():
    game = LiveGame(TIED, ANSWERED)
    game.play(f"NO propose rewind before {game.last('combat').position}\nSU agree 1").audited()
    assert (game.log[-1].data["to"], game.match.state.combat, game.match.awaited()) == (2, None, "NO")


def test_it_is_so_even_when_the_die_was_thrown_again():
    game = LiveGame(TIED, ANSWERED)
    game.play(f"NO propose rewind {game.given('roll 1') - 1}\nSU agree 1\nroll 2")
    game.play(f"NO propose rewind before {game.last('combat').position}\nSU agree 2").audited()
    assert game.log[-1].data["to"] == 2


def test_before_an_answer_is_only_before_that_answer():
    game = LiveGame(TIED, ANSWERED)
    game.play(f"NO propose rewind before {game.given('smith none')}\nSU agree 1").audited()
    assert (game.match.state.combat.defender_lead, game.match.awaited()) == ("SK-2", "SU")


@pytest.mark.parametrize("order", ["roll 4 4", "given crt 8 6:1 is 2", "fort destroyed costing 20"])
def test_a_table_side_combat_goes_back_past_its_support_and_its_table_cells(order):
    game = LiveGame(*example("red-beach-one", "US advance"))
    game.play(f"US rewind before {game.given(order) + 1}").audited()
    assert game.log[-1].data["to"] == game.given("attack 3215") - 1


@pytest.mark.parametrize("order", ["support air", "advance"])
def test_a_choice_before_or_after_the_fire_can_be_taken_back_by_itself(order):
    game = LiveGame(*example("red-beach-one", "US advance"))
    game.play(f"US rewind before {game.given(order) + 1}").audited()
    assert game.log[-1].data["to"] == game.given(order) - 1


def test_a_missile_goes_back_past_the_defenders_pass():
    head, opening = example("pacific-storm", "PRC op 12")
    strike = "op 25\nPRC launch at JP-P3\nroll 1\nUS pass\nroll 1\nPRC result hit"
    game = LiveGame(head + "Options: japanese-bmd=on\n", opening.replace("op 12", strike))
    game.play(f"US propose rewind before {game.given('roll 1')}\nPRC agree 1").audited()
    assert game.log[-1].data["to"] == game.given("launch at JP-P3") - 1


@pytest.mark.parametrize("back", ["NK undo", "NK propose rewind {before}\nUN agree 2"])
def test_totals_follow_an_adopted_reading_as_soon_as_play_goes_back_past_it(back):
    head, played = example("korean-war", "NK distant 1")
    adopt = "UN propose adopt attack-share=literal\nNK agree 1"
    game = LiveGame(head, played)
    before, unadopted = len(game.log), dict(game.match.state.ledger)
    game.play(f"NK declare a pause for tea\n{adopt}\n{back.format(before=before)}").audited()
    assert game.match.state.ledger == LiveGame(head, f"{played}\n{adopt}").match.state.ledger != unadopted


def rewound_before(game, order):
    return game.play(f"UN propose rewind before {game.given(order)}\nCOM agree {game.proposals + 1}").audited()


def test_a_correction_outlasts_a_rewind_that_leaves_its_fact():
    game = rewound_before(LiveGame(OCS, CORRECTED), "roll 3 4")
    assert (game.match.state.standing.keys(), modifier(game)) == ({2}, 0)


def test_it_outlasts_a_second_rewind_and_the_reversal_of_one():
    game = rewound_before(LiveGame(OCS, CORRECTED), "roll 3 4").play("UN end\nroll 1 2")
    game.play(f"UN propose rewind {game.given('roll 3 4') - 1}\nCOM agree 3")
    assert game.audited().match.state.declarations[0].wording == "near 2"


def test_it_goes_with_its_fact_and_is_not_laid_on_another_of_that_number():
    game = rewound_before(LiveGame(OCS, LIMITED), "near 0")
    reversal = f"UN propose rewind before {len(game.log)}\nCOM agree 3"
    game.play(f"UN near 1\nroll 6\nUN propose correct 1 = near 2 because so\nCOM agree 2\n{reversal}")
    assert game.audited().match.state.declarations[0].wording == "near 0"


def test_a_rewind_that_names_the_correction_takes_it_back():
    game = rewound_before(LiveGame(OCS, CORRECTED), "agree 1")
    assert modifier(game.play("COM end")) == 1


def test_a_kept_wording_may_hold_the_words_of_a_remedy():
    orders = 'UN declare rain\nUN end\nroll 1 2\nUN propose correct 1 = "declare wet because of fog" because so'
    game = rewound_before(LiveGame(OCS, orders + "\nCOM agree 1"), "roll 1 2")
    assert game.match.state.declarations[0].wording == "declare wet because of fog"


def test_a_reader_is_shown_what_a_rewind_drops_and_keeps():
    game = LiveGame(OCS, CORRECTED)
    shown = rewind_view(WholeLog(game.log), game.match, f"rewind before {game.given('roll 3 4')}")
    assert [(step["author"], step["order"]) for step in shown["dropped"]] == [
        ("UN", "end"),
        ("dice", "roll 3 4"),
        ("COM", "agree 1"),
    ]
    assert (shown["orders"], shown["throws"], shown["kept"]) == (1, 1, ["correct 1 = near 2"])
    assert shown["to"] == game.given("end") - 1
