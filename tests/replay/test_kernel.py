from dataclasses import dataclass

import pytest

from domain.errors import Refusal, UnusableInput
from replay.log.entry import from_line
from replay.log.verify import verify
from replay.projection.fold import WholeLog, freeze, match_at, steps, thaw, walk
from tests.support.toy import changed, first, play, rechained, registered_toy  # noqa: F401

# Positions 1-3 set up; each walk takes two, and each rewind one.
REWINDS = ("walk 1", "walk 2", 5, "walk 3", 7, "walk 2", 10, 3)
SQUARES = {3: (0, 0), 5: (1, 0), 7: (1, 2), 8: (1, 0), 10: (1, 3), 11: (1, 2), 13: (3, 2), 14: (1, 3), 15: (0, 0)}


@dataclass(frozen=True)
class Snapshotted(WholeLog):
    at: int = 0

    def resume(self, upto):
        return thaw(self.edition(), freeze(match_at(WholeLog(self.log), self.at))) if self.at <= upto else None


def squares(match):
    return match.state.at["A"], match.state.at["B"]


@pytest.mark.parametrize(("position", "expected"), SQUARES.items())
def test_rewinds_and_rewinds_of_rewinds_restore_the_state_that_they_name(position, expected):
    assert squares(match_at(WholeLog(play(*REWINDS).entries), position)) == expected


def test_a_walk_passes_through_the_same_states():
    seen = {entry.position: squares(match) for entry, _, match in walk(play(*REWINDS).entries) if entry.position > 2}
    assert {position: seen[position] for position in SQUARES} == SQUARES


def test_a_snapshot_at_any_position_changes_nothing():
    log = play(*REWINDS).entries
    for snapshot in range(1, len(log) + 1):
        for position, expected in SQUARES.items():
            match = match_at(Snapshotted(log, snapshot), position)
            assert (squares(match), match.position) == (expected, position), snapshot


def test_a_seat_still_holds_a_secret_that_is_rewound_however_the_match_is_made():
    written = play("hide", 3)
    log = written.entries
    histories = [WholeLog(log), *(Snapshotted(log, at) for at in range(1, len(log) + 1))]
    matches = [written.match, list(walk(log))[-1][2], *(match_at(history, len(log)) for history in histories)]
    assert [match.seating.holders for match in matches] == [{"A"}] * len(matches)
    assert match_at(WholeLog([entry.seen_by(["B"]) for entry in log]), len(log)).seating.holders == set()


def test_a_snapshot_that_cannot_be_read_is_passed_over():
    edition = WholeLog(play().entries).edition()
    assert thaw(edition, b"[1, 2") is None
    assert thaw(edition, b'[3, {}, {"at": "elsewhere"}]') is None


def test_a_rewind_goes_on_down_the_dice_chain():
    log = play("dash", 4, "dash", dice="server").entries
    throws = [entry.data for entry in log if entry.type == "rolled"]
    assert [throw["number"] for throw in throws] == [1, 2]
    assert throws[0]["link"] != throws[1]["link"]
    assert verify(log).proved == 2


def test_a_spent_chain_is_followed_by_a_new_commitment():
    log = play(*["dash"] * 5, dice="server", links=2).entries
    reasons = [entry.data["reason"] for entry in log if entry.type == "dice-committed"]
    assert reasons == ["created", "spent", "spent"]
    assert (verify(log).proved, verify(log).remarks) == (5, [])


def test_only_its_holder_sees_a_secret():
    log = play("hide").entries
    chits = {seat: match_at(WholeLog([one.seen_by([seat]) for one in log]), len(log)).state.chits for seat in "AB"}
    assert chits == {"A": {"A": 1}, "B": {}}


def test_a_refused_order_writes_nothing():
    log_writer = play()
    with pytest.raises(Refusal):
        log_writer.order("A", "walk 4")
    assert len(log_writer.entries) == 3


def test_a_prompt_makes_an_order_from_its_values():
    log_writer = play()
    (prompt,) = log_writer.match.waiting().prompts
    log_writer.order("A", prompt.form.format(paces=prompt.parameters[0].most))
    assert squares(log_writer.match) == (3, 0)


def test_an_old_version_of_a_fact_is_upgraded_on_reading():
    log = rechained(changed(play("walk 1").entries, 4, version=1, data={"seat": "A", "steps": 2}))
    assert squares(match_at(WholeLog(log), 5)) == (2, 0)
    assert log[3].data == {"seat": "A", "steps": 2}


def test_a_version_from_the_future_is_refused_by_name():
    log = changed(play("walk 1").entries, 4, version=3)
    with pytest.raises(UnusableInput, match=r"Position 4.*'walked' has version 3.*version 2"):
        match_at(WholeLog(log), 5)


def test_a_log_falls_into_steps_at_each_order_and_each_fact_of_the_table():
    log = play("dash", "roll 2", 3, join="A").entries
    assert [[entry.type for entry in step] for step in steps(log)] == [
        ["created", "placed", "placed"],
        ["joined"],
        ["began"],
        ["rolled", "walked", "passed"],
        ["rewound"],
    ]


def test_an_entry_comes_back_from_its_line():
    entry = first(play("hide").entries, "began")
    assert from_line(entry.line()) == entry
