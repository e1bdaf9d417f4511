"""A stored game's state is its log's, whatever becomes of the snapshots."""

import msgspec
import pytest

from domain.errors import UnusableInput
from domain.seating.disputes.facts import Rewound
from replay.log.archive import Archive
from replay.projection import stored_game
from replay.projection.fold import WholeLog, match_at, steps
from replay.projection.stored_game import StoredGame, stored_archive
from workers.commands.importing import import_archive
from workers.engine.log_writer import LogWriter

pytestmark = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
"""The contract tests show that both stores keep snapshots alike."""


class Watched:
    """A store that counts the entries read from it, and passes each snapshot through ``spoil``."""

    def __init__(self, store, spoil=lambda snapshot: snapshot):
        self.store, self.spoil, self.read = store, spoil, 0

    def __getattr__(self, name):
        return getattr(self.store, name)

    def entries(self, *span):
        entries = self.store.entries(*span)
        self.read += len(entries)
        return entries

    def lines(self, *span):
        return [entry.line() for entry in self.entries(*span)]

    def snapshot(self, game, name):
        snapshot = self.store.snapshot(game, name)
        return snapshot and self.spoil(snapshot)


def assert_true_to_its_log(store, archive, positions):
    game = StoredGame.open(store, archive.id)
    for position in positions:
        found, folded = game.match(position), match_at(WholeLog(archive.entries), position)
        assert (found.position, found.seating, found.state) == (position, folded.seating, folded.state)


@pytest.fixture
def store(store, bot_game):
    import_archive(store, bot_game)
    StoredGame.open(store, bot_game.id).match()
    return store


@pytest.mark.parametrize(
    "spoil",
    [
        lambda snapshot: snapshot,
        lambda snapshot: None,
        lambda snapshot: snapshot[:-20],
        lambda snapshot: b"\xff" * 100,
        lambda snapshot: snapshot.replace(b'"server"', b'"declared"'),
    ],
    ids=["kept", "deleted", "cut", "noise", "altered but well formed"],
)
def test_the_state_is_the_same_whatever_becomes_of_the_snapshots(store, bot_game, spoil):
    assert_true_to_its_log(Watched(store, spoil), bot_game, [len(bot_game.entries), 0, 1, 99, 100, 101, 200, 333])


def test_a_snapshot_of_another_position_is_not_trusted(store, bot_game):
    earlier = store.snapshot(bot_game.id, "100:*")
    assert earlier
    assert_true_to_its_log(Watched(store, lambda _: earlier), bot_game, [250])


def test_the_state_at_any_position_reads_a_bounded_part_of_the_log(store, bot_game):
    watched = Watched(store)
    game = StoredGame.open(watched, bot_game.id)
    game.edition()
    for position in range(len(bot_game.entries), 0, -97):
        watched.read = 0
        game.match(position)
        assert watched.read <= stored_game.SNAPSHOT_EVERY


def test_another_release_folds_the_log_again(store, bot_game, monkeypatch):
    monkeypatch.setattr(stored_game, "release", lambda: "another")
    watched = Watched(store)
    StoredGame.open(watched, bot_game.id).match()
    assert watched.read >= len(bot_game.entries)


def test_the_rules_are_built_once_for_a_game(store, bot_game):
    assert StoredGame.open(store, bot_game.id).match().rules is StoredGame.open(store, bot_game.id, ()).match(9).rules


def test_a_rewind_past_a_snapshot_is_followed(store, bot_game):
    ends = [run[-1].position for run in steps(bot_game.entries)]
    to, last = (next(end for end in ends if end > mark) for mark in (120, 280))
    kept = bot_game.entries[:last]
    log_writer = LogWriter(match_at(WholeLog(kept), last), kept[-1].hash, earlier=lambda: kept)
    for target in [to, *range(last + 1, 420)]:
        log_writer.note(Rewound(to=target, by=["umpire"], remedy="rewind"))
    rewound = Archive("rewound", [*kept, *log_writer.entries])
    import_archive(store, rewound)
    assert StoredGame.open(store, "rewound").match().state == match_at(WholeLog(kept), to).state
    assert_true_to_its_log(store, rewound, [420, 400, 300, last + 1, last])


def test_a_game_opened_before_an_append_ends_where_it_was_opened(store, bot_game):
    earlier = StoredGame(store, msgspec.structs.replace(store.head(bot_game.id), position=50))
    assert earlier.archive().entries == list(bot_game.entries[:50])


@pytest.mark.parametrize("name", ["nobody", "", "\x00", "\udc80", "g" * 9999])
def test_an_unknown_game_is_unusable_input(connect, name):
    with pytest.raises(UnusableInput, match="no game with the id"):
        stored_archive(connect(), name)
