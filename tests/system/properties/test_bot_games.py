"""What holds of every game, tried on seeded games between bots."""

import os
import subprocess
import sys
from contextlib import closing
from hashlib import sha256

import pytest

from domain.errors import UnusableInput
from replay.log.archive_file import read_archive, write_archive
from replay.log.sqlite.store import SqliteStore
from replay.log.verify import verify
from replay.projection.stored_game import StoredGame, stored_archive
from workers.bots.selfplay import selfplay
from workers.commands.importing import import_archive
from workers.soak import LOG_CHECKS
from workers.soak.witness import fingerprint

pytestmark = pytest.mark.slow

SELFPLAY = """
import sys
from replay.log.archive_file import write_archive
from workers.bots.selfplay import selfplay
sys.stdout.buffer.write(write_archive(selfplay("coree1950", "1", 7, {"SU": "random"})))
"""


@pytest.mark.parametrize("check", LOG_CHECKS, ids=lambda check: check.__name__)
def test_in_a_bot_game(played, check):
    check(played)


def test_listed_orders_were_accepted_and_wrong_ones_refused_at_every_decision(played):
    decisions = sum(
        entry.order is not None and not entry.forced and entry.author != "dice" for entry in played.archive.entries
    )
    assert played.tried["accepted"] >= decisions > 0
    assert played.tried["refused"] >= 3 * decisions


def test_bots_move_and_fight(played):
    verbs = {entry.order.split()[0] for entry in played.archive.entries if entry.order}
    assert verbs >= {"move", "attack", "roll", "end"}


def test_every_throw_has_its_proof(played):
    found = verify(played.archive.entries)
    assert (found.proved > 0, found.declared, found.remarks) == (True, 0, [])


def test_a_store_gives_back_the_same_bytes_and_the_same_states(played, tmp_path):
    raw = write_archive(played.archive)
    with closing(SqliteStore(tmp_path / "games.sqlite")) as store:
        game_id = import_archive(store, read_archive(raw))
        assert write_archive(stored_archive(store, game_id)) == raw
        game, positions = StoredGame.open(store, game_id), range(1, len(played.live) + 1, 37)
        for position in [*reversed(positions), *positions]:
            assert fingerprint(game.match(position)) == played.live[position - 1]


def test_a_seed_gives_the_same_bytes_under_any_hash_seed():
    def archive_under(hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.run([sys.executable, "-c", SELFPLAY], env=environment, capture_output=True, check=True).stdout

    assert sha256(archive_under("1")).hexdigest() == sha256(archive_under("2")).hexdigest()


@pytest.mark.parametrize(
    ("scenario", "bots", "words"),
    [
        ("9", {}, "no scenario"),
        ("1", {"XX": "random"}, "NO, SU"),
        ("1", {"NO": "clever"}, "The bots are: general, random"),
    ],
)
def test_selfplay_refuses_an_unknown_scenario_seat_or_bot(scenario, bots, words):
    with pytest.raises(UnusableInput, match=words):
        selfplay("coree1950", scenario, 1, bots)
