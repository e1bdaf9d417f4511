"""The page on adding a game: its snippets are the example's own, and its two lines of registration are enough."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from config import games
from config.games.tableside import TableSide
from domain.games import GAMES
from examples.ferry import FERRY
from service.cli import main
from tests.support.paths import ROOT


def test_each_snippet_is_in_the_example():
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / "docs/developers/adding-a-game.md").read_text(), re.DOTALL)
    source = (ROOT / "examples/ferry.py").read_text()
    assert [snippet in source for snippet in snippets] == [True] * 3


@pytest.mark.parametrize("format", ["record", "replay", "html"])
def test_once_registered_it_is_played_audited_and_exported(monkeypatch, tmp_path, format):
    monkeypatch.setitem(GAMES, "ferry", FERRY)
    monkeypatch.setitem(games._LOADERS, "ferry", TableSide())
    monkeypatch.chdir(tmp_path)
    for command in ("selfplay ferry --seed 1 -o game", "audit game", f"export game --format {format} -o out"):
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    assert "The Ferry" in Path("out").read_text("utf-8")
