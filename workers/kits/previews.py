"""What a set-up page shows of a map, a grid or some counters, before anything is stored."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from io import BytesIO
from typing import Any

from domain.owners_map import overlay
from domain.view.places import NamedPoint
from domain.view.places.fitting import DOUBTS, cells_of, outline_of
from domain.view.surfaces import Surface
from replay.pictures.raster import MEDIA_TYPE, QUALITY
from replay.pictures.sent import shrunk
from workers.engine.new_game import set_up
from workers.kits.building import check_count
from workers.kits.counter_list import MOST_BYTES, read_counters
from workers.kits.design import CounterDesign, Files, GridDesign, MapDesign, file_named
from workers.kits.faces import art_of, side_of
from workers.kits.maps import picture_of

LONGEST_SIDE = 4000
"""Enough to read the numbers of a photographed map's hexes."""


def map_preview(design: MapDesign, files: Files) -> dict[str, Any]:
    picture, small = picture_of(design, file_named(files, design.file)), BytesIO()
    width, height = picture.size
    shrunk(picture, LONGEST_SIDE).save(small, "WEBP", quality=QUALITY, method=1)
    return {"width": width, "height": height, "preview": _address(small.getvalue())}


def grid_preview(design: GridDesign, width: int, height: int) -> dict[str, Any]:
    fit = design.fitted((width, height))
    return {
        "grid": asdict(fit.grid),
        "outline": outline_of(fit.grid),
        "cells": [[cell.x, cell.y, cell.name] for cell in cells_of(fit.grid, width, height)],
        "doubts": [{"choice": doubt, "text": DOUBTS[doubt]} for doubt in fit.doubts],
    }


def matches_preview(game: str, matches: Sequence[NamedPoint], width: int, height: int) -> dict[str, Any]:
    return {"areas": overlay.preview(set_up(game).presenter.board(), Surface("", width, height), matches)}


def counters_preview(
    files: Files,
    sides: Sequence[str] = (),
    counters: Sequence[CounterDesign] = (),
    csv: str = "",
    decks: Sequence[str] = (),
) -> dict[str, Any]:
    """The counters that are given and then the file's, each with its faces. One that begins in a deck is a card."""
    if csv:
        counters = [*counters, *read_counters(csv, file_named(files, csv).read(MOST_BYTES + 1), sides)]
    check_count(counters)
    sides = sides or list(dict.fromkeys(one.side for one in counters if one.side))
    art = art_of(counters, sides, decks, files, "counters")
    return {
        "counters": [
            asdict(one) | {"side": side_of(one, sides), "faces": [_address(face.content) for face in faces]}
            for one, faces in zip(counters, art, strict=True)
        ]
    }


def _address(webp: bytes) -> str:
    return f"data:{MEDIA_TYPE};base64,{b64encode(webp).decode()}"
