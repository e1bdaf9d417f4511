import json
import os
import pty
import subprocess
from contextlib import suppress
from importlib import resources
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from domain.errors import UnusableInput
from service.cli.support.files import write_folder
from tests.conftest import STAFFRIDE
from tests.service.cli.test_commands import run

BRIEF = "--sections opening --depth summary"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_bytes((resources.files("examples") / "rulebook-example.txt").read_bytes())


def tree(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in Path(root).rglob("*") if path.is_file()}


def unzipped(content):
    bundle = ZipFile(BytesIO(content))
    return {name: bundle.read(name) for name in bundle.namelist()}


def test_a_folder_a_zip_and_the_stream_hold_the_same_files():
    command = f"export game.txt --format bbcode {BRIEF} --image-base https://example.org/aar -o"
    run(f"{command} out")
    run(f"{command} out.ZIP")
    assert tree("out") == unzipped(Path("out.ZIP").read_bytes()) == unzipped(run(f"{command} -").stdout_bytes)
    assert any(b"[img]https://example.org/aar/" in content for content in tree("out").values())


def test_a_folder_keeps_the_other_files_that_it_held():
    Path("out").mkdir()
    Path("out/mine.png").write_text("mine")
    assert "report: mine.png\n" in run(f"export game.txt --format markdown {BRIEF} -o out").stderr
    assert tree("out")["mine.png"] == b"mine"
    assert any(name.endswith(".md") for name in tree("out"))


def test_a_folder_that_cannot_be_finished_is_left_as_it_was():
    Path("out/last").mkdir(parents=True)
    Path("out/first").write_text("old")
    with pytest.raises(UnusableInput, match="a folder of that name"):
        write_folder(Path("out"), {"first": b"new", "images/map": b"new", "last": b"new"})
    assert tree("out") == {"first": b"old"}
    assert sorted(os.listdir("out")) == ["first", "last"]


def test_a_new_folder_that_cannot_be_finished_is_removed():
    with pytest.raises(UnusableInput, match="too long"):
        write_folder(Path("out"), {"first": b"new", "x" * 300: b"new"})
    assert os.listdir() == ["game.txt"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--format archive --depth full", "'--depth' does nothing"),
        ("--format replay --no-notes", "'--no-notes' does nothing"),
        ("--format pdf --post-length 900", "choose bbcode, bgg"),
        ("--format markdown --image-base https://example.org", "'--image-base' does nothing"),
        ("--format pdf --sections chart", "charts"),
        ("--format pdf --author Ann --no-notes", "not both"),
        ("--format markdown --first-turn never", "never"),
        ("--format pdf --seat nobody", "nobody"),
    ],
)
def test_a_wrong_option_is_refused_and_nothing_is_written(options, words):
    assert words in run(f"export game.txt {options} -o out", 2).stderr
    assert os.listdir() == ["game.txt"]


def test_a_terminal_sees_a_progress_bar():
    ours, theirs = pty.openpty()
    command = [STAFFRIDE, *f"export game.txt --format pdf {BRIEF} -o game.pdf".split()]
    shown = b""
    with subprocess.Popen(command, stderr=theirs), open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        os.close(theirs)
        while part := terminal.read(1000):
            shown += part
    assert b"  0%" in shown
    assert b"100%" in shown
    assert Path("game.pdf").read_bytes().startswith(b"%PDF")


def test_each_listed_paragraph_is_in_the_report():
    listed = json.loads(run("paragraphs game.txt --json").stdout)
    assert run("export game.txt --format pdf -o game.pdf").stderr == ""
    text = subprocess.run(["pdftotext", "game.pdf", "-"], capture_output=True, text=True, check=True).stdout
    assert listed
    assert all("".join(filter(str.isalnum, one["text"])) in "".join(filter(str.isalnum, text)) for one in listed)


def test_a_report_replaces_an_earlier_one_but_nobody_elses_readme():
    for _ in range(2):
        run(f"export game.txt --format markdown {BRIEF} -o out")
    Path("out/README.md").write_text("My project")
    assert "would be lost" in run(f"export game.txt --format markdown {BRIEF} -o out", 2).stderr
    assert Path("out/README.md").read_text() == "My project"


@pytest.mark.parametrize("command", ["export --format record", "ruling", "explain"])
@pytest.mark.parametrize("output", ["game.txt", "link.txt"])
def test_no_command_writes_over_its_source(command, output):
    Path("link.txt").symlink_to("game.txt")
    before = tree(".")
    assert f"'{output}' is the source, and would be lost" in run(f"{command} game.txt -o {output}", 2).stderr
    assert tree(".") == before


@pytest.mark.parametrize("command", ["export --format archive", "explain"])
def test_no_command_writes_over_a_store(command, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_STORE", "sqlite:///club.db")
    game = run("import game.txt").stdout.strip()
    assert "is a store" in run(f"{command} {game} -o club.db", 2).stderr
    assert game in run("games").stdout
