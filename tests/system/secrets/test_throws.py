"""What is sealed, who holds it, and how it is proved."""

import json
from hashlib import sha256

import msgspec
import pytest

from domain.errors import OutOfTurn, Refusal, Untimely
from domain.seating.state import Created, DiceCommitted, Joined
from replay.audit import audit
from replay.log.entry import GENESIS
from replay.log.verify import BrokenLog, verify
from tests.support.toy import changed, first, forged, rechained
from tests.system.secrets.lots import BAG, play, seen_by
from tests.system.secrets.worlds import resealed
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter

DECLARED = ("peek", "roll 5 6", "take", "draw bugle")


def test_the_log_says_only_that_a_seat_threw():
    log = seen_by(play(*DECLARED, dice="declared").entries, ())
    roll, draw = first(log, "rolled-in-secret"), first(log, "drawn-in-secret")
    unproved = {"link": None, "number": None}
    assert roll.data == {"seat": "A", "rule": "2", "purpose": "a peek", "dice": 2, "sides": 6, **unproved}
    assert draw.data == {"seat": "B", "rule": "3", "purpose": "a chit", **unproved}
    assert (roll.order, roll.secret, draw.order, draw.secret) == ("roll in secret", None, "draw in secret", None)


def test_the_thrower_holds_a_roll_but_nobody_a_draw_and_the_rules_get_both():
    log_writer = play(*DECLARED, dice="declared")
    assert (log_writer.match.state.totals, log_writer.match.state.hands) == ({"A": 11}, {"B": ["bugle"]})
    log = seen_by(log_writer.entries, "AB")
    assert first(log, "rolled-in-secret").secret["data"]["faces"] == [5, 6]
    assert first(log, "drawn-in-secret").secret is None


def test_a_secret_roll_is_proved_as_the_manual_says():
    log = play("toss", "peek").entries
    roll = first(log, "rolled-in-secret")
    sealed = roll.secret["data"]
    node = sha256(b"\0" + bytes.fromhex(sealed["leaf"])).digest()
    second, *rest = map(bytes.fromhex, sealed["path"])
    node = sha256(b"\1" + second + node).digest()  # The chain's second throw has leaf 1.
    for neighbour in rest:
        node = sha256(b"\1" + node + neighbour).digest()
    assert node.hex() == first(log, "dice-committed").data["root"]
    message = json.dumps([sealed["leaf"], 2, [["A", "luck of A"], ["B", "luck of B"]], 0], separators=(",", ":"))
    words = sha256(message.encode()).digest()
    assert sealed["faces"] == [int.from_bytes(words[at : at + 4]) % 6 + 1 for at in (0, 4)]


def test_a_spent_chain_shows_neither_its_seed_nor_a_leaf():
    log_writer = play("peek", "peek", "toss", "toss", links=3)
    assert [entry.data["reason"] for entry in log_writer.entries if entry.type == "dice-committed"] == [
        "created",
        "spent",
    ]
    others = [entry.secret["data"]["leaf"] for entry in log_writer.entries if entry.type == "rolled-in-secret"][1:]
    shown = b"".join(entry.line() for entry in seen_by(log_writer.entries, "A")).decode()
    assert not [value for value in (*log_writer.cup.fresh.values(), *others) if value in shown]
    assert verify(log_writer.entries).proved == 4


def test_the_last_chit_is_drawn_like_any_other():
    log = play(*["take"] * len(BAG)).entries
    assert [(entry.forced, bool(entry.data["link"])) for entry in log if "drawn" in entry.type] == [(False, True)] * 5


def test_a_rewound_roll_is_made_from_another_leaf():
    log = play("peek", "umpire: rewind 4", "peek").entries
    assert len({entry.secret["data"]["leaf"] for entry in log if entry.type == "rolled-in-secret"}) == 2
    assert audit(log).ok


def test_a_chain_from_before_there_were_trees_serves_open_throws_and_is_replaced_for_a_secret_one():
    seed = "ab" * 32
    shown_first = sha256(bytes.fromhex(seed)).digest()
    commitment = sha256(shown_first).hexdigest()
    log_writer = LogWriter.create(Created("lots", "1", 1, {}))
    log_writer.note(DiceCommitted(commitment, 2, "created"))
    log_writer.cup = DiceCup({commitment: seed}, links=4)
    log_writer.order("A", "toss")
    log_writer.order("B", "peek")
    assert first(log_writer.entries, "rolled").data["link"] == shown_first.hex()
    found = verify(log_writer.entries)
    assert found.proved == 2
    assert "new dice chain (secret)" in found.remarks[0]


@pytest.mark.parametrize("orders", [("peek", "take", "toss", "take"), DECLARED], ids=["server", "declared"])
def test_the_whole_log_verifies_and_audits_with_nothing_unchecked(orders):
    log = play(*orders, dice="declared" if orders is DECLARED else "server").entries
    found, report = verify(log), audit(log)
    assert (found.proved, found.declared) == ((0, 2) if orders is DECLARED else (4, 0))
    assert (report.ok, report.unchecked) == (True, [])


@pytest.mark.parametrize(("seats", "sealed"), [("A", 1), ("B", 2), ("", 2)])
def test_a_seats_log_verifies_and_audits_as_far_as_it_can_and_says_so(seats, sealed):
    log = seen_by(play("peek", "take", "toss").entries, seats)
    found, report = verify(log), audit(log)
    assert (found.proved, found.sealed_throws) == (3 - sealed, sealed)
    assert report.ok
    assert f"Secret throws withheld from this copy: {sealed}." in " ".join(report.remarks)
    assert first(log, "drawn-in-secret").position in report.unchecked
    assert (first(log, "rolled-in-secret").position in report.unchecked) == (seats != "A")
    assert first(log, "rolled").position not in report.unchecked


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("rolled-in-secret", lambda data: {"faces": [face % 6 + 1 for face in data["faces"]]}, "leaf does not give"),
        ("rolled-in-secret", lambda data: {"leaf": "0" * 64}, "leaf does not give"),
        ("rolled-in-secret", lambda data: {"leaf": "no digits"}, "leaf does not give"),
        ("rolled-in-secret", lambda data: {"path": data["path"][1:]}, "leaf does not give"),
        ("rolled-in-secret", lambda data: {"faces": [7, 1]}, "cannot come up"),
        ("rolled-in-secret", lambda data: {"faces": data["faces"][:1]}, "not the throw that the event announces"),
        ("rolled-in-secret", lambda data: {"faces": "many"}, "malformed"),
        ("drawn-in-secret", lambda data: {"drawn": min(set(BAG) - {data["drawn"]})}, "leaf does not give"),
    ],
)
def test_a_changed_secret_fails_even_under_a_new_seal(name, change, said):
    log = play("peek", "take").entries
    entry = first(log, name)
    with pytest.raises(BrokenLog, match=f"Position {entry.position}: .*{said}"):
        verify(resealed(log, entry, **change(entry.secret["data"])))


def test_a_leaf_cannot_be_moved_to_another_throw():
    log = play("peek", "toss", "peek").entries
    earlier, later = (entry for entry in log if entry.type == "rolled-in-secret")
    with pytest.raises(BrokenLog, match="leaf does not give"):
        verify(resealed(log, later, **earlier.secret["data"]))


def test_a_secret_throw_needs_its_seal_and_its_link():
    log = play("peek").entries
    roll = first(log, "rolled-in-secret")
    with pytest.raises(BrokenLog, match="has a seal"):
        verify(rechained(changed(log, roll.position, seal=None, secret=None)))
    with pytest.raises(BrokenLog, match="has no proof"):
        verify(forged(seen_by(log, ()), roll, link=None, number=None))


def test_the_audit_finds_a_bag_that_was_tampered_with():
    log = play(*DECLARED, dice="declared").entries
    report = audit(resealed(log, first(log, "drawn-in-secret"), among=["bugle"]))
    assert [one.what for one in report.differences] == ["secret among"]


def test_the_audit_finds_a_withheld_throw_that_was_not_due():
    log = seen_by(play("peek").entries, ())
    report = audit(forged(log, first(log, "rolled-in-secret"), purpose="fun"))
    assert [one.judged for one in report.differences] == ["no such secret throw is due"]


def test_the_audit_says_who_was_dealt_a_secret_before_joining():
    log_writer = LogWriter.create(Created("lots", "1", 1, {}), DiceCup({}, links=4), "2026-01-01T00:00:00Z")
    log_writer.order("A", "take")
    assert "A was dealt a secret before joining" in " ".join(audit(log_writer.entries).remarks)
    assert "before joining" not in " ".join(audit(play("take", time=log_writer.time).entries).remarks)


def test_a_server_salts_each_seal_afresh_but_a_seed_settles_every_byte():
    assert play("peek", "take").head == play("peek", "take").head != GENESIS
    assert play("peek", time="2026-01-01T00:00:00Z").head != play("peek", time="2026-01-01T00:00:00Z").head


def test_a_refused_draw_does_not_list_the_bag():
    log_writer = play("take", "draw bugle", "take", dice="declared")
    with pytest.raises(Untimely) as refused:
        log_writer.order("B", "draw ancor")
    assert not [chit for chit in BAG if chit in f"{refused.value} {refused.value.hint}"]


@pytest.mark.parametrize("chit", ["bugle", "drum"])
def test_the_wrong_seat_gets_one_answer_whether_or_not_a_chit_is_in_the_bag(chit):
    log_writer = play("take", "draw bugle", "toss", "roll 1", "take", dice="declared")
    with pytest.raises(OutOfTurn, match="It is for A, not B"):
        log_writer.order("B", f"draw {chit}")


@pytest.mark.parametrize("order", ["play bugle", "play drum", "a play bugle"])
def test_a_proposal_cannot_be_used_to_try_the_other_seats_hand(order):
    log_writer = play("take", "draw bugle", "toss", "roll 1", dice="declared")
    with pytest.raises(Refusal, match="A holds secrets"):
        log_writer.order("B", f"propose allow {order}")
    log_writer.order("A", "propose allow play bugle")
    assert log_writer.entries[-1].type == "proposed"


def test_quotes_do_not_hide_whose_order_is_proposed():
    with pytest.raises(Refusal, match="A holds secrets"):
        play("take", "draw bugle", 'B: propose allow "A play bugle"', dice="declared")


@pytest.mark.parametrize("chit", ["bugle", "drum"])
def test_the_umpire_of_a_live_game_cannot_try_a_hand_either(chit):
    log_writer = play("take", "draw bugle", "toss", "roll 1", dice="declared", time="2026-01-01T00:00:00Z")
    for holder in ("umpire", "A", "B"):
        log_writer.note(Joined(holder, "", f"luck of {holder}"), holder)
    for seat in "AB":
        log_writer.order(seat, "accept umpire")
    with pytest.raises(Refusal, match="A holds secrets"):
        log_writer.order("umpire", f"allow play {chit}")
    log_writer.order("A", "propose allow play bugle")
    log_writer.order("umpire", "agree 1")
    assert log_writer.match.state.played == ["bugle"]


def test_a_typed_record_may_say_what_its_umpire_allowed():
    log_writer = play("take", "draw bugle", "toss", "roll 1", "umpire: allow play bugle", dice="declared")
    assert log_writer.match.state.played == ["bugle"]


def test_a_withheld_throw_needs_a_tree_that_could_prove_it():
    log = seen_by(play("peek").entries, ())
    with pytest.raises(BrokenLog, match="no tree of leaves"):
        verify(forged(log, first(log, "dice-committed"), root=None))


def test_the_audit_says_when_a_finished_game_keeps_a_seal_shut():
    log = play("peek", "A: resign").entries
    assert "The game is over, which opens every seal" in " ".join(audit(seen_by(log, ())).remarks)
    assert "The game is over" not in " ".join(audit(log).remarks + audit(seen_by(log[:-1], ())).remarks)


def test_a_secret_throw_cannot_be_undone_alone():
    with pytest.raises(Refusal, match="a roll or a draw"):
        play("peek", "A: undo")


def test_a_sealed_throw_is_no_event_of_its_own():
    log = play("toss").entries
    entry = first(log, "rolled")
    with pytest.raises(BrokenLog, match="under a seal"):
        verify(rechained([msgspec.structs.replace(one, type="sealed-roll") if one is entry else one for one in log]))


def test_the_audit_lists_a_sealed_ruling_only_where_it_is_open():
    log = play(*DECLARED, dice="declared").entries
    assert [ruling["kind"] for ruling in audit(log).rulings] == ["peek", "take"]
    [own] = audit(seen_by(log, "A")).rulings
    assert "total=11" in own["text"]
