"""The manual's samples are what the commands print, and what the examples hold."""

import re
import shlex

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.manual.pages import PAGES, blocks, links, name
from tests.support.paths import ROOT


def pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)], ids=name)


def as_pattern(sample):
    """A sample is the whole output, except that a line of ``...`` stands for one or more lines."""
    return "".join(r"(?:.*\n)+" if line == "...\n" else re.escape(line) for line in sample.splitlines(keepends=True))


@pages_with("console")
def test_each_command_prints_what_the_page_shows(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path}/games.sqlite3")
    before, *commands = re.split(r"^\$ staffride ", "".join(blocks(page, "console")), flags=re.MULTILINE)
    assert not before
    for command in commands:
        line, _, sample = command.partition("\n")
        done = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        assert re.fullmatch(as_pattern(sample), done.output), f"{line} printed:\n{done.output}"


@pages_with("record")
def test_each_quoted_record_is_from_an_example_that_the_page_links(page):
    examples = [file.read_text("utf-8") for file, _ in links(page) if file.parent == ROOT / "examples"]
    assert [quoted for quoted in blocks(page, "record") if not any(quoted in text for text in examples)] == []
