"""The schematic map and the Chinese counters, ready to be drawn."""

from collections.abc import Mapping, Sequence
from math import cos, radians, sin

from domain.games.ocs_korea.arithmetic import LIMITED, NO_EFFECT, OR_MASSIVE, OR_SURPRISE, result_of
from domain.games.ocs_korea.terms import ARMIES, COM, IN_BOX, MAIN_BODY, UN
from domain.games.ocs_korea.view import geography as land
from domain.view import east_asia
from domain.view.board import Area, Board, Counter, Grid, Landmark, Line, Point, Side

RED = "#b3261e"
SIDES = [Side(COM, "The Communists", RED, "the Communist side"), Side(UN, "The United Nations", "#1d4f91", "the UN")]
COLOURS = {land.LOWLAND: "#e6efcb", land.HILLS: "#e2d5a6", land.MOUNTAINS: "#c2ab83", land.ABROAD: "#e9dfd6"}
BOX_CORNERS = [(123.5, 42.55), (128.6, 42.55), (128.6, 44.65), (123.5, 44.65)]
SQUEEZE = cos(radians(40.5))  # A degree of longitude against one of latitude, in the middle of the map.
HEX_RADIUS = 0.33

INTERVENTION_TABLE = "intervention"
MODIFIER_COLUMNS = range(11)
"""From +10 every throw is 12 or more."""
CODES = {NO_EFFECT: "–", LIMITED: "L", OR_SURPRISE: "L/S", OR_MASSIVE: "L/M"}


def board(sources: Mapping[str, Mapping[str, float]]) -> Board:
    regions = []
    for name, (terrain, centre, corners) in land.REGIONS.items():
        if name.casefold() in map(str.casefold, sources):
            name += " region"
        regions.append(Area(name, name, [_ring(corners)], _point(*centre), terrain, COLOURS[terrain]))
    box = Area(
        IN_BOX, "Intervention Box", [_ring(BOX_CORNERS)], _point(126.05, 43.5), "off the map", "#f4f0e4", off_map=True
    )
    return Board(
        sides=SIDES,
        areas=[*regions, *(_source(name, at["lon"], at["lat"]) for name, at in sources.items()), box],
        lines=[
            Line("boundary", "Yalu and Tumen rivers", "#2b6cb0", [_points(land.YALU), _points(land.TUMEN)]),
            Line("boundary", "38th parallel", "#333333", [_points(land.PARALLEL)]),
        ],
        borders=[],
        counters=_counters(),
        credit="A schematic, not the game's map. The supply sources other than Hoeryong are reconstructed. "
        "The land around it is from Natural Earth (public domain).",
        tables={INTERVENTION_TABLE: _table()},
        land=east_asia.land(_point),
    )


def _point(lon: float, lat: float) -> Point:
    return round((lon - 123) * SQUEEZE, 3), round(lat - 37, 3)


def _points(corners: Sequence[Point]) -> list[Point]:
    return [_point(*corner) for corner in corners]


def _ring(corners: Sequence[Point]) -> list[Point]:
    return _points([*corners, corners[0]])


def _source(name: str, lon: float, lat: float) -> Area:
    angles = map(radians, range(0, 360, 60))
    corners = [(lon + HEX_RADIUS * cos(angle) / SQUEEZE, lat + HEX_RADIUS * sin(angle)) for angle in angles]
    sign = Landmark("supply", "Communist supply source", COM)
    return Area(name, name, [_ring(corners)], _point(lon, lat), "supply source", "#f3c9b8", [sign])


def _counters() -> dict[str, Counter]:
    counters = {}
    for hq, divisions in ARMIES.items():
        counters[hq] = Counter(hq.replace("-", " "), COM, RED, "hq", "XXX")
        counters |= {name: Counter(name.removeprefix("Inf-"), COM, RED, "infantry", "XX") for name in divisions}
    return counters | {MAIN_BODY: Counter("Main", COM, RED, "infantry", "XXXX")}


def _table() -> Grid:
    throws = range(2, 13)
    return Grid(
        title="Variable Intervention Table",
        row_title="Dice",
        rows=[str(dice) for dice in throws],
        column_title="Modifier",
        columns=[f"{modifier:+}" for modifier in MODIFIER_COLUMNS],
        cells=[[CODES[result_of(dice + modifier)] for modifier in MODIFIER_COLUMNS] for dice in throws],
        meanings={code: result for result, code in CODES.items()},
    )
