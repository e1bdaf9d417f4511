"""An owner's picture as a surface, with its grid or its named points."""

from collections.abc import MutableMapping
from typing import IO

from domain.errors import UnusableInput
from domain.view.places import Layout, Places, Sheet
from domain.view.surfaces import Layer, Surface
from replay.pictures.raster import Pixels, encode
from replay.pictures.sent import straightened, upright
from workers.kits.design import MapDesign

Pictures = MutableMapping[str, bytes]
"""Stored pictures by name. Whatever makes one adds it."""


def picture_of(design: MapDesign, file: IO[bytes]) -> Pixels:
    picture = upright(file, design.file)
    return straightened(picture, design.corners) if design.corners else picture


def layout_of(design: MapDesign, size: tuple[int, int]) -> Layout:
    for point in design.points:
        if not (0 <= point.x < size[0] and 0 <= point.y < size[1]):
            raise UnusableInput(f"The point {point.name} is off the map, which is {size[0]} by {size[1]} pixels.")
    return Layout(design.grid.fitted(size).grid if design.grid else None, design.points)


def surface_of(name: str, picture: Pixels, layout: Layout, pictures: Pictures) -> Surface:
    raster = encode(picture)
    pictures[raster.name] = raster.content
    places = Places([Sheet(0, 0, *picture.size, layout)] if layout != Layout() else ())
    return Surface(name, *picture.size, [Layer(0, 0, *picture.size, raster.name)], places)
