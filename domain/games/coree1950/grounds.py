"""Gathers what a ruling rests on while the rule is being applied."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from domain.games.coree1950.situation import Situation
from domain.rulings import Input, Modifier, Ruling, Source, total


class Grounds:
    def __init__(self, situation: Situation, *readings: str) -> None:
        self._situation = situation
        self.inputs: list[Input] = []
        self.modifiers: list[Modifier] = []
        self.readings: dict[str, str] = {}
        self.sources: dict[str, Source] = {}
        for reading in readings:
            self.reading(reading)

    @property
    def total(self) -> int:
        return total(self.modifiers)

    def given(self, name: str, value: Any, rule: str, pieces: Iterable[str] = (), areas: Iterable[str] = ()) -> None:
        self.inputs.append(Input(name, value, rule, list(pieces), list(areas)))

    def shift(self, rule: str, reason: str, by: int, pieces: Iterable[str] = (), areas: Iterable[str] = ()) -> None:
        if by:
            self.modifiers.append(Modifier(rule, reason, by, list(pieces), list(areas)))

    def reading(self, reading: str) -> str:
        """The choice in force, which the ruling will now name."""
        self.readings[reading] = self._situation.readings[reading]
        return self.readings[reading]

    def cite(self, *values: str | None) -> None:
        for value in filter(None, values):
            self.sources[value] = self._situation.data.source(value)

    def cite_figure(self, unit: str, figure: str) -> None:
        self.cite(self._situation.data.face_key(unit, self._situation.state.face(unit), figure))

    def cite_path(self, path: Sequence[str], kind: str = "border") -> None:
        """Each ``border`` or ``road`` along a path. The North Zone's borders are in the rules themselves (1.6)."""
        for pair in pairwise(path):
            if all(zone in self._situation.data.zones for zone in pair):
                self.cite(f"{kind} {'-'.join(sorted(pair, key=int))}")

    def cite_route(self, path: Sequence[str]) -> None:
        """A path that takes its length from roads: each step's road, or its border where it has none."""
        for here, there in pairwise(path):
            self.cite_path([here, there], "road" if there in self._situation.data.roads[here] else "border")

    def ruling(self, rule: str, kind: str, **values: Any) -> Ruling:
        return Ruling(rule, kind, values, self.inputs, self.modifiers, self.readings, self.sources)
