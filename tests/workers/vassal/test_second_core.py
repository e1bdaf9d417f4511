"""Counters that are drawn in another process."""

import os
from contextlib import closing
from io import BytesIO
from subprocess import Popen
from zipfile import ZipFile

import pytest

from workers.importers.vassal.module import art
from workers.importers.vassal.module.drawings import Standalone
from workers.importers.vassal.module.module import Module

NAMES = [f"unit {number}.svg" for number in range(6)]


def module():
    file = BytesIO()
    with ZipFile(file, "w") as package:
        package.writestr("buildFile.xml", '<VASSAL.build.GameModule name="Counters"/>')
        for number, name in enumerate(NAMES):
            drawing = f'<svg width="20" height="20"><text y="15">{number}</text></svg>'
            package.writestr(f"images/{name}", drawing if number < 5 else "<svg")
    return closing(Module.open(file))


@pytest.mark.parametrize(("order", "drawn_for_the_first"), [(1, 1), (-1, 3)])
def test_half_are_drawn_there_to_the_same_bytes_and_only_those_asked_for_are_kept(
    monkeypatch, order, drawn_for_the_first
):
    """If the first that is asked for is the other process's, this one draws its own half while it waits."""
    asked = [*["unit 0.svg", "unit 1.svg", "unit 2.svg", "unit 3.svg"][::order], "unit 5.svg"]
    with module() as alone:
        images = list(map(alone.image, asked))
    monkeypatch.setattr(art, "FEWEST_SHARED", 2)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(Popen, "poll", lambda _: None)  # It is still at work, however slow this process is.
    here, draw = [], Standalone.draw
    monkeypatch.setattr(Standalone, "draw", lambda self: here.append(self) or draw(self))
    with module() as shared:
        shared.expect("".join(f"piece;;;{name};Unit/" for name in NAMES))
        shared.image(asked[0])
        assert len(here) == drawn_for_the_first
        assert list(map(shared.image, asked)) == images
    assert (shared.pictures, len(shared.pictures), len(here)) == (alone.pictures, 4, 3)
