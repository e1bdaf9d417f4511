"""The handler, with the real game."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import msgspec
import pytest

from domain.seating.state import Rolled
from replay.log.verify import verify
from replay.projection.fold import WholeLog, match_at
from replay.projection.stored_game import StoredGame
from workers.commands.handler import handle
from workers.commands.messages import Accepted, Command, Create, Import, Join, Order, Outcome

HASHES = {"NO": "no", "SU": "su", "spectator": "eye"}
CREATE = Create("g", game="coree1950", token_hashes=HASHES)


@pytest.fixture
def store(store):
    assert isinstance(handle(store, CREATE), Accepted)
    return store


def next_order(store, key="k", pick=lambda choices: choices[-1], hashes=HASHES):
    match = StoredGame.open(store, "g").match()
    seat = match.awaited()
    order = pick(match.choices(seat)).order
    return Order("g", seat=seat, token_hash=hashes[seat], order=order, expected=match.position, key=key)


def changed(command, **fields):
    return msgspec.structs.replace(command, **fields)


def kept(store):
    return store.head("g"), store.entries("g"), store.private("g"), len(store.receipts("g"))


def at_once(store, commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(lambda command: handle(store, command), commands))


def test_commands_and_outcomes_survive_json(store):
    order = next_order(store)
    join = Join("g", token_hash="no", new_token_hash="new", name="Zoë")
    for command in [CREATE, order, changed(order, key="late"), join, Import("copy", entries=store.entries("g"))]:
        carried = msgspec.json.decode(msgspec.json.encode(command), type=Command)
        assert msgspec.json.encode(carried) == msgspec.json.encode(command)
        outcome = handle(store, carried)
        assert msgspec.json.decode(msgspec.json.encode(outcome), type=Outcome) == outcome


def test_play_through_fresh_connections_keeps_one_dice_chain_that_verifies(store, connect):
    chooser = Random(1)
    for number in range(60):
        assert isinstance(handle(connect(), next_order(store, str(number), chooser.choice)), Accepted)
    entries = store.entries("g")
    assert verify(entries).proved >= sum(entry.type == Rolled.name for entry in entries) > 0
    assert [entry.data["reason"] for entry in entries if entry.type == "dice-committed"] == ["created"]


def test_the_listing_follows_the_game(store):
    chooser = Random(2)
    for number in range(30):
        handle(store, next_order(store, str(number), chooser.choice))
    entries, head = store.entries("g"), store.head("g")
    match = match_at(WholeLog(entries), len(entries))
    assert (head.position, head.waiting) == (len(entries), match.awaited())
    assert (head.turn, head.phase) == (match.summary().turn, match.summary().phase)


def test_of_eight_orders_at_one_position_one_is_accepted_and_seven_are_stale(store):
    order = next_order(store)
    outcomes = at_once(store, [changed(order, key=str(n)) for n in range(8)])
    (winner,) = (outcome for outcome in outcomes if isinstance(outcome, Accepted))
    assert [outcome.ground for outcome in outcomes if outcome != winner] == ["stale"] * 7
    assert verify(store.entries("g")).events == winner.position


def test_one_order_run_eight_times_at_once_takes_effect_once(store):
    order = next_order(store)
    assert at_once(store, [order] * 8) == [Accepted(order.expected, store.head("g").position)] * 8


def test_any_command_run_again_after_the_game_moved_on_has_its_first_outcome(store):
    join = Join("g", token_hash="su", new_token_hash="new")
    created, order = Accepted(0, store.head("g").position), next_order(store)
    outcomes = [created, handle(store, order), handle(store, join)]
    before = kept(store)
    assert [handle(store, command) for command in (CREATE, order, join)] == outcomes
    assert kept(store) == before


@pytest.mark.parametrize("other", [{"order": "another order"}, {"expected": 1}])
def test_a_key_cannot_be_used_for_another_request(store, other):
    order = next_order(store)
    handle(store, order)
    assert handle(store, changed(order, **other)).ground == "key-reused"


def test_each_seat_has_keys_of_its_own(store):
    first = next_order(store, "same")
    handle(store, first)
    while store.head("g").waiting == first.seat:
        handle(store, next_order(store, str(store.head("g").position)))
    assert isinstance(handle(store, next_order(store, "same")), Accepted)


@pytest.mark.parametrize(
    ("fields", "ground"),
    [
        ({"order": "dance"}, "illegal"),
        ({"order": "move NK-1 63"}, "illegal"),
        ({"order": "roll 6"}, "illegal"),
        ({"expected": 1}, "stale"),
        ({"expected": 9999}, "stale"),
        ({"seat": "SU", "token_hash": "su"}, "out-of-turn"),
        ({"seat": "SU", "token_hash": "su", "expected": 1}, "stale"),
        ({"token_hash": "eye"}, "not-a-seat"),
        ({"token_hash": "wrong"}, "bad-token"),
        ({"game_id": "other"}, "unknown-game"),
    ],
)
def test_a_refused_order_appends_nothing_and_leaves_its_key_unused(store, fields, ground):
    order, before = next_order(store), kept(store)
    assert handle(store, changed(order, **fields)).ground == ground
    assert kept(store) == before
    assert isinstance(handle(store, order), Accepted)


def test_both_seats_can_join_at_once(store):
    outcomes = at_once(store, [Join("g", token_hash=old, new_token_hash=f"new {old}") for old in ("no", "su")])
    assert all(isinstance(outcome, Accepted) for outcome in outcomes)
    assert StoredGame.open(store, "g").match().seating.entropy.keys() == {"NO", "SU"}


def test_of_eight_joins_with_one_invitation_one_takes_the_seat(store):
    outcomes = at_once(store, [Join("g", token_hash="no", new_token_hash=str(n)) for n in range(8)])
    (winner,) = (n for n, outcome in enumerate(outcomes) if isinstance(outcome, Accepted))
    assert store.private("g")["token:NO"] == str(winner)


def test_creating_over_another_game_is_refused(store):
    before = kept(store)
    assert not isinstance(handle(store, changed(CREATE, token_hashes={"NO": "mine"})), Accepted)
    assert kept(store) == before
