from io import BytesIO
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from examples import ford
from replay.audit import audit
from service.cli import main
from tests.support.pictures import BLUE, GREEN, near
from workers.importers.uploads import one_game, unpacked

RECORD = """Game: open-table
Name: The Ford
Sides: Red, Blue
Map: Our Map.png

[play]
Red place Foot at 100,80
[picture the table.jpg] {After the first move.}
Red move Foot to 150,90
"""


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("evening")).mkdir()
    Image.new("RGB", (300, 200), GREEN).save(folder / "our map.PNG")
    Image.new("RGB", (60, 40), BLUE).save(folder / "the table.jpg")
    (folder / "game.txt").write_text(RECORD)
    return folder / "game.txt"


def game_in(*given):
    with unpacked(given) as files, one_game(files) as source:
        return source.whole()


def export(source, output):
    return CliRunner().invoke(main, ["export", str(source), "--format", "record", "-o", output])


def test_a_record_is_read_with_its_files_from_its_folder_or_an_upload(record):
    game = game_in(record)
    [picture], [note] = game.pictures.values(), game.commentary
    assert near(Image.open(BytesIO(picture)).getpixel((9, 9)), GREEN)
    assert (note.kind, note.data["caption"]) == ("picture", "After the first move.")
    assert game_in(*((path.name, BytesIO(path.read_bytes())) for path in record.parent.iterdir())) == game


@pytest.mark.parametrize(("output", "given"), [("out", "out"), ("out.zip", "out.zip"), ("copy.txt", "copy.txt")])
def test_it_is_exported_with_its_files_and_reads_back(record, output, given):
    assert export(record, output).exit_code == 0
    first, second = game_in(record), game_in(Path(given))
    assert (second.entries, dict(second.pictures)) == (first.entries, dict(first.pictures))
    assert [(note.at, note.data["caption"]) for note in second.commentary] == [
        (note.at, note.data["caption"]) for note in first.commentary
    ]


def test_an_export_spares_another_games_map(record):
    Path("map.webp").write_text("mine")
    assert "would be lost" in export(record, "copy.txt").output
    assert (Path("map.webp").read_text(), Path("copy.txt").exists()) == ("mine", False)


@pytest.mark.parametrize("name", ["../private.png", "{here}/private.png", "link.png", "private.png"])
def test_no_file_is_taken_from_another_folder(record, name):
    Image.new("RGB", (30, 20)).save("private.png")
    record.with_name("link.png").symlink_to(Path("private.png").resolve())
    record.write_text(RECORD.replace("Our Map.png", name.format(here=Path.cwd())))
    for given in (record, record.parent):
        with pytest.raises(Exception, match=r"Line 4: There is no file .* beside the record"):
            game_in(given)


def test_the_example_plays_to_its_end_and_says_who_wrote_it():
    game = ford.example_game()
    assert audit(game.entries).ok
    assert game.commentary[0].data["text"] == "A language model"
    assert game.commentary[1].data["text"].startswith("A model invented this game")
