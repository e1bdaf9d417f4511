"""Holds what a store kept against what its clients were told."""

from domain.seating.state import DiceCommitted
from replay.audit import audit


def kept_events(cluster, game):
    """All that orders have added to the game."""
    with cluster.store() as store:
        return unsealed(entry.fields() for entry in store.entries(game.id, game.opened_at))


def unsealed(events):
    """Who sees a secret depends on the seat and on whether the game is over. Its seal, which stays, binds it."""
    return [{name: value for name, value in event.items() if name != "secret"} for event in events]


def assert_log_is(cluster, game, answers):
    """The log holds the events of these answers, once each and in order, and nothing else."""
    assert [answer for answer in answers if answer.status != 200] == []
    assert kept_events(cluster, game) == unsealed(event for answer in answers for event in answer.body["events"])
    with cluster.store() as store:
        assert_sound(store, game.id)


def assert_sound(store, game_id):
    """The audit verifies the chain and the dice, and reports a step that lacks any of its events."""
    log = store.entries(game_id)
    report = audit(log)
    assert (report.error, report.differences, report.unchecked) == (None, [], [])
    assert [entry.type for entry in log].count(DiceCommitted.name) == 1, "The dice chain was changed."
    assert store.head(game_id).position == len(log)
