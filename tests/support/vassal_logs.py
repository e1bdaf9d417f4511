"""Tiny VASSAL modules and logs, read as an import reads them."""

from datetime import UTC, datetime
from io import BytesIO

import PIL.Image

from workers.importers.vassal import writing
from workers.importers.vassal.log import read_log
from workers.importers.vassal.module import Module

HERE, THERE, HAND = ("Field", 10, 20), ("Field", 30, 40), ("Red", 5, 5)
ANN, BOB = "SECRET-ann", "SECRET-bob"
ROSTER = [writing.player(ANN, "Ann", "Red"), writing.player(BOB, "Bob", "Blue")]
WIDTHS = {"front.png": 10, "back.png": 12, "other.png": 14}
"""Tests tell the images apart by their widths."""


def module(*parts):
    images = {}
    for name, width in WIDTHS.items():
        PIL.Image.new("RGB", (width, 10)).save(file := BytesIO(), "PNG")
        images[name] = file.getvalue()
    boards = [writing.board("Small", width=100, height=100), writing.board("Wide", width=300, height=100)]
    maps = [writing.map_of("Field", *boards), writing.map_of("Red", kind="PlayerHand", side="Red")]
    return Module.open(BytesIO(writing.module_file("Skirmish", [*maps, *parts], images)))


def read(opening, *steps, parts=(), reveal=False, using=None):
    file = writing.log_file([*opening, *ROSTER], steps, "Skirmish", datetime(2024, 3, 9, tzinfo=UTC))
    return read_log(BytesIO(file), using or module(*parts), reveal, "turn.vlog")


def unit(piece, *traits, at=HERE, name="Guards", image="front.png"):
    return writing.add(piece, *traits, writing.basic(name, image, at))
