"""Refereed games on a map of our own: the quartered board, with flat hexes whose 0101 is at (40, 70)."""

import json
from functools import cache
from io import BytesIO

from PIL import Image

from tests.support.pictures import BLUE, GREEN, RED, YELLOW

CELLS = [{"x": 40, "y": 70, "name": "0101"}, {"x": 990, "y": 41, "name": "2001"}, {"x": 40, "y": 940, "name": "0116"}]
HEXES = {"name": "Map", "file": "scan.png", "grid": {"shape": "flat", "cells": CELLS}}
"""Columns are 50 pixels apart and rows 58. Even columns are half a hex higher."""
TOWNS = {"Seoul": (600, 600), "Pusan": (780, 870), "Chongjin": (850, 120)}


@cache
def scan():
    image, file = Image.new("RGB", (1300, 1100), RED), BytesIO()
    for colour, box in ((GREEN, (700, 0, 1300, 600)), (BLUE, (0, 600, 700, 1100)), (YELLOW, (700, 600, 1300, 1100))):
        image.paste(colour, box)
    image.save(file, "PNG")
    return file.getvalue()


def choices(game, maps=(HEXES,), counters=(), **more):
    """The ``choices`` field of ``POST /tables``, which goes with ``scan()`` as scan.png."""
    return json.dumps({"game": game, "dice": "declared", "kit": {"maps": maps, "counters": counters}, **more})


def matched(catalogue):
    """A map for Corée 1950, with ``TOWNS`` matched."""
    areas = next(game for game in catalogue["games"] if game["id"] == "coree1950")["own_map"]["areas"]
    zones = {area["name"].partition(" (")[0]: area["id"] for area in areas}
    matches = [{"area": zones[town], "x": x, "y": y} for town, (x, y) in TOWNS.items()]
    return {"name": "Map", "file": "scan.png", "matches": matches}
