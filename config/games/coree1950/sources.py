"""A name for each value of Corée 1950's data, and where the bundled values come from."""

import tomllib
from collections.abc import Mapping
from typing import Any

from config.readers.merge import DataFiles


def named_values(data: Mapping[str, Any]) -> dict[str, Any]:
    """Every value under the name that `sources` and rulings use. An absent border, road or unit has no entry."""
    values: dict[str, Any] = {}
    for kind, table in (("zone", data["zones"]), ("unit", data["units"])):
        values |= {f"{kind} {key} {column}": value for key, row in table.items() for column, value in row.items()}
    values |= {f"outline {zone}": rings for zone, rings in data["outlines"].items()}
    values |= {f"border {border['a']}-{border['b']}": True for border in data["borders"]}
    values |= {f"road {border['a']}-{border['b']}": True for border in data["borders"] if border["road"]}
    for die, row in enumerate(data["crt"], 1):
        values |= {f"crt die {die} column {column}": result for column, result in enumerate(row)}
    for roll, event in data["events"].items():
        values[f"event {roll}"] = {column: value for column, value in event.items() if column != "name"}
        values[f"event {roll} name"] = event["name"]  # apart, so that a renamed event stays printed
    values |= {f"intrinsic {zone}": strength for zone, strength in data["intrinsic"].items()}
    values |= {f"incomplete {unit}": True for unit in data["incomplete"]}
    values |= {f"supplied {seat}": True for seat in data.get("supplied", ())}  # Only a typed position gives these.
    return values | {"perimeter": data["perimeter"]}


def bundled_sources(files: DataFiles) -> dict[str, str]:
    """The printed and derived values. All others are reconstructed."""
    listed = tomllib.loads(files.bundled["sources.toml"].decode())
    sources = {name: source for source, names in listed.items() for name in names}
    for row in files.bundled_cells("units.csv"):
        sources |= {f"unit {row['unit']} {column}": "printed" for column in row["printed"].split()}
    sources |= {f"border {row['a']}-{row['b']}": row["source"] for row in files.bundled_cells("borders.csv")}
    sources |= {f"event {row['roll']}": row["source"] for row in files.bundled_cells("events.csv")}
    sources |= {f"incomplete {row['unit']}": row["source"] for row in files.bundled_cells("incomplete.csv")}
    return {name: source for name, source in sources.items() if source != "reconstructed"}
