"""Counters that are drawn in another process."""

import os
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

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


def test_half_are_drawn_there_to_the_same_bytes_and_only_those_asked_for_are_kept(monkeypatch):
    asked = [name for name in NAMES if name != "unit 4.svg"]
    with module() as alone:
        images = list(map(alone.image, asked))
    monkeypatch.setattr(art, "FEWEST_SHARED", 2)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    here, draw = [], Standalone.draw
    monkeypatch.setattr(Standalone, "draw", lambda self: here.append(self) or draw(self))
    with module() as shared:
        shared.expect("".join(f"piece;;;{name};Unit/" for name in NAMES))
        assert list(map(shared.image, asked)) == images
    assert (shared.pictures, len(shared.pictures), len(here)) == (alone.pictures, 4, 3)
