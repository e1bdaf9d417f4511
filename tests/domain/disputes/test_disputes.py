"""Disputes, verdicts and taking back, as typed records. The position of each step is noted where a test needs it."""

import pytest

from domain.errors import Refusal
from domain.games import GAMES
from domain.seating.disputes.facts import Rewound
from domain.seating.disputes.motions import MOTIONS
from domain.seating.state import Created
from replay.audit import audit
from replay.export.record import write_record
from replay.log.archive import Archive
from tests.domain.games.coree1950.table import Played, play, refused
from workers.engine.log_writer import LogWriter
from workers.importers.record import transcribe

FRONT = "turn O1\nphase SU tactical\n54: NK-27\n59: US-2\n63: US-3, US-HQ-I\n65: SK-2\n"
MOVED = "SU move SK-2 60\n"  # Position 3.
FOUGHT = "SU end\nSU attack 59 54\nroll 1\n"  # The attack is position 5, and its roll 6.
DISPUTED = MOVED + "NO challenge 3 because it was isolated\n"


def sound(game):
    report = audit(game.entries)
    assert (report.error, report.differences) == (None, [])
    return game


def test_no_game_uses_a_verb_of_the_tables():
    assert not any(MOTIONS.keys() & game.about.verbs.keys() for game in GAMES.values())


def test_both_seats_can_rewind_and_play_goes_on_from_there():
    orders = DISPUTED + "SU answer 1 because so it was\nSU propose rewind before 3 for 1\nNO agree 1\nSU move SK-2 64"
    game = sound(play(FRONT, orders))
    [dispute] = game.match.seating.business.disputes
    assert (game.at("SK-2"), dispute.outcome, dispute.answers) == ("64", "rewind 2", [("SU", "so it was")])


def test_a_rewind_can_itself_be_reversed():
    game = sound(play(FRONT, MOVED + "umpire rewind 2\nSU move SK-2 64\numpire rewind before 4"))
    assert game.at("SK-2") == "60"


@pytest.mark.parametrize(
    "orders",
    [
        "SU rewind 2",
        "SU correct 57: SK-2 because I say so",
        "SU adopt line-cut=control",
        "SU allow move US-3 70",
        "SU tie",
        "SU propose rewind 2\nSU agree 1",
        "SU propose rewind 2\nNO decline 1\nNO agree 1",
        "NO challenge 3 because no\nSU withdraw 1",
        "NO challenge 3 because no\nNO propose rewind 2 for 1\nNO withdraw 1\nSU agree 1",
        "NO challenge 99 because no",
        "umpire rewind 3",
        "umpire tie",
        "umpire resign",
        "umpire move US-3 62",
        "umpire adopt line-cut=units",
        "umpire adopt nonsense=yes",
    ],
)
def test_what_needs_consent_or_makes_no_sense_is_refused(orders):
    assert refused(FRONT, MOVED + orders) == "dispute"


@pytest.mark.parametrize("order", ["NO challenge 3", "NO agree", "NO propose mercy", "umpire correct vp NO 1"])
def test_ill_written_business_says_how_it_is_written(order):
    assert refused(FRONT, MOVED + order) == "notation"


def test_a_rewind_cannot_land_in_the_middle_of_a_step():
    assert refused(FRONT, FOUGHT + "umpire rewind 6") == "dispute"


def test_a_dispute_pauses_the_game_only_if_it_says_so_and_only_while_open():
    paused = MOVED + "NO challenge 3 pause because wait\n"
    assert play(FRONT, DISPUTED + "SU end").summary.phase == "SU combat"
    assert (refused(FRONT, paused + "SU end"), play(FRONT, paused).orders) == ("dispute", [])
    for closing in ("NO withdraw 1", "umpire stand for 1"):
        assert sound(play(FRONT, f"{paused}{closing}\nSU end")).summary.phase == "SU combat"


def test_a_seat_takes_back_its_own_orders_one_by_one():
    game = sound(play(FRONT, MOVED + "SU move US-3 62\nSU end\nSU undo\nSU undo"))
    assert (game.at("SK-2"), game.at("US-3"), game.summary.phase) == ("60", "63", "SU tactical")


@pytest.mark.parametrize(
    "orders",
    [
        "SU undo",
        MOVED + "NO undo",
        MOVED + "SU undo\nSU undo",
        FOUGHT + "SU undo",
        FOUGHT + "umpire rewind 5\nSU undo",
        MOVED + "both correct vp NO 1 because we forgot\nSU undo",
    ],
)
def test_no_undo_passes_a_roll_a_verdict_or_the_opponent(orders):
    assert refused(FRONT, orders) == "dispute"


def test_a_correction_sets_what_it_names_and_its_consequences_follow():
    game = sound(play(FRONT, "both correct 62: NK-27 reduced fatigued; op SU 2; control SU 55 because a misread mail"))
    assert (game.at("NK-27"), game.marks("NK-27"), game.summary.tracks["op SU"]) == ("62", ["reduced", "fatigued"], 2)
    assert (game.summary.control["62"], game.summary.control["55"], game.at("US-2")) == ("NO", "SU", "59")


@pytest.mark.parametrize(
    ("correction", "rule"),
    [
        ("54: US-2", "7"),
        ("63: US-2, SK-2", "7.6"),
        ("control SU 54", "1"),
        ("57: NK-1", "dispute"),
        ("turn O2", "notation"),
    ],
)
def test_a_correction_keeps_the_games_invariants(correction, rule):
    assert refused(FRONT, f"umpire correct {correction} because so") == rule


def test_no_correction_is_made_in_the_middle_of_a_combat():
    assert refused(FRONT, "SU end\nSU attack 59 54\numpire correct 55: NK-27 because so") == "dispute"


def test_an_illegal_move_can_be_allowed_and_the_rules_that_it_broke_are_named():
    assert refused(FRONT, "SU move SK-2 72 80") == "7.3"
    game = sound(play(FRONT, "both allow SU move SK-2 72 80\nSU end"))
    assert (game.at("SK-2"), game.entries[2].data["waived"]) == ("80", ["7.3"])


def test_an_allowed_order_passes_over_an_open_offer_as_any_other_line_does():
    position = "turn O1\nphase SU combat\n54: NK-27, NK-HQ-II\n59: US-2, UN-8/CW\n63: US-HQ-IX\n"
    retreated = "SU attack 59 54\nroll 3\nNO retreat NK-27 49\n"
    assert play(position, retreated).match.waiting().default == "retreat NK-HQ-II 49"
    game = sound(play(position, retreated + "both allow SU advance US-2"))
    assert (game.at("NK-HQ-II"), game.at("US-2")) == ("49", "54")


def test_an_impossible_move_cannot_be_allowed():
    assert refused(FRONT, "umpire allow SU move SK-2 96") == "7"


def test_an_adopted_reading_holds_from_there_on():
    position = "turn O1\nphase SU combat\n54: NK-27\n59: US-2, UN-8/CW reduced\n"
    game = sound(play(position, "both adopt reduced-armour=loses\nSU attack 59 54\nroll 1"))
    assert ("armour" in game.shifts, game.combat.readings["reduced-armour"]) == (False, "loses")


@pytest.mark.parametrize(
    ("orders", "result"), [("NO resign", ("SU", "resignation")), ("NO propose tie\nSU agree 1", (None, "agreed draw"))]
)
def test_a_game_can_end_by_choice(orders, result):
    game = sound(play(FRONT, orders))
    assert ((game.summary.result.winner, game.summary.result.kind), game.match.awaited()) == (result, None)
    assert refused(FRONT, f"{orders}\nSU end") == "sequence"
    assert refused(FRONT, f"{orders}\numpire rewind 2") == "dispute"


def silent_since_january(now):
    created = Created(**play(FRONT).entries[0].data | {"silence_days": 30})
    log_writer = LogWriter.create(created, time="2030-01-01T00:00:00Z")
    log_writer.time = now
    return log_writer


def test_a_game_is_closed_as_abandoned_only_after_the_agreed_silence_and_only_by_the_one_who_waits():
    with pytest.raises(Refusal, match="29 of the 30 days"):
        silent_since_january("2030-01-30T23:59:59Z").order("NO", "abandon")
    log_writer = silent_since_january("2030-01-31T00:00:00Z")
    with pytest.raises(Refusal, match="waiting for you"):
        log_writer.order("SU", "abandon")
    log_writer.order("NO", "abandon")
    assert sound(Played(log_writer.entries)).summary.result.kind == "abandoned"


def test_the_silent_seat_cannot_pause_the_game_in_order_to_close_it():
    log_writer = silent_since_january("2031-01-01T00:00:00Z")
    log_writer.order("SU", "challenge 2 pause because I would rather not lose")
    with pytest.raises(Refusal, match="0 of the 30 days"):
        log_writer.order("SU", "abandon")


@pytest.mark.parametrize("order", ["resign", "abandon"])
def test_a_game_can_be_ended_even_when_its_rules_code_fails(order, monkeypatch):
    log_writer = silent_since_january("2031-01-01T00:00:00Z")
    monkeypatch.setattr("domain.games.coree1950.referee.due", lambda s: 1 / 0)
    log_writer.order("NO", order)
    assert log_writer.match.summary().result


def test_a_rewind_that_nobody_ordered_fails_the_audit():
    log_writer = silent_since_january(None)
    log_writer.order("SU", "move SK-2 60")
    log_writer.note(Rewound(to=2, by=["NO", "SU"], remedy="rewind 2"), "SU")
    assert [difference.position for difference in audit(log_writer.entries).differences] == [4]


def test_an_exported_record_keeps_the_verdicts_that_the_game_now_rests_on():
    orders = (
        DISPUTED
        + "both adopt line-cut=control\numpire rewind 2 for 1\nSU propose allow move SK-2 72 80\nNO agree 1\n"
        + "umpire correct vp NO 4 because Seoul was not scored\nSU resign because it is late"
    )
    game = play(FRONT, orders)
    again = Played(transcribe(write_record(Archive.of(game.entries)).encode()).archive.entries)
    assert (again.summary, again.match.readings) == (game.summary, game.match.readings)
