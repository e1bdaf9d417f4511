"""A small game at an open table, with a board and a counter whose colours are known."""

from dataclasses import replace
from functools import cache

from PIL import Image

from domain.games.open_table import played_elsewhere
from domain.table.facts import Acted
from domain.view import surfaces
from replay.log.archive import Archive
from replay.pictures.raster import encode
from workers.engine.log_writer import LogWriter

RED, GREEN, BLUE, YELLOW, BLACK = (200, 0, 0), (0, 160, 0), (0, 0, 200), (230, 230, 0), (0, 0, 0)


@cache
def board():
    """1300 by 1100, in quarters that meet at (700, 600). Stripes two pixels wide fill (1100, 100) to (1140, 140)."""
    image = Image.new("RGB", (1300, 1100), RED)
    for colour, box in ((GREEN, (700, 0, 1300, 600)), (BLUE, (0, 600, 700, 1100)), (YELLOW, (700, 600, 1300, 1100))):
        image.paste(colour, box)
    for left in range(1100, 1140, 2):
        image.paste("white" if left % 4 else "black", (left, 100, left + 2, 140))
    return encode(image)


def counter(colour=BLACK):
    return encode(Image.new("RGB", (40, 30), colour))


def near(pixel, colour):
    return all(abs(found - wanted) <= 12 for found, wanted in zip(pixel, colour, strict=False))


def pictured_game():
    face = surfaces.Face("Guards", [surfaces.Image(40, 30, counter().name)])
    surface = surfaces.Surface("Map", 1300, 1100, [surfaces.Layer(0, 0, 1300, 1100, board().name)])
    writer = LogWriter.create(played_elsewhere("Quarters"))
    writer.note(Acted(change=surfaces.Change([surface], {"1": face}, {"1": surfaces.Spot("Map", 300, 300)})))
    return replace(Archive.of(writer.entries), pictures={one.name: one.content for one in (board(), counter())})
