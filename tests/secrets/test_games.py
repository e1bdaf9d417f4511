"""The games that have secrets: two worlds, and the proofs once the game is over."""

import pytest

from domain.table_facts import THROWS
from replay.audit import audit
from replay.log.archive import Archive
from replay.stored import stored_archive
from replay.verify import BrokenLog, verify
from tests.secrets.worlds import World, resealed, unlike
from tests.toy import first
from workers.importing import import_archive
from workers.selfplay import BotGame

SECRET_ROLLS = {"options": {"secret-rolls": "on"}}


def korea(store, first_roll, second_roll, cancelling):
    """The Communist passes over his first result, and protects a source with his second."""
    return World(store, "ocs-korea", **SECRET_ROLLS).play(
        *("UN end", f"COM roll {first_roll}", "COM protect none", "COM end"),
        *("UN end", f"COM roll {second_roll}", "COM protect Antung", "UN near 1", f"COM roll {cancelling}"),
    )


def test_the_un_cannot_tell_no_effect_and_a_limited_from_two_massive_surprises(sqlite):
    one, other = korea(sqlite, "1 1", "4 6", 1), korea(sqlite, "6 6", "6 6", 6)
    tries = ("end", "surprise")
    assert unlike(one, other, "UN", tries=tries) == []
    assert unlike(one, other, "spectator", tries=tries) == []
    assert one.ask("COM", "/replay").json["frames"] != other.ask("COM", "/replay").json["frames"]


def opening_of(game, options, orders):
    """The start of a game between bots, with the server's dice, which a resignation then ends."""
    table = BotGame.begin(game, None, 1, options=options)
    for _ in zip(range(orders), table.play(), strict=False):
        pass
    table.scribe.order(table.scribe.match.seats[0], "resign")
    return table.scribe.entries


@pytest.mark.parametrize(
    ("game", "options", "orders", "name", "tamper"),
    [
        (
            "ocs-korea",
            {"secret-rolls": "on"},
            12,
            "rolled-in-secret",
            lambda data: {"faces": [data["faces"][0] % 6 + 1, 1]},
        ),
    ],
    ids=["ocs-korea"],
)
def test_after_the_game_anyone_can_prove_each_secret_throw_and_a_changed_one_fails(
    sqlite, game, options, orders, name, tamper
):
    played = opening_of(game, options, orders)
    assert played == opening_of(game, options, orders)
    import_archive(sqlite, Archive("game", played))
    log = stored_archive(sqlite, "game", seats=()).entries
    found, report = verify(log), audit(log)
    assert (found.proved, found.withheld) == (sum(entry.type in THROWS for entry in log), 0)
    assert (report.ok, report.unchecked) == (True, [])
    throw = first(log, name)
    with pytest.raises(BrokenLog, match=f"Position {throw.position}: .*leaf does not give"):
        verify(resealed(log, throw, **tamper(throw.secret["data"])))
