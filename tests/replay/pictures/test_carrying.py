"""A game's pictures in a bundle, a backup, a copy and the API."""

from base64 import b64decode
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner

from domain.errors import UnusableInput
from replay.export import bundle
from replay.export.bundle import ARCHIVE, is_bundle, read_bundle, write_bundle
from replay.log.archive_file import write_archive
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append
from replay.pictures import served
from replay.pictures.reading import opened
from replay.projection.stored_game import StoredGame, stored_archive
from service.app import create_app
from service.cli import main
from tests.replay.commentary.conftest import Annotated, image, picture
from tests.support.pictures import YELLOW, board, counter, near, pictured_game
from workers.backup.copy import restore, saved_games
from workers.backup.file import read_backup, write_backup
from workers.commands.handler import InlineDispatcher
from workers.commands.importing import import_archive

GAME = pictured_game()
URL = f"/api/v1/games/{GAME.id}"
MODULE = bytes(range(256)) * 5000


@pytest.fixture
def client(store):
    import_archive(store, GAME)
    store.append(GAME.id, Append(expected=None, attachments={"module": MODULE}))
    return create_app(store, InlineDispatcher(store)).test_client()


def bundled(changes=None):
    old, file = ZipFile(BytesIO(b"".join(write_bundle(GAME)))), BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | (changes or {})).items():
            new.writestr(name, content)
    return file


def test_a_batch_gives_each_picture_whole_and_may_be_cached(client):
    response = client.get(f"{URL}/pictures?names={board().name[:16]},{counter().name}")
    found = response.json["pictures"]
    assert b64decode(found[counter().name]["content"]) == counter().content
    assert [found[board().name][field] for field in ("width", "height", "level")] == [1300, 1100, 2]
    assert opened(b64decode(found[board().name]["content"])).size == (325, 275)
    assert response.headers["Cache-Control"].startswith("private, max-age=")
    assert client.get(f"{URL}/pictures?names={'0' * 16}").headers["Cache-Control"] == "no-store"


def test_a_heavy_batch_says_that_there_is_more(client, monkeypatch):
    monkeypatch.setattr(served, "BATCH_BYTES", 1)
    answer = client.get(f"{URL}/pictures?names={','.join(GAME.pictures)}").json
    assert (len(answer["pictures"]), answer["more"]) == (1, True)


def test_a_tile_is_served_and_one_beyond_the_edge_is_not(client):
    response = client.get(f"{URL}/pictures/{board().name}/0/2/2")
    assert response.mimetype == "image/webp"
    assert near(opened(response.data).getpixel((9, 9)), YELLOW)
    assert client.get(f"{URL}/pictures/{board().name}/0/3/2").status_code == 404


def test_no_attachment_note_or_other_games_picture_is_served_by_its_hash(client):
    table = Annotated(client, public=True).join()
    url = table.write("picture", data=picture(image()), private=True).json["data"]["url"]
    note = table.get(url[url.index("/commentary") :]).data
    assert note.startswith(b"\x89PNG")
    for game, content in ((GAME.id, MODULE), (table.id, note), (table.id, counter().content)):
        name = sha256(content).hexdigest()
        assert client.get(f"/api/v1/games/{game}/pictures?names={name}").json["pictures"] == {}
        assert client.get(f"/api/v1/games/{game}/pictures/{name}/0/0/0").status_code == 404


def test_a_copy_keeps_its_pictures_when_the_first_game_goes(client, store):
    copy = client.post(f"{URL}/copies").json["id"]
    store.delete(GAME.id)
    assert dict(StoredGame.open(store, copy).pictures()) == GAME.pictures


def test_the_route_gives_a_bundle_that_holds_the_pictures_and_no_attachment(client):
    file = BytesIO(client.get(f"{URL}/export?format=bundle").data)
    assert ZipFile(file).namelist() == [ARCHIVE, *(f"pictures/{name}" for name in sorted(GAME.pictures))]
    read = read_bundle(file)
    assert (write_archive(read), dict(read.pictures)) == (write_archive(GAME), GAME.pictures)


def test_a_bundle_goes_from_one_store_to_another_by_the_commands(tmp_path):
    def run(store, *arguments):
        result = CliRunner().invoke(main, arguments, env={"STAFFRIDE_STORE": f"sqlite:///{tmp_path / store}"})
        assert result.exit_code == 0, result.output

    with closing(SqliteStore(tmp_path / "here")) as here:
        import_archive(here, GAME)
    run("here", "export", GAME.id, "--format", "bundle", "-o", str(tmp_path / "game.zip"))
    run("there", "import", str(tmp_path / "game.zip"))
    with closing(SqliteStore(tmp_path / "there")) as there:
        read = stored_archive(there, GAME.id)
        assert (write_archive(read), dict(read.pictures)) == (write_archive(GAME), GAME.pictures)


def test_a_bundle_is_written_a_member_at_a_time():
    chunks = list(write_bundle(GAME))
    assert [[content in chunk for chunk in chunks].count(True) for content in GAME.pictures.values()] == [1, 1]
    assert len(chunks) == 3


def test_a_changed_picture_is_refused_and_one_that_no_event_names_is_left_out():
    other = counter("red")
    with pytest.raises(UnusableInput, match=f"pictures/{counter().name} cannot be used.*SHA-256"):
        read_bundle(bundled({f"pictures/{counter().name}": other.content}))
    assert dict(read_bundle(bundled({f"pictures/{other.name}": other.content})).pictures) == GAME.pictures


def test_a_cut_bundle_is_known_and_refused():
    cut = BytesIO(b"".join(write_bundle(GAME))[:-200])
    assert is_bundle(cut)
    assert not is_bundle(BytesIO(board().content))
    with pytest.raises(UnusableInput, match="cut short"):
        read_bundle(cut)


def test_a_bundle_is_refused_by_its_declared_size(monkeypatch):
    monkeypatch.setattr(bundle, "MOST_BYTES", 100_000)
    with pytest.raises(UnusableInput, match=r"pictures take .* and the limit is 100,000"):
        read_bundle(bundled({"pictures/zeros": bytes(100_000)}))


def test_a_backup_holds_each_file_once_and_restores_them_all(client, store, tmp_path):
    copy, file = client.post(f"{URL}/copies").json["id"], BytesIO()
    assert write_backup(file, saved_games(store)) == 2
    assert file.getvalue().count(b'{"line":"file"') == 4  # The board, the counter, and the module in two parts.
    with closing(SqliteStore(tmp_path / "restored")) as restored:
        assert restore(restored, read_backup(BytesIO(file.getvalue().replace(b"\n", b"\r\n")))).written == 2
        assert [dict(stored_archive(restored, game).pictures) for game in (GAME.id, copy)] == [GAME.pictures] * 2
        assert StoredGame.open(restored, GAME.id).attachments()["module"] == MODULE
