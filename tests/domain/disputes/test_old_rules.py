"""Disputes that were settled under the table's rules of 0.2.0."""

import pytest

from domain.errors import Refusal
from replay.audit import audit
from replay.log.archive_file import read_archive
from replay.views.state import checked_match
from tests.domain.disputes.live import OCS, LiveGame
from tests.domain.disputes.test_corrections import REMOVED
from tests.domain.disputes.test_rewinds import ANSWERED, CORRECTED, FRONT, PROPOSED, TIED
from tests.support.paths import ROOT
from tests.support.toy import forged
from workers.importers.record import transcribe

THE_ROLL = LiveGame(OCS, CORRECTED).given("roll 3 4")
CORRECTED_AGAIN = "UN propose correct 1 = near 2 because as before\nCOM agree 3"
OLD_DISPUTES = {
    "a late agreement": (FRONT, PROPOSED + "SU end\nSU attack 59 54\nroll 1\nSU agree 1"),
    "a second throw": (TIED, ANSWERED + "NO propose rewind before 7\nSU agree 1\nSU smith none\nroll 6"),
    "a second correction": (OCS, f"{CORRECTED}UN propose rewind before {THE_ROLL}\nCOM agree 2\n{CORRECTED_AGAIN}"),
}


@pytest.mark.parametrize(("head", "lines"), OLD_DISPUTES.values(), ids=OLD_DISPUTES)
def test_what_is_now_refused_is_no_fault_in_an_old_log_and_still_plays_as_a_record(head, lines):
    with pytest.raises(Refusal):
        LiveGame(head, lines)
    stored = LiveGame(head, lines, old_rules=True).audited()
    typed = transcribe(f"{head}[play]\n{lines}".encode())
    assert (typed.error, checked_match(typed.archive.entries).state) == (None, stored.match.state)
    report = audit(typed.archive.entries)
    assert (report.ok, any("0.2.0" in remark for remark in report.remarks)) == (True, True)


def test_the_business_that_releases_stored_is_no_fault():
    verdicts = set()
    for file in (ROOT / "tests" / "released").rglob("archive.jsonl"):
        log = read_archive(file.read_bytes()).entries
        business = {entry.position: entry.type for entry in log if "remedy" in entry.data}
        assert [one for one in audit(log).differences if one.position in business] == []
        verdicts |= set(business.values())
    assert verdicts >= {"rewound", "correction-ordered"}


def test_an_old_correction_of_the_board_stays_as_it_was_logged():
    lines = REMOVED + "UN propose correct place 24th Div at Seoul because a slip\nCOM agree 1"
    assert LiveGame(OCS, lines, old_rules=True).audited().match.state.pieces["24th Div"].side == "COM"


def test_an_old_umpire_needed_no_accepting_but_does_from_now_on():
    game = LiveGame(FRONT, "SU move SK-2 60\numpire rewind 2", old_rules=True, umpire=True).audited()
    game.log_writer.old_rules = False
    with pytest.raises(Refusal, match="until accepted by NO and SU"):
        game.play("umpire rewind 3")


def test_an_old_proposal_lapses_in_a_game_that_goes_on():
    game = LiveGame(FRONT, PROPOSED + "SU end", old_rules=True)
    game.log_writer.old_rules = False
    with pytest.raises(Refusal, match="lapsed"):
        game.play("SU agree 1")


def test_a_new_log_cannot_claim_the_old_rules_for_one_verdict():
    game = LiveGame(FRONT, PROPOSED + "SU end", old_rules=True).play("SU agree 1")
    log = forged(game.log, game.log[3], {"version": 2})
    assert [difference.position for difference in audit(log).differences] == [len(log)]
