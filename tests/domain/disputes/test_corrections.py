"""Whose a correction of the board is, and whose the piece that it puts down."""

import pytest

from domain.errors import Refusal
from replay.export.record import write_record
from replay.log.archive import Archive
from replay.views.state import checked_match
from tests.domain.disputes.live import OCS, LiveGame, example
from workers.importers.record import transcribe

REMOVED = "UN place 24th Div at Seoul\nUN remove 24th Div\n"


@pytest.mark.parametrize(
    ("proposer", "other", "placing", "piece", "side"),
    [
        ("UN", "COM", "place 24th Div at Seoul", "24th Div", "UN"),
        ("COM", "UN", "place 24th Div at Seoul", "24th Div", "UN"),
        ("COM", "UN", '"place 24TH DIV at Seoul"', "24TH DIV", "UN"),
        ("UN", "COM", "place 24th Div at Seoul for COM", "24th Div", "COM"),
        ("UN", "COM", "place Depot at Seoul", "Depot", "UN"),
        ("COM", "UN", "place Depot at Seoul", "Depot", "COM"),
    ],
)
def test_a_piece_keeps_its_side_and_a_new_one_is_its_proposers(proposer, other, placing, piece, side):
    game = LiveGame(OCS, f"{REMOVED}{proposer} propose correct {placing} because a slip\n{other} agree 1").audited()
    again = checked_match(transcribe(write_record(Archive.of(game.log)).encode()).archive.entries)
    assert (game.match.state.pieces[piece].side, again.state.pieces[piece].side) == (side, side)
    assert game.log[game.given("agree 1")].data["seat"] == proposer


def test_the_umpire_must_say_whose_a_new_piece_is():
    log_writer = LiveGame(OCS, REMOVED).log_writer
    log_writer.time = None
    log_writer.order("umpire", "correct place 24th Div at Seoul because a slip")
    assert log_writer.match.state.pieces["24th Div"].side == "UN"
    with pytest.raises(Refusal, match="for SIDE"):
        log_writer.order("umpire", "correct place Depot at Seoul because a slip")


def test_a_unit_of_pacific_storm_is_put_right_under_its_proposer():
    game = LiveGame(*example("pacific-storm", "PRC op 12"))
    game.play("US propose correct move US-CVN-1 to eliminated because it sank\nPRC agree 1").audited()
    assert game.log[game.given("agree 1")].data["seat"] == "US"
