"""Lays the values that a position gives over a game's pinned data, where they count as an owner's.

They stay in the position's lines and are never pinned, so a record holds them and needs no other file.
"""

from collections.abc import Mapping
from typing import Any

from domain.game import Setup
from domain.games.coree1950.data import Data
from domain.games.coree1950.position.figures import Figures
from domain.games.coree1950.position.reader import readable_part
from domain.games.coree1950.terms import FULL, REDUCED, SEATS

COLUMNS = {FULL: ("strength", "quality"), REDUCED: ("reduced_strength", "reduced_quality")}


def data_in_force(setup: Setup) -> Mapping[str, Any]:
    if not setup.position:
        return setup.data
    typed, overlay = readable_part(Data(setup.data), setup.position), _Overlay(setup.data)
    for piece, figures in typed.figures.items():
        overlay.set_figures(piece, figures)
    for zone, terrain in typed.terrain.items():
        overlay.set_cell("zone", zone, "terrain", terrain)
    for seat in SEATS:
        if f"supplied {seat}" in typed.settings:
            overlay.set_supplied(seat)
    return overlay.data


class _Overlay:
    """A copy of pinned data that shares whatever it does not change."""

    def __init__(self, pinned: Mapping[str, Any]) -> None:
        self.data = {**pinned, **{table: dict(pinned[table]) for table in ("units", "zones", "intrinsic", "sources")}}

    def set_supplied(self, seat: str) -> None:
        self.data["supplied"] = [*self.data.get("supplied", ()), seat]
        self._own(f"supplied {seat}", changed=True)

    def set_cell(self, kind: str, key: str, column: str, value: int) -> None:
        table = self.data[f"{kind}s"]
        self._own(f"{kind} {key} {column}", changed=table[key][column] != value)
        table[key] = {**table[key], column: value}

    def set_figures(self, piece: str, figures: Figures) -> None:
        if piece not in self.data["units"]:
            zone, strength = piece.removeprefix("SK-Intr"), figures[FULL][0]
            self._own(f"intrinsic {zone}", changed=self.data["intrinsic"][zone] != strength)
            self.data["intrinsic"][zone] = strength
            return
        for face, pair in figures.items():
            for column, value in zip(COLUMNS[face], pair, strict=True):
                self.set_cell("unit", piece, column, value)
        row = self.data["units"][piece]
        if row["reduced_strength"] > row["strength"]:  # A loss must not add strength, so the other side gives way.
            typed, other = ("strength", "reduced_strength")[:: 1 if FULL in figures else -1]
            row[other] = row[typed]
            self.data["sources"].pop(f"unit {piece} {other}", None)

    def _own(self, name: str, changed: bool) -> None:
        if changed or self.data["sources"].get(name) != "printed":
            self.data["sources"][name] = "owner"
