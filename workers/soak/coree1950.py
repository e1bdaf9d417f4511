"""Corée 1950's rule 7.6, counted from the pieces on the map and with none of the rules code."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.view.scene import Summary
from replay.log.entry import Entry
from replay.projection.fold import walk
from workers.soak.witness import Breach

MOST_UNITS = 4
MOST_LARGE_UNITS = 2
PUSAN = "96"


def check_stacking(log: Sequence[Entry]) -> None:
    count = StackCount(log[0].data["data"])
    for first, before, after in _steps(log):
        if fault := count.fault(first.order or "", before, after):
            raise Breach(first.position, f"'{first.order or 'the set-up'}' {fault} (7.6)")


def _steps(log: Sequence[Entry]) -> Iterator[tuple[Entry, Summary, Summary]]:
    first, before = log[0], Summary("", "", {}, {}, {}, None)
    for (_, _, match), following in zip(walk(log), [*log[1:], None], strict=True):
        if following is None or following.order is not None:
            after = match.summary()
            yield first, before, after
            first, before = following or first, after


@dataclass
class StackCount:
    data: Mapping[str, Any]
    beaches: set[str] = field(default_factory=set)
    """The zones that a landing has overstacked, for as long as they stay so (9.5)."""

    def fault(self, order: str, before: Summary, after: Summary) -> str | None:
        crowded = {zone: units for zone, units in self._stacks(after).items() if self._too_many(units, after)}
        self.beaches &= crowded.keys()
        for zone, units in crowded.items():
            for unit in units:
                origin = before.pieces[unit].at if unit in before.pieces else None
                if origin == "afloat" and before.phase.endswith("combat"):
                    self.beaches.add(zone)
                elif origin != zone and not _may_overstack(order, zone, before, after):
                    return f"overstacks {zone} with {', '.join(units)}"
            if before.phase.endswith("combat") and after.phase != before.phase and zone not in self.beaches:
                return f"ends the combat phase with {', '.join(units)} in {zone}"
        return self._crossing_fault(order, before) if order.startswith("move ") else None

    def _crossing_fault(self, order: str, before: Summary) -> str | None:
        _, unit, *crossed, _ = order.split()
        stacks = self._stacks(before)
        for zone in crossed if self._counts(unit) else []:
            open_road = before.phase.endswith("operational") and self._terrain(zone) == 1
            if not open_road and self._too_many(list({unit, *stacks.get(zone, [])}), before):
                return f"crosses {zone}, which is full"
        return None

    def _terrain(self, zone: str) -> int:
        return int(self.data["zones"][zone]["terrain"]) if zone in self.data["zones"] else 0

    def _stacks(self, summary: Summary) -> dict[str, list[str]]:
        stacks: dict[str, list[str]] = {}
        for unit, piece in summary.pieces.items():
            if piece.at in self.data["zones"] and self._counts(unit):
                stacks.setdefault(piece.at, []).append(unit)
        return stacks

    def _counts(self, unit: str) -> bool:
        """Intrinsic defenders are markers, so they are not among the units."""
        return unit in self.data["units"] and self.data["units"][unit]["type"] not in ("hq", "paras")

    def _too_many(self, units: Sequence[str], summary: Summary) -> bool:
        return len(units) > MOST_UNITS or sum(self._is_large(unit, summary) for unit in units) > MOST_LARGE_UNITS

    def _is_large(self, unit: str, summary: Summary) -> bool:
        if unit == "NK-105" and "reduced" in summary.pieces[unit].marks:
            return False  # It has become a brigade (6.1.2).
        return self.data["units"][unit]["size"] in ("division", "corps")


def _may_overstack(order: str, zone: str, before: Summary, after: Summary) -> bool:
    reinforcing_pusan = zone == PUSAN and "SU reinforcement" in (before.phase, after.phase)  # 6.1.1
    return reinforcing_pusan or order.startswith("retreat ")  # 8.3
