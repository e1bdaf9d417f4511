"""What every store promises. These tests know only the ``Store`` protocol, and the ``connect`` fixture."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from replay.log.archive import Comment
from replay.log.entry import Entry, Seal
from replay.log.store import Append, KeyUsed, Listing, Receipt, Stale


def entry(position, **fields):
    usual = {"type": "moved", "version": 1, "author": "NO", "time": None, "data": {}, "hash": f"{position:064x}"}
    return Entry(position=position, **(usual | fields))


def comment(number, text="A note"):
    return Comment(comment=number, at=1, kind="note", author="NO", time=None, data={"text": text, "mark": ""})


def listing(game, position, listed=True):
    facts = {"title": "Corée", "game": "coree1950", "scenario": "1", "turn": "T0", "phase": "NO combat"}
    return Listing(
        id=game, **facts, waiting="NO", result=None, position=position, read_only=False, public=listed, listed=listed
    )


def add(store, after, count=1, game="g", author="NO", listed=True, **parts):
    entries = [entry(after + n, author=author) for n in range(1, count + 1)]
    store.append(game, Append(expected=after, entries=entries, listing=listing(game, after + count, listed), **parts))


def remark(store, *comments, game="g"):
    store.append(game, Append(expected=None, comments=comments))


def positions(entries):
    return [one.position for one in entries]


def everything(store, game="g"):
    receipts = sorted(store.receipts(game), key=lambda receipt: receipt.key)
    return store.head(game), store.entries(game), store.commentary(game), receipts, store.private(game)


def every_game(store, **options):
    page = store.games(2, **options)
    found = list(page.listings)
    while page.next is not None:
        page = store.games(2, page.next, **options)
        found += page.listings
    return found


def race(stores, write):
    """What each of the writers raised, when all were let go at once."""
    start = Barrier(len(stores))

    def run(index):
        start.wait()
        write(stores[index], index)

    with ThreadPoolExecutor(len(stores)) as pool:
        return [future.exception() for future in [pool.submit(run, index) for index in range(len(stores))]]


def test_a_game_that_was_never_begun_reads_as_empty(store):
    assert everything(store) == (None, [], [], [], {})
    assert store.snapshot("g", "100") is None
    assert (store.games(10).listings, store.games(10).next) == ([], None)


def test_all_parts_of_an_append_are_there_for_another_connection(connect):
    receipt = Receipt("k", "f", 0, 2)
    add(connect(), 0, 2, receipts=[receipt], private={"seed": "s"}, comments=[comment(1)])
    assert everything(connect()) == (listing("g", 2), [entry(1), entry(2)], [comment(1)], [receipt], {"seed": "s"})


def test_an_entry_comes_back_as_the_same_bytes(store):
    data = {"text": 'Séoul 서울 🎲 \x00 "\\\n', "big": 2**62 + 1, "odds": 0.1, "none": None, "list": [], "map": {}}
    kept = entry(1, data=data, order="end", forced=True, seal=Seal(["NO"], "c"), secret={"salt": "s"})
    store.append("g", Append(expected=0, entries=[kept], listing=listing("g", 1)))
    assert store.entries("g")[0].line() == kept.line()


@pytest.mark.parametrize(
    ("after", "upto", "found"),
    [(0, None, range(1, 13)), (2, 4, [3, 4]), (9, None, [10, 11, 12]), (11, 99, [12]), (12, None, []), (3, 3, [])],
)
def test_a_range_leaves_out_its_start_and_takes_in_its_end(store, after, upto, found):
    add(store, 0, 12)
    assert positions(store.entries("g", after, upto)) == list(found)


def test_a_range_that_ends_before_it_starts_is_empty(store):
    add(store, 0, 5)
    assert store.entries("g", 0, 0) == store.entries("g", 4, 2) == []


def test_one_append_can_carry_a_whole_long_game(store):
    add(store, 0, 10_000)
    assert positions(store.entries("g")) == list(range(1, 10_001))


@pytest.mark.parametrize("expected", [0, 2, 4])
def test_an_append_at_another_position_is_stale_and_writes_nothing(store, expected):
    add(store, 0, 3)
    before = everything(store)
    with pytest.raises(Stale) as stale:
        add(store, expected, 5, receipts=[Receipt("k", "f", 0, 1)], private={"a": "b"}, comments=[comment(1)])
    assert stale.value.position == 3
    assert everything(store) == before


def test_a_used_key_is_reported_with_its_first_receipt_before_staleness(store):
    first = Receipt("k", "first", 0, 1)
    add(store, 0, receipts=[first])
    with pytest.raises(KeyUsed) as used:
        add(store, 0, receipts=[Receipt("k", "second", 0, 1)])
    assert used.value.receipt == first


def test_a_used_key_writes_nothing_even_at_the_right_position(store):
    add(store, 0, receipts=[Receipt("k", "f", 0, 1)])
    before = everything(store)
    with pytest.raises(KeyUsed):
        add(store, 1, receipts=[Receipt("new", "f", 1, 2), Receipt("k", "f", 1, 2)], private={"a": "b"})
    assert everything(store) == before


def test_a_receipt_is_found_by_its_exact_key(store):
    receipts = [Receipt(key, "f", 0, 1) for key in ("k", "K", "k*", "1", "01")]
    add(store, 0, receipts=receipts)
    assert [store.receipts("g", receipt.key) for receipt in receipts] == [[receipt] for receipt in receipts]
    assert store.receipts("g", "other") == []


def test_a_private_value_is_replaced_and_the_others_stay(store):
    add(store, 0, private={"a": "1", "b": "007"})
    add(store, 1, private={"a": "3"})
    assert store.private("g") == {"a": "3", "b": "007"}


def test_games_share_nothing(store):
    add(store, 0, 3, receipts=[Receipt("k", "f", 0, 3)], private={"a": "1"}, comments=[comment(1)])
    store.keep_snapshots("g", {"1": b"x"})
    add(store, 0, game="G", receipts=[Receipt("k", "other", 0, 1)])
    assert everything(store, "G") == (listing("G", 1), [entry(1)], [], [Receipt("k", "other", 0, 1)], {})
    assert store.snapshot("G", "1") is None


def test_of_eight_appends_at_one_position_one_is_made_whole(connect):
    stores = [connect() for _ in range(8)]
    add(stores[0], 0)
    faults = race(stores, lambda store, n: add(store, 1, 3, author=str(n), private={str(n): "won"}))
    winner = str(faults.index(None))
    assert sum(isinstance(fault, Stale) for fault in faults) == 7
    assert [one.author for one in stores[0].entries("g", 1)] == [winner] * 3
    assert stores[0].private("g") == {winner: "won"}


def test_one_key_sent_by_eight_threads_through_one_connection_is_used_once(store):
    receipt = Receipt("k", "f", 0, 2)
    faults = race([store] * 8, lambda shared, _: add(shared, 0, 2, receipts=[receipt]))
    assert [fault.receipt for fault in faults if fault] == [receipt] * 7


def test_a_comment_makes_no_order_stale_and_no_order_a_comment(store):
    add(store, 0)
    remark(store, comment(1))
    add(store, 1)
    remark(store, comment(2), comment(3))
    assert store.head("g") == listing("g", 2)
    assert store.commentary("g", after=1) == [comment(2), comment(3)]


@pytest.mark.parametrize("number", [1, 3])
def test_a_comment_out_of_its_turn_is_stale_and_takes_its_entries_with_it(store, number):
    add(store, 0, comments=[comment(1)])
    before = everything(store)
    with pytest.raises(Stale):
        add(store, 1, comments=[comment(number, "Another")])
    assert everything(store) == before


def test_a_game_must_be_begun_before_it_is_commented_on(store):
    with pytest.raises(Stale):
        remark(store, comment(1))


def test_listed_games_are_paged_from_the_last_begun_with_their_latest_rows(store):
    for game in "abcde":
        add(store, 0, game=game, listed=game != "c")
    add(store, 1, game="a")
    assert every_game(store) == [listing("e", 1), listing("d", 1), listing("b", 1), listing("a", 2)]
    assert [row.id for row in every_game(store, unlisted=True)] == list("edcba")


def test_a_full_last_page_has_no_next(store):
    add(store, 0, game="a")
    add(store, 0, game="b")
    assert store.games(2).next is None


def test_a_game_begun_between_two_pages_shifts_nothing(store):
    for game in "abc":
        add(store, 0, game=game)
    cursor = store.games(2).next
    add(store, 0, game="d")
    assert [row.id for row in store.games(2, cursor).listings] == ["a"]


def test_a_game_leaves_the_list_when_its_row_says_so(store):
    add(store, 0)
    add(store, 1, listed=False)
    assert every_game(store) == []


def test_lengths_count_entries_and_comments(store):
    assert store.lengths("g") == (0, 0)
    add(store, 0, count=3)
    add(store, 0, game="h")
    assert store.lengths("g") == (3, 0)
    remark(store, comment(1), comment(2))
    assert (store.lengths("g"), store.lengths("h")) == ((3, 2), (1, 0))


def test_a_deleted_game_reads_as_one_that_was_never_begun_and_its_id_is_free(store, connect):
    for game in ("g", "g-2"):
        add(store, 0, 2, game, comments=[comment(1)], receipts=[Receipt("k", "f", 0, 2)], private={"seed": "s"})
        store.keep_snapshots(game, {"1": b"x"})
    other = everything(store, "g-2")
    for _ in range(2):
        connect().delete("g")
    store.keep_snapshots("g", {"2": b"made meanwhile"})
    assert everything(store) == (None, [], [], [], {})
    assert [store.snapshot(*named) for named in (("g", "1"), ("g", "2"), ("g-2", "1"))] == [None, None, b"x"]
    assert every_game(store) == every_game(store, unlisted=True) == [listing("g-2", 2)]
    assert everything(store, "g-2") == other
    add(store, 0, comments=[comment(1)], receipts=[Receipt("k", "f", 0, 1)])
    assert every_game(store) == [listing("g", 1), listing("g-2", 2)]


def test_no_append_that_races_a_deletion_leaves_anything(connect):
    stores = [connect() for _ in range(3)]
    add(stores[0], 0)
    writes = [lambda store: add(store, 1), lambda store: store.delete("g"), lambda store: remark(store, comment(1))]
    faults = race(stores, lambda store, index: writes[index](store))
    assert faults[1] is None
    assert everything(stores[0]) == (None, [], [], [], {})
    for write in writes[::2]:
        with pytest.raises(Stale):
            write(stores[0])


def test_a_snapshot_is_any_bytes_and_can_be_replaced(store):
    add(store, 0)
    store.keep_snapshots("g", {"a": b"old", "b": bytes(range(256))})
    store.keep_snapshots("g", {"a": b"new"})
    assert (store.snapshot("g", "a"), store.snapshot("g", "b")) == (b"new", bytes(range(256)))


def test_all_that_can_be_read_of_a_game_can_be_written_back_in_one_append(store):
    add(store, 0, 2, receipts=[Receipt("a", "f", 0, 2)], private={"token": "1", "seed": "2"})
    add(store, 2, receipts=[Receipt("b", "f", 2, 3)], private={"token": "3"}, comments=[comment(1)])
    _, entries, comments, receipts, private = everything(store)
    parts = {"entries": entries, "comments": comments, "receipts": receipts, "private": private}
    store.append("copy", Append(expected=0, listing=listing("copy", 3), **parts))
    assert everything(store, "copy")[1:] == everything(store)[1:]


@pytest.mark.parametrize(
    "parts",
    [
        {"expected": 0},
        {"expected": 0, "entries": [entry(1)]},
        {"expected": 0, "entries": [entry(1), entry(3)], "listing": listing("g", 3)},
        {"expected": 5, "entries": [entry(1)], "listing": listing("g", 1)},
        {"expected": None, "entries": [entry(1)], "listing": listing("g", 1)},
        {"expected": None, "comments": [comment(1), comment(3)]},
    ],
)
def test_a_malformed_append_never_reaches_a_store(parts):
    with pytest.raises(ValueError, match=r"entries|comment"):
        Append(**parts)


def test_a_counter_is_shared_and_runs_until_it_is_reset_or_lapses(connect):
    one, other = connect(), connect()
    assert [one.count("a", 60), other.count("a", 60), one.count("b", 1), one.count("a", 60)] == [1, 2, 1, 3]
    other.reset_count("a")
    time.sleep(1.05)
    assert [one.count("a", 60), one.count("b", 1)] == [1, 1]
