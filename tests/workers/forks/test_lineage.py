import msgspec
import pytest

from domain.errors import Refusal
from replay.audit import audit
from replay.log.archive import Archive, Comment
from replay.log.verify import BrokenLog, verify
from replay.projection.stored_game import StoredGame
from tests.support.toy import first, forged, play, registered_toy  # noqa: F401
from workers.commands.forking import fork_point, plan_fork, plan_resume
from workers.commands.handler import handle
from workers.commands.messages import Accepted, Command


def begun(store, planned):
    outcome = handle(store, planned[0])
    assert isinstance(outcome, Accepted), outcome
    game = StoredGame.open(store, planned[0].game_id)
    report = audit(game.archive().entries)
    assert report.ok, report
    return game


def forked(store, log, at=None, **wanted):
    return begun(store, plan_fork("child", Archive("parent", log), at, **wanted))


def resumed(store, log, commentary=(), **wanted):
    return begun(store, plan_resume("child", Archive("parent", log, commentary), **wanted))


def disputed():
    log_writer = play("walk 1", dice="server", join="AB")
    log_writer.order("B", "challenge 5 pause because it looks far")
    return log_writer


@pytest.mark.parametrize(("at", "point"), [(0, 3), (1, 3), (3, 3), (4, 3), (5, 5), (6, 5), (7, 7)])
def test_a_position_in_mid_step_forks_before_that_step(at, point):
    # The set-up is 1 to 3, and each walk is two events.
    assert fork_point(play("walk 1", "walk 2").entries, at) == point


def test_a_fork_names_its_parents_position_and_hash(sqlite):
    log = play("walk 1", "walk 2").entries
    child = forked(sqlite, log, 5).archive().entries
    assert child[:5] == log[:5]
    assert [child[5].data[name] for name in ("parent", "at", "hash")] == [None, 5, log[4].hash]


def test_a_fork_just_before_a_roll_throws_it_from_a_chain_of_its_own(sqlite):
    log = play("dash", dice="server", join="AB").entries
    roll = first(log, "rolled")
    child = forked(sqlite, log, roll.position - 1).archive().entries
    old, new = (entry.data["commitment"] for entry in child if entry.type == "dice-committed")
    assert first(child, "rolled").data["link"] != roll.data["link"]
    assert new != old
    assert [name for name in sqlite.private("child") if name.startswith("seed:")] == [f"seed:{new}"]


def test_a_fork_leaves_behind_disputes_joins_the_umpire_and_a_resignation(sqlite):
    log_writer = disputed()
    log_writer.order("B", "resign")
    match = forked(sqlite, log_writer.entries).match()
    assert (match.seating.business.disputes[0].outcome, match.seating.business.umpire) == ("lapsed", False)
    assert match.seating.entropy == {}
    assert match.choices("B")


def test_a_withheld_secret_lapses_in_a_fork(sqlite):
    match = forked(sqlite, [entry.seen_by("B") for entry in play("hide", "walk 1").entries]).match()
    with pytest.raises(Refusal, match="no chit"):
        match.decide("A", "show")


def test_a_fork_that_crosses_a_queue_twice_is_made_once(store):
    command, _ = plan_fork("child", Archive("parent", play("walk 1").entries))
    sent = msgspec.json.decode(msgspec.json.encode(command), type=Command)
    assert handle(store, sent) == handle(store, sent) == Accepted(0, 7)


def test_a_resumed_game_keeps_its_dispute_its_umpire_and_its_notes(sqlite):
    note = Comment(
        comment=1, at=5, kind="note", author="record", time=None, data={"text": "Bold.", "mark": ""}, unproved=True
    )
    game = resumed(sqlite, disputed().entries, [note])
    assert game.match().seating.business.pause.reason == "it looks far"
    assert "token:umpire" in sqlite.private("child")
    assert game.archive().commentary == [note]


@pytest.mark.parametrize("cut", range(1, 8))
def test_a_log_cut_in_mid_step_is_resumed_with_that_step_finished(sqlite, cut):
    # The set-up is 1 to 3, the dash 4, and its roll 5 to 7.
    game = resumed(sqlite, play("dash", "roll 4").entries[:cut], dice="declared")
    assert game.match().state.at == {"A": 5 if cut >= 5 else 0, "B": 0}


def test_a_withheld_secret_of_the_games_own_prevents_resuming(sqlite):
    log = play("hide").entries
    command, _ = plan_resume("child", Archive("parent", [entry.seen_by("B") for entry in log]))
    assert "Position 4 has a sealed secret of A" in handle(sqlite, command).message
    assert resumed(sqlite, log).match().state.chits == {"A": 1}


def test_a_finished_game_is_not_resumed(sqlite):
    command, _ = plan_resume("child", Archive("parent", play("resign").entries))
    assert "is over" in handle(sqlite, command).message
    assert sqlite.head("child") is None


def test_verify_remarks_on_the_move_but_not_on_its_new_chain_or_joins(sqlite):
    log = play("dash", dice="server", join="AB").entries
    (remark,) = verify(resumed(sqlite, log, bots={"A": "random"}).archive().entries).remarks
    assert f"resumed from position {len(log)} of" in remark


def test_verify_refuses_a_fork_that_misnames_its_origin(sqlite):
    log = forked(sqlite, play("walk 1").entries).archive().entries
    with pytest.raises(BrokenLog, match="Position 6"):
        verify(forged(log, first(log, "forked"), at=4))
