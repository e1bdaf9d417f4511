from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import msgspec
import pytest

from domain.errors import UnusableInput
from replay.log.archive import Archive, Comment
from replay.log.archive_file import read_archive, write_archive
from replay.log.verify import BrokenLog
from replay.projection.fold import steps
from replay.projection.stored_game import stored_archive
from tests.support.toy import forged
from workers.commands.handler import handle
from workers.commands.importing import import_archive
from workers.commands.messages import Create, Order


def note(number, text="Séoul tombe", at=2):
    data = {"text": text, "mark": "?!"}
    return Comment(comment=number, at=at, kind="note", author="NO", time=None, data=data, unproved=True)


@pytest.fixture(scope="module")
def first(bot_game):
    """The bot game's first so many steps, with some notes."""
    runs = list(steps(bot_game.entries))
    return lambda count, *notes: Archive("g", [entry for run in runs[:count] for entry in run], list(notes))


def test_archive_to_store_to_archive_is_the_same_bytes(store, bot_game):
    raw = write_archive(replace(bot_game, commentary=[note(1), note(2, "서울 🎲\n<b>")]))
    assert write_archive(stored_archive(store, import_archive(store, read_archive(raw)))) == raw


def test_a_longer_archive_extends_the_game_its_commentary_and_its_row(store, first):
    import_archive(store, first(10, note(1)))
    longer = first(20, note(1), note(2))
    import_archive(store, longer)
    assert stored_archive(store, "g") == longer
    assert [row.position for row in store.games(10).listings] == [len(longer.entries)]


def test_a_shorter_archive_adds_its_new_comments_and_takes_nothing_away(store, first):
    import_archive(store, first(20, note(1)))
    import_archive(store, first(10))
    import_archive(store, first(10, note(1), note(2)))
    assert stored_archive(store, "g") == first(20, note(1), note(2))


def test_imports_of_one_game_at_once_leave_the_longest(store, first):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda count: import_archive(store, first(count)), [5, 20, 10, 20])) == ["g"] * 4
    assert stored_archive(store, "g") == first(20)


def test_a_diverging_archive_is_refused_at_the_first_difference(store, first):
    import_archive(store, first(20))
    entries = list(first(30).entries)
    for index in range(14, len(entries)):
        entries[index] = msgspec.structs.replace(entries[index], time="2001-01-01T00:00:00Z")
        entries[index] = entries[index].chained_to(entries[index - 1].hash)
    with pytest.raises(BrokenLog, match="differs from the one stored") as broken:
        import_archive(store, Archive("g", entries))
    assert broken.value.position == 15
    assert stored_archive(store, "g") == first(20)


def test_diverging_commentary_is_refused_with_the_entries_that_came_with_it(store, first):
    import_archive(store, first(10, note(1), note(2)))
    with pytest.raises(BrokenLog, match="comment 2 differs"):
        import_archive(store, first(20, note(1), note(2, "Rewritten")))
    assert stored_archive(store, "g") == first(10, note(1), note(2))


def test_an_archive_that_replays_but_cannot_be_shown_stores_nothing(store, first):
    log = first(40).entries
    move = next(entry for entry in log if entry.type == "moved")
    with pytest.raises(UnusableInput, match=f"Position {move.position}: the event 'moved' cannot be shown"):
        import_archive(store, Archive("g", forged(log, move, unit="Nobody")))
    assert store.head("g") is None


def test_a_broken_chain_stores_nothing(store, first):
    entries = list(first(10).entries)
    entries[4] = msgspec.structs.replace(entries[4], author="another")
    with pytest.raises(BrokenLog, match="Position 5"):
        import_archive(store, Archive("g", entries))
    assert store.head("g") is None


@pytest.mark.parametrize("notes", [[note(2)], [note(1), note(1)], [note(1, at=-1)]])
def test_misnumbered_commentary_stores_nothing(store, first, notes):
    with pytest.raises(UnusableInput, match="Comment"):
        import_archive(store, first(5, *notes))
    assert store.head("g") is None


@pytest.mark.parametrize("name", ["", "../g", "a b", "g\n", "é", "-g", "g" * 65])
def test_an_id_that_could_not_stand_in_a_url_is_refused(store, first, name):
    with pytest.raises(UnusableInput, match="cannot be a game's id"):
        import_archive(store, replace(first(5), id=name))


def test_a_live_game_is_never_extended(store):
    handle(store, Create("live", game="coree1950", token_hashes={}))
    live = stored_archive(store, "live")
    with pytest.raises(UnusableInput, match="being played"):
        import_archive(store, replace(live, commentary=[note(1)]))
    assert stored_archive(store, "live") == live


def test_an_imported_game_takes_no_order(store, first):
    import_archive(store, first(5))
    order = Order("g", seat="NO", token_hash="any", order="end", expected=store.head("g").position, key="k")
    assert handle(store, order).ground == "read-only"


def test_an_unlisted_import_stays_off_the_list(store, first):
    import_archive(store, first(5), listed=False)
    assert store.games(10).listings == []
    assert store.head("g").public
