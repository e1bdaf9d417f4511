import pytest

from domain.errors import UnusableInput
from replay.log.verify import BrokenLog, find_head, verify
from replay.projection.untrusted import check
from tests.support.toy import changed, first, forged, play, rechained, registered_toy  # noqa: F401
from workers.engine.dice import DiceCup


@pytest.fixture
def log(toy):
    return play("walk 1", "dash", "hide", "pick", "dash", dice="server", join="AB").entries


def first_bad(log):
    with pytest.raises(BrokenLog) as caught:
        verify(log)
    return caught.value.position


def test_a_sound_log_has_its_throws_and_secrets_counted(log):
    found = verify(log)
    assert (found.proved, found.declared, found.opened, found.withheld, found.remarks) == (2, 0, 1, 0, [])


def test_any_event_that_is_changed_removed_repeated_or_swapped_is_named(log):
    for index in range(len(log) - 1):
        before, this, following, after = log[:index], log[index], log[index + 1], log[index + 2 :]
        assert first_bad(changed(log, index + 1, author="someone")) == index + 1
        assert first_bad([*before, following, *after]) == index + 1
        assert first_bad([*before, this, this, following, *after]) == index + 2
        assert first_bad([*before, following, this, *after]) == index + 1


def test_a_changed_die_is_named_though_every_hash_was_recomputed(log):
    roll = first(log, "rolled")
    face = roll.data["faces"][0] % 6 + 1
    assert first_bad(forged(log, roll, {"order": f"roll {face}"}, faces=[face])) == roll.position


@pytest.mark.parametrize(
    "data",
    [
        {"link": None, "number": None},
        {"link": "0" * 64},
        {"link": "no hex"},
        {"number": 2},
        {"sides": 0},
        {"sides": 2**40},
        {"faces": "three"},
    ],
)
def test_a_server_throw_without_its_true_proof_is_named(log, data):
    roll = first(log, "rolled")
    assert first_bad(forged(log, roll, **data)) == roll.position


def test_a_throw_must_agree_with_its_order():
    log = play("dash", "roll 2").entries
    assert first_bad(forged(log, first(log, "rolled"), faces=[3])) == 5


def test_a_commitment_that_replaces_an_unspent_chain_is_told():
    log_writer = play("dash", dice="server")
    log_writer.note(DiceCup({}).commit("restored"))
    (remark,) = verify(log_writer.entries).remarks
    assert "7 links of the last one unspent" in remark


def test_the_chain_verifies_with_secrets_withheld(log):
    found = verify([entry.seen_by([]) for entry in log])
    assert (found.head, found.withheld) == (log[-1].hash, 1)


def test_a_secret_that_was_changed_or_added_is_named(log):
    sealed = next(entry for entry in log if entry.seal)
    other = {**sealed.secret, "data": {"seat": "A", "worth": 9}}
    assert first_bad(changed(log, sealed.position, secret=other)) == sealed.position
    assert first_bad(changed(log, 2, secret=other)) == 2


@pytest.mark.parametrize("to", [0, -1, 6, 7, "3"])
def test_a_rewind_must_name_an_earlier_position(to):
    log = play("walk 1", 3).entries
    assert first_bad(forged(log, log[-1], to=to)) == 6


def test_a_game_is_created_once(log):
    assert first_bad(rechained([*log, log[0]])) == len(log) + 1


def test_a_known_hash_catches_a_cut_tail(log):
    assert find_head(log, log[4].hash[:12].upper()) == 5
    with pytest.raises(BrokenLog, match="ends at position 4"):
        find_head(log[:4], log[4].hash)


@pytest.mark.parametrize(("position", "data"), [(1, {"data": {}}), (7, {"seat": "C"}), (7, {"by": "far"})])
def test_a_log_that_verifies_but_cannot_be_replayed_fails_the_check(log, position, data):
    damaged = forged(log, log[position - 1], **data)
    assert verify(damaged).events == len(log)
    with pytest.raises(UnusableInput, match=f"Position {position}:"):
        check(damaged)
