"""Archives that were altered and then given new hashes, so that only the audit can tell."""

import json

import pytest
from click.testing import CliRunner

from domain.seating.state import Created
from replay.audit import audit
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.log.verify import verify
from service.cli.inspect import audit_command
from tests.domain.games.coree1950.table import play
from tests.support.toy import forged
from workers.engine.log_writer import LogWriter

FRONT = "turn O1\nphase SU combat\n54: NK-27\n59: US-2, UN-8/CW reduced\n63: US-HQ-IX\n"
FOUGHT = "SU attack 59 54\nroll 2\n"  # The combat is position 5.


@pytest.mark.parametrize(("what", "false", "true"), [("column", 12, 10), ("result", "RE", "EN")])
def test_a_forged_combat_fails_the_audit_at_its_position_with_both_values(what, false, true, tmp_path):
    log = play(FRONT, FOUGHT).entries
    ruling = {**log[4].ruling, "values": {**log[4].ruling["values"], what: false}}
    log = forged(log, log[4], {"ruling": ruling}, **({what: false} if what in log[4].data else {}))
    verify(log)
    (tmp_path / "forged").write_bytes(write_archive(Archive.of(log)))
    told, listed = (CliRunner().invoke(audit_command, [str(tmp_path / "forged"), *form]) for form in ([], ["--json"]))
    assert (told.exit_code, f"Position 5, {what}: recorded {false}; judged {true}" in told.output) == (1, True)
    assert json.loads(listed.output)["differences"][0] == {
        "position": 5,
        "what": what,
        "recorded": false,
        "judged": true,
    }


@pytest.mark.parametrize("author", ["SU", "umpire", "both"])
def test_a_verdict_without_consent_fails_the_audit(author):
    log_writer = LogWriter.create(Created(**play(FRONT).entries[0].data), time="2030-01-01T00:00:00Z")
    for seat, order in [("SU", "attack 59 54"), ("SU", "roll 2"), ("SU", "propose rewind 2"), ("NO", "agree 1")]:
        log_writer.order(seat, order)
    verdict = log_writer.entries[-1]
    assert audit(log_writer.entries).ok
    by = ["umpire"] if author == "umpire" else ["NO", "SU"]
    log = forged(log_writer.entries, verdict, {"author": author, "order": "rewind 2"}, by=by, proposal=None)
    [difference] = audit(log).differences
    assert (difference.position, difference.judged.startswith("refused")) == (verdict.position, True)
