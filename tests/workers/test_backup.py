"""Backup and restore, through the commands, with the real game."""

import gzip
import io
import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from domain.errors import UnusableInput
from replay.log.archive import Archive, Comment
from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append, StoreUnavailable
from replay.projection.stored_game import StoredGame, stored_archive
from service.cli import main
from tests.replay.log.test_store_contract import everything
from tests.support.toy import play, registered_toy  # noqa: F401
from workers.backup.copy import restore, saved_games
from workers.backup.file import read_backup, write_backup
from workers.commands.handler import handle
from workers.commands.importing import import_archive
from workers.commands.messages import Accepted, Create, Join, Order

HASHES = {"NO": "no", "SU": "su", "spectator": "eye"}
NOTE = Comment(comment=1, at=2, kind="note", author="NO", time=None, data={"text": "Séoul\n\u2028서울", "mark": "!"})
BEYOND_THE_END = replace(NOTE, comment=2, at=9999)


def create(store, game="live", **options):
    assert isinstance(handle(store, Create(game, game="coree1950", token_hashes=HASHES, **options)), Accepted)


def give_order(store):
    """The same position always gets the same choice, and an attack if there is one."""
    match = StoredGame.open(store, "live").match()
    seat, position = match.awaited(), match.position
    orders = [choice.order for choice in match.choices(seat)]
    text = Random(position).choice([order for order in orders if order.startswith("attack")] or orders)
    order = Order("live", seat=seat, token_hash=HASHES[seat], order=text, expected=position, key=str(position))
    outcome = handle(store, order)
    assert isinstance(outcome, Accepted)
    return order, outcome


def next_link(store):
    """Plays on until the server throws."""
    while True:
        _, outcome = give_order(store)
        if links := [entry.data["link"] for entry in store.entries("live", outcome.after) if entry.data.get("link")]:
            return links[0]


def rows(store, unlisted=True):
    return [(row.id, row.public, row.listed, row.read_only) for row in store.games(99, unlisted=unlisted).listings]


def written(games):
    file = io.BytesIO()
    write_backup(file, games)
    return file.getvalue()


class Place:
    """A store, open both to the test and to the commands."""

    def __init__(self, where):
        on_disk = isinstance(where, Path)
        self.where = where
        self.url = f"sqlite:///{where}" if on_disk else where
        self.store = SqliteStore(where) if on_disk else RedisStore(where)

    def run(self, *arguments, **options):
        runner = CliRunner(env={"STAFFRIDE_STORE": self.url}, catch_exceptions=False)
        return runner.invoke(main, list(map(str, arguments)), **options)


@pytest.fixture
def old(tmp_path):
    place = Place(tmp_path / "old.sqlite3")
    create(place.store)
    return place


@pytest.fixture
def new(tmp_path):
    return Place(tmp_path / "new.sqlite3")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "club.backup"


@pytest.mark.parametrize("kinds", list(product(["sqlite", "redis"], repeat=2)), ids="-to-".join)
def test_a_whole_server_moves_between_any_two_stores_and_play_goes_on(kinds, tmp_path, redis_url, file, monkeypatch):
    monkeypatch.setattr("replay.log.paging.PAGE", 2)
    old, new = (
        Place(f"{redis_url[:-1]}{number}") if kind == "redis" else Place(tmp_path / f"{number}.sqlite3")
        for number, kind in enumerate(kinds)
    )
    create(old.store, "typed", dice="declared", public=True)
    create(old.store)
    next_link(old.store)
    order, outcome = give_order(old.store)
    old.store.append("live", Append(expected=None, comments=[NOTE]))
    import_archive(old.store, Archive("copy", old.store.entries("live"), [NOTE, BEYOND_THE_END]), listed=False)

    assert old.run("backup", "-o", file).stderr == "Backed up 3 games.\n"
    restored = new.run("restore", file)
    assert restored.stdout == "Restored 3 games; 0 already there; 0 left out.\n"
    assert "revoked or replaced since then works again" in restored.stderr

    assert rows(new.store) == [("copy", True, False, True), ("live", False, False, False), ("typed", True, True, False)]
    assert rows(new.store, unlisted=False) == [("typed", True, True, False)]
    for game in ("typed", "copy"):
        (head, *rest), (old_head, *old_rest) = everything(new.store, game), everything(old.store, game)
        assert head.instance != old_head.instance, "a process may have cached the game before it was deleted"
        assert (replace(head, instance=old_head.instance), rest) == (old_head, old_rest)
    _, (*entries, added), commentary, receipts, private = everything(new.store, "live")
    assert (entries, commentary, receipts) == everything(old.store, "live")[1:4]
    assert old.store.private("live").items() < private.items()
    assert (added.type, added.data["reason"]) == ("dice-committed", "restored")
    assert handle(new.store, order) == outcome
    assert next_link(new.store) != next_link(old.store)
    assert [entry.data["reason"] for entry in new.store.entries("live") if entry.type == added.type] == [
        "created",
        "restored",
    ]
    assert [new.run(check, "live").exit_code for check in ("verify", "audit")] == [0, 0]


def test_secrets_come_back_still_sealed(old, new, toy):
    import_archive(old.store, Archive("toy", play("walk 1", "hide").entries))
    restore(new.store, read_backup(io.BytesIO(written(saved_games(old.store)))))
    assert new.store.entries("toy") == old.store.entries("toy") != stored_archive(new.store, "toy", []).entries


def test_a_finished_game_gets_no_new_dice(old, new):
    [game] = saved_games(old.store)
    restore(new.store, [replace(game, listing=replace(game.listing, result={"winner": "NO"}))])
    assert new.store.entries("live") == game.entries


@pytest.mark.parametrize("read", ["private", "receipts", "entries", "lengths"])
def test_a_game_is_saved_at_one_position_though_it_moves_while_it_is_read(old, read, monkeypatch):
    other, usual = SqliteStore(old.where), getattr(old.store, read)
    [before] = saved_games(other)

    def overtaken(*arguments):
        monkeypatch.setattr(old.store, read, usual)
        position = handle(other, Join("live", token_hash="no", new_token_hash="new", name="Zoë")).position
        other.append("live", Append(expected=None, comments=[replace(NOTE, at=position)]))
        return usual(*arguments)

    monkeypatch.setattr(old.store, read, overtaken)
    [during] = saved_games(old.store)
    [after] = saved_games(other)
    assert before != after
    assert during in (before, after)


@pytest.mark.parametrize("lands", [False, True])
def test_an_interrupted_restore_is_finished_by_running_it_again(old, new, lands, monkeypatch):
    create(old.store, "second")
    create(old.store, "third")
    append = new.store.append

    def failing(game, parts):
        if game != "second" or lands:
            append(game, parts)
        if game == "second":
            raise StoreUnavailable("down")

    with monkeypatch.context() as patch:
        patch.setattr(new.store, "append", failing)
        with pytest.raises(StoreUnavailable):
            restore(new.store, saved_games(old.store))
    give_order(new.store)
    played = everything(new.store, "live")
    again = restore(new.store, saved_games(old.store))
    assert (again.written, again.present, again.left_out) == (2 - lands, 1 + lands, [])
    assert rows(new.store) == rows(old.store)
    assert everything(new.store, "live") == played
    assert new.store.head("second").position == old.store.head("second").position + 1


def another_game(old, new):
    create(new)


def an_earlier_state(old, new):
    head, entries, *_ = everything(old, "live")
    new.append("live", Append(expected=0, entries=entries, listing=head))
    give_order(old)


def an_imported_copy(old, new):
    import_archive(new, stored_archive(old, "live"))


def fewer_notes(old, new):
    restore(new, saved_games(old))
    old.append("live", Append(expected=None, comments=[NOTE]))


@pytest.mark.parametrize(
    ("clash", "why"),
    [(another_game, "differs"), (an_earlier_state, "up to"), (an_imported_copy, "imported"), (fewer_notes, "comment")],
)
def test_a_game_that_is_there_is_left_alone_and_named_and_the_rest_are_restored(old, new, file, clash, why):
    clash(old.store, new.store)
    create(old.store, "other")
    before = everything(new.store, "live")
    old.run("backup", "-o", file)
    result = new.run("restore", file)
    assert (result.exit_code, result.stdout) == (1, "Restored 1 game; 0 already there; 1 left out.\n")
    assert result.stderr.startswith("Left out live. ")
    assert why in result.stderr
    assert everything(new.store, "live") == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: replace(game, entries=[replace(game.entries[0], author="SU"), *game.entries[1:]]),
        lambda game: replace(game, entries=[]),
        lambda game: replace(game, listing=replace(game.listing, id="../up")),
        lambda game: replace(game, listing=replace(game.listing, position=999)),
        lambda game: replace(game, commentary=[NOTE, NOTE]),
        lambda game: replace(game, receipts=game.receipts * 2),
    ],
)
def test_a_game_that_was_broken_before_the_backup_costs_no_other(old, new, spoil):
    create(old.store, "sound")
    live, sound = saved_games(old.store)
    assert new.run("restore", "-", input=written([spoil(live), sound])).exit_code == 1
    assert [row[0] for row in rows(new.store)] == ["sound"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda raw: b"", "not a backup"),
        (gzip.compress, "compressed"),
        (lambda raw: raw.replace(b'"version":2', b'"version":7', 1), "version 7.*version 2"),
        (lambda raw: raw[:-200], "line 3 is cut short"),
        (lambda raw: raw[: raw.rindex(b'{"line"')], "cut short, before its checksum"),
        (lambda raw: raw.replace(b'"eye"', b'"eve"'), "checksum does not match"),
        (lambda raw: b"\n".join(raw.split(b"\n")[:2] + raw.split(b"\n")[3:]), "checksum does not match"),
        (lambda raw: raw.replace(b'"second"', b'"sec\xffnd"'), "line 3 cannot be read"),
        (lambda raw: raw + raw, "follows its checksum"),
    ],
)
def test_a_damaged_file_restores_nothing(old, new, damage, message):
    create(old.store, "second")
    raw = damage(written(saved_games(old.store)))
    result = new.run("restore", "-", input=raw)
    assert re.search(message, result.stderr)
    assert (result.exit_code, rows(new.store)) == (2, [])


def test_a_cut_or_a_flipped_bit_anywhere_is_noticed(old):
    raw = written(saved_games(old.store))
    for at in [*range(60), *Random(1).sample(range(len(raw) - 1), 200), *range(len(raw) - 100, len(raw) - 1)]:
        for damaged in (raw[:at], raw[:at] + bytes([raw[at] ^ 1]) + raw[at + 1 :]):
            with pytest.raises(UnusableInput):
                read_backup(io.BytesIO(damaged))


def test_a_backup_that_went_through_a_pipe_and_windows_is_read(old, new):
    raw = b"\xef\xbb\xbf" + old.run("backup", "-o", "-").stdout_bytes.replace(b"\n", b"\r\n") + b"\r\n"
    assert new.run("restore", "-", input=raw).output.startswith("Restored 1 game;")


def test_only_its_owner_can_read_a_backup_even_in_place_of_an_open_file(old, file):
    file.touch()
    file.chmod(0o644)
    assert old.run("backup", "-o", file).exit_code == 0
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(old, file, monkeypatch):
    old.run("backup", "-o", file)
    last = file.read_bytes()

    def failing(*_):
        raise StoreUnavailable("down")

    monkeypatch.setattr(SqliteStore, "entries", failing)
    assert old.run("backup", "-o", file).exit_code == 2
    assert [path.read_bytes() for path in file.parent.iterdir()] == [last]


def test_a_backup_replaces_neither_the_store_nor_a_good_backup_with_an_empty_one(old, new, file):
    old.run("backup", "-o", file)
    last = file.read_bytes()
    assert "no games" in new.run("backup", "-o", file).stderr
    assert "would be lost" in old.run("backup", "-o", old.where).stderr
    assert (file.read_bytes(), len(rows(SqliteStore(old.where)))) == (last, 1)


def test_a_missing_file_or_a_folder_is_named(old, file):
    for command, path in product([("restore",), ("backup", "-o")], [file / "none", file.parent]):
        result = old.run(*command, path)
        assert (result.exit_code, str(path) in result.stderr) == (2, True)
