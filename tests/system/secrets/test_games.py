"""The games that have secrets: two worlds, and the proofs once the game is over."""

import pytest

from domain.seating.registry import THROWS
from replay.audit import audit
from replay.log.archive import Archive
from replay.log.verify import BrokenLog, verify
from replay.projection.stored_game import stored_archive
from tests.support.toy import first
from tests.system.secrets.worlds import World, resealed, same_to_a_spectator, unlike
from workers.bots.selfplay import BotGame
from workers.commands.importing import import_archive

pytestmark = pytest.mark.slow

SECRET_ROLLS = {"secret-rolls": "on"}


def korea(store, first_roll, second_roll, cancelling):
    """The Communist passes over his first result, and protects a source with his second."""
    return World(store, "ocs-korea", options=SECRET_ROLLS).play(
        *("UN end", f"COM roll {first_roll}", "COM protect none", "COM end"),
        *("UN end", f"COM roll {second_roll}", "COM protect Antung", "UN near 1", f"COM roll {cancelling}"),
    )


def test_the_un_cannot_tell_no_effect_and_a_limited_from_two_massive_surprises(sqlite):
    one, other = korea(sqlite, "1 1", "4 6", 1), korea(sqlite, "6 6", "6 6", 6)
    tries = ("end", "surprise")
    assert unlike(one, other, "UN", tries=tries) == []
    assert same_to_a_spectator(one, other)
    assert one.ask("COM", "/replay").json["frames"] != other.ask("COM", "/replay").json["frames"]


def test_only_the_communist_is_told_the_roll_that_he_is_asked_about(sqlite):
    one, other = (
        World(sqlite, "ocs-korea", options=SECRET_ROLLS).play("UN end", f"COM roll {dice}") for dice in ("1 1", "6 6")
    )
    assert unlike(one, other, "UN", tries=("end", "surprise")) == []
    assert same_to_a_spectator(one, other)
    assert one.offer("UN", "end").json["detail"] == other.offer("UN", "end").json["detail"]
    assert "making 12: Limited or Massive Surprise" in other.ask("COM", "/orders").json["question"]


def pacific(store, first_chit, second_chit, third_chit):
    """China draws three chits, and lets the US play C4I unopposed."""
    world = World(store, "pacific-storm")

    def draw(seat, kind):
        listed = world.ask(seat, "/orders").json["orders"]
        world.play(f"{seat} {next(order for order in listed if order.startswith(f'draw {kind}'))}")

    for seat, chits in (("PRC", (first_chit, second_chit)), ("US", ("c4i", "rods"))):
        world.play(f"{seat} ready")
        for chit in chits:
            draw(seat, chit)
    world.play("PRC op 29", "PRC op 27")
    draw("PRC", third_chit)
    return world.play("US roll 4", "US play c4i", "PRC pass")


def test_the_us_cannot_tell_whether_china_could_have_cancelled_its_c4i(sqlite):
    one, other = pacific(sqlite, "asat", "asat", "c4i"), pacific(sqlite, "spec-ops", "c4i", "spec-ops")
    tries = ("PRC reveal asat",)
    assert unlike(one, other, "US", tries=tries) == []
    assert same_to_a_spectator(one, other)
    assert one.ask("PRC", "/replay").json["frames"] != other.ask("PRC", "/replay").json["frames"]
    answers = [world.offer("US", "propose allow PRC reveal asat") for world in (one, other)]
    assert [answer.status_code for answer in answers] == [422, 422]
    assert answers[0].json["detail"] == answers[1].json["detail"]


def opening_of(game, options, orders):
    """The start of a game between bots, with the server's dice, which a resignation then ends."""
    table = BotGame.begin(game, None, 1, options=options)
    for _ in zip(range(orders), table.play(), strict=False):
        pass
    table.log_writer.order(table.log_writer.match.seats[0], "resign")
    return table.log_writer.entries


def other_faces(sealed):
    return {"faces": [face % 6 + 1 for face in sealed["faces"]]}


def another_chit(sealed):
    return {"drawn": min(set(sealed["among"]) - {sealed["drawn"]})}


@pytest.mark.parametrize(
    ("game", "options", "orders", "name", "tamper"),
    [
        ("ocs-korea", SECRET_ROLLS, 12, "rolled-in-secret", other_faces),
        ("pacific-storm", {}, 4, "drawn-in-secret", another_chit),
    ],
    ids=["ocs-korea", "pacific-storm"],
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
