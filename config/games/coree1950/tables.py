"""Corée 1950's nine files, read into the plain values that a game pins."""

from collections import defaultdict
from typing import Any

from config.errors import DataError, Fault
from config.games.coree1950 import schemas
from config.games.coree1950.outlines import Ring, read_outlines
from config.readers.merge import DataFiles, RowValues

FILES = (
    "zones.csv",
    "zones.geojson",
    "borders.csv",
    "units.csv",
    "crt.csv",
    "events.csv",
    "intrinsic.csv",
    "incomplete.csv",
    "perimeter.csv",
)


def read_tables(files: DataFiles) -> dict[str, Any]:
    """The game's data, which is of use only if `files` is left without faults."""
    types = {row["unit"]: row["type"] for row in files.bundled_cells("units.csv")}
    units = _by("unit", files.merged("units.csv", schemas.unit_row(types), "unit"))
    crt = files.merged("crt.csv", schemas.CrtRow(), "die")
    intrinsic = files.merged("intrinsic.csv", schemas.IntrinsicRow(), "zone")
    return {
        "zones": _by("zone", files.merged("zones.csv", schemas.ZoneRow(), "zone")),
        "outlines": _outlines(files),
        "borders": _borders(files),
        "units": units,
        "crt": [[row[str(column)] for column in schemas.COLUMNS] for row in crt],
        "events": _by("roll", files.merged("events.csv", schemas.event_row(units), "roll")),
        "intrinsic": {str(row["zone"]): row["strength"] for row in intrinsic},
        "incomplete": _incomplete(files, units),
        "perimeter": _perimeter(files),
    }


def _by(key: str, records: list[RowValues]) -> dict[str, RowValues]:
    return {str(record[key]): {name: value for name, value in record.items() if name != key} for record in records}


def _outlines(files: DataFiles) -> dict[str, list[Ring]]:
    outlines = read_outlines(files.bundled["zones.geojson"])
    if "zones.geojson" in files.overlay:
        try:
            outlines |= read_outlines(files.overlay["zones.geojson"])
        except DataError as error:
            files.add_faults("zones.geojson", error)
    return outlines


def _borders(files: DataFiles) -> list[RowValues]:
    rows = files.replaced("borders.csv", schemas.BorderRow(), "a", "b")
    roads = {(min(row["a"], row["b"]), max(row["a"], row["b"])): row["road"] for row in rows}
    # A faulty row may be the very border that joins a zone, so wait until every row reads.
    if files.has_no_faults("borders.csv") and (cut_off := _cut_off(list(roads))):
        listed = ", ".join(map(str, cut_off[:12])) + (f" and {len(cut_off) - 12} more" if len(cut_off) > 12 else "")
        message = f"No border joins these zones to the rest of the map: {listed}. This file must list every border."
        files.faults.append(Fault(message, "borders.csv"))
    return [{"a": str(a), "b": str(b), "road": road} for (a, b), road in sorted(roads.items())]


def _cut_off(borders: list[tuple[int, int]]) -> list[int]:
    """The zones outside the largest connected part of the map."""
    parts: dict[int, set[int]] = defaultdict(set)
    for a, b in borders:
        joined = parts[a] | parts[b] | {a, b}
        parts.update(dict.fromkeys(joined, joined))
    mainland = max(parts.values(), key=len, default=set())
    return [zone for zone in schemas.ZONES if zone not in mainland]


def _incomplete(files: DataFiles, units: dict[str, RowValues]) -> list[str]:
    eligible = [name for name, unit in units.items() if name.startswith(("US-", "UN-")) and unit["type"] != "hq"]
    listed = {row["unit"] for row in files.replaced("incomplete.csv", schemas.incomplete_row(eligible), "unit")}
    return [name for name in eligible if name in listed]


def _perimeter(files: DataFiles) -> list[str]:
    zones = sorted(row["zone"] for row in files.replaced("perimeter.csv", schemas.PerimeterRow(), "zone"))
    if files.has_no_faults("perimeter.csv") and 96 not in zones:
        message = "Pusan (96) is missing. This file must list every zone of the Pusan perimeter."
        files.faults.append(Fault(message, "perimeter.csv"))
    return [str(zone) for zone in zones]
