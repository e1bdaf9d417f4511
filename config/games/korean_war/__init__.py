"""The Korean War variant: the areas of its schematic map, and the base game's table for the Chinese intervention."""

from config.games.tableside import Grid, Listing, TableSide
from config.readers.cells import Cell, Choice, Degrees

LONGITUDE, LATITUDE = Degrees(120, 135), Degrees(30, 46)
Ring = list[list[float]]


class Outline(Cell[list[Ring]]):
    def __init__(self) -> None:
        super().__init__("three or more corners as longitude and latitude, with spaces between and / between parts")

    def read(self, text: str) -> list[Ring] | None:
        rings = [_ring(part.split()) for part in text.split("/")]
        return rings if all(rings) else None


def _ring(figures: list[str]) -> Ring:
    pairs = zip(map(LONGITUDE.read, figures[::2]), map(LATITUDE.read, figures[1::2]), strict=False)
    corners = [[lon, lat] for lon, lat in pairs if lon is not None and lat is not None]
    return corners if len(corners) * 2 == len(figures) >= 6 else []


LOADER = TableSide(
    lists=[
        Listing(
            "areas",
            "area",
            {"region": Choice(("north", "south")), "lon": LONGITUDE, "lat": LATITUDE, "outline": Outline()},
        )
    ],
    tables=[
        Grid(
            "intervention",
            "The Chinese intervention table, by the modified roll",
            cell=Choice(("none", "limited", "full")),
        )
    ],
)
