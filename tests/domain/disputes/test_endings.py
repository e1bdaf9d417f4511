"""Awarding a game, and winning it by the other seat's silence. In ``FRONT`` it is SU's move."""

import pytest

from domain.errors import Refusal
from domain.seating.state import Joined
from domain.view.scene import Result
from replay.export.record import write_record
from replay.export.record.omissions import left_out
from replay.log.archive import Archive
from tests.domain.disputes.live import COREE, LiveGame
from tests.domain.disputes.test_disputes import FRONT, sound
from tests.domain.games.coree1950.table import Played, play, refused
from workers.importers.record import transcribe

PAUSED = "SU challenge 2 pause because I object"


def live(lines="", **created):
    return LiveGame(COREE + FRONT, lines, **{"silence_days": 30, **created})


def on(day, game):
    game.log_writer.time = f"2030-{day}T00:00:00Z"
    return game


def read_back(log):
    return Played(transcribe(write_record(Archive.of(log)).encode()).archive.entries).summary.result


@pytest.mark.parametrize("award", ["umpire award no because late", "both award NO because late"])
def test_a_game_is_awarded_by_the_umpire_or_by_both_seats(award):
    assert sound(play(FRONT, award)).summary.result == Result("NO", "award")


def test_an_agreed_award_closes_its_dispute_and_reads_back_from_a_record():
    game = live(f"{PAUSED}\nNO propose award NO for 1 because a unit was hidden\nSU agree 1").audited()
    assert game.match.seating.business.disputes[0].outcome == "award NO"
    assert read_back(game.log) == Result("NO", "award")


@pytest.mark.parametrize(
    "orders",
    [
        "NO award NO because so",
        "umpire award UN because so",
        "NO resign\numpire award NO because so",
        "SU win-by-silence",
    ],
)
def test_a_record_cannot_give_the_game_to_just_anyone(orders):
    assert refused(FRONT, orders) == "dispute"


def test_the_seat_that_waits_wins_after_the_agreed_days_whatever_it_has_asked_meanwhile():
    game = on("01-30", live()).play("NO propose tie")
    with pytest.raises(Refusal, match="29 of the 30 days"):
        game.play("NO win-by-silence")
    on("01-31", game).play("NO win-by-silence").audited()
    assert game.match.summary().result == read_back(game.log) == Result("NO", "silence")


@pytest.mark.parametrize(
    ("lines", "seat", "created", "why"),
    [
        ("", "SU", {}, "waiting for you"),
        ("SU propose tie", "NO", {}, "Proposal 1 awaits your answer"),
        ("SU challenge 2 because why", "NO", {}, "Dispute 1 awaits your answer"),
        (PAUSED, "NO", {}, "Dispute 1 awaits your answer"),
        (f"{PAUSED}\nNO answer 1 because no", "SU", {}, "Dispute 1 awaits your answer"),
        ("NO challenge 2 pause because why", "NO", {"bots": {"SU": "random"}}, "Only a person"),
        ("", "NO", {"silence_days": 0}, "no limit on silence"),
    ],
)
def test_nobody_wins_by_silence_unless_the_other_person_is_the_one_who_owes(lines, seat, created, why):
    with pytest.raises(Refusal, match=why):
        on("12-01", live(lines, **created)).play(f"{seat} win-by-silence")


@pytest.mark.parametrize(
    "late", ["SU challenge 2 because why\n|NO answer 1 because no", "NO challenge 2 pause because why\n|NO withdraw 1"]
)
def test_the_days_run_from_when_the_claimant_stopped_holding_the_game_up(late):
    first, then = late.split("|")
    game = on("06-01", live(first)).play(then)
    with pytest.raises(Refusal, match="0 of the 30 days"):
        game.play("NO win-by-silence")
    assert on("07-01", game).play("NO win-by-silence").audited().match.summary().result.winner == "NO"


def test_a_loser_gains_nothing_by_pausing_the_game_and_going_quiet():
    game = on("02-01", live("NO challenge 2 pause because I object\nSU answer 1 because no")).play("SU win-by-silence")
    assert game.audited().match.summary().result == Result("SU", "silence")
    assert read_back(game.log) is None
    assert "that silence ended the game" in left_out(Archive.of(game.log))[0]


def test_a_seat_that_waits_for_the_umpire_is_not_silent():
    game = live(umpire=True)
    for holder in ("NO", "SU", "umpire"):
        game.log_writer.note(Joined(holder, "", "00"), holder)
    game.play(f"NO accept umpire\nSU accept umpire\n{PAUSED}\nNO answer 1 because no")
    with pytest.raises(Refusal, match="awaits the umpire"):
        on("12-01", game).play("NO win-by-silence")


def test_nobody_wins_by_silence_when_it_is_the_rules_code_that_has_stopped(monkeypatch):
    game = on("12-01", live())
    monkeypatch.setattr("domain.games.coree1950.referee.due", lambda s: 1 / 0)
    with pytest.raises(Refusal, match="not waiting for NO"):
        game.play("SU win-by-silence")
