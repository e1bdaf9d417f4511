"""A state seen with its game's data and readings: what every rule asks its questions of."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from domain.errors import Refusal
from domain.events import Event, Fact
from domain.games.coree1950.data import Data, Unit
from domain.games.coree1950.state import Combat, State
from domain.games.coree1950.terms import FRONTIER, NK_105, NO, NORTH_ZONE, REDUCED
from domain.rulings import Ruling

T = TypeVar("T")

Objections = Iterator[Refusal]
"""Each rule that an order breaks. The list of legal orders and ``decide`` read the same objections."""


def allowed(objections: Objections) -> bool:
    return next(objections, None) is None


class Situation:
    """``record`` changes the state, so whoever means to judge gives this a copy."""

    def __init__(
        self,
        data: Data,
        readings: Mapping[str, str],
        scenario: str | None,
        state: State,
        waive: frozenset[str] = frozenset(),
    ) -> None:
        self.data = data
        self.readings = readings
        self.scenario = scenario
        self.state = state
        self.events: list[Event] = []
        self._waive = waive
        self._known: dict[object, Any] = {}

    def record(self, fact: Fact[State], ruling: Ruling | None = None) -> None:
        fact.apply(self.state)
        self.events.append(Event(fact, ruling))
        self._known.clear()

    def enforce(self, objections: Objections) -> None:
        for objection in objections:
            if objection.rule not in self._waive:
                raise objection

    def worked_out(self, work: Callable[["Situation", str], T], seat: str) -> T:
        """``work(self, seat)``, remembered until the next fact."""
        answer: T | None = self._known.get((work, seat))
        if answer is None:
            answer = self._known[work, seat] = work(self, seat)
        return answer

    @property
    def seat(self) -> str:
        """The seat whose phase it is."""
        assert self.state.phase.seat
        return self.state.phase.seat

    @property
    def combat(self) -> Combat:
        assert self.state.combat
        return self.state.combat

    def unit(self, unit: str) -> Unit:
        return self.data.units[unit]

    def strength(self, unit: str) -> int:
        return self.unit(unit).faces[self.state.face(unit)][0]

    def quality(self, unit: str) -> int:
        return self.unit(unit).faces[self.state.face(unit)][1]

    def is_division(self, unit: str) -> bool:
        """A division or a corps. Reduced, NK-105 is a brigade (6.1.2)."""
        if unit == NK_105 and self.state.face(unit) == REDUCED:
            return False
        return self.data.units[unit].size in ("division", "corps")

    def is_fatigued(self, unit: str) -> bool:
        return unit in self.state.fatigued

    def stacks(self, seat: str) -> Mapping[str, Sequence[str]]:
        """A seat's combat units, by zone. The North Zone is among the zones."""
        return self.worked_out(_stacks, seat)

    def units_in(self, zone: str, seat: str) -> Sequence[str]:
        return self.stacks(seat).get(zone, ())

    def hqs(self, seat: str) -> Mapping[str, str]:
        """Where each of a seat's HQs in the field is."""
        return self.worked_out(_hqs, seat)

    def hqs_in(self, zone: str, seat: str) -> list[str]:
        return [hq for hq, at in self.hqs(seat).items() if at == zone]

    def pieces_at(self, place: str, seat: str) -> list[str]:
        """A seat's units and HQs in a zone or a box."""
        at = self.state.at
        return [name for name, unit in self.data.units.items() if at.get(name) == place and unit.seat == seat]

    def group(self, group: str) -> list[str]:
        return sorted(unit for unit, its in self.state.groups.items() if its == group)

    def neighbours(self, zone: str, seat: str) -> Sequence[str]:
        """The zones next to this one, with the North Zone for NO alone (1.6)."""
        if seat == NO and zone in FRONTIER:
            return (*self.data.neighbours[zone], NORTH_ZONE)
        return self.data.neighbours[zone]

    def controls(self, seat: str, zone: str) -> bool:
        return self.state.control.get(zone) == seat

    def place(self, place: str) -> str:
        return self.data.place(place)

    def places(self, places: Iterable[str]) -> str:
        return ", ".join(map(self.place, places))

    def locate(self, unit: str, rule: str) -> str:
        """The zone of one of the phasing seat's pieces. Raises ``Refusal`` for any other piece."""
        if self.unit(unit).seat != self.seat:
            raise Refusal(rule, f"{unit} is not one of {self.seat}'s pieces.")
        at = self.state.at.get(unit)
        if at not in self.data.neighbours:
            where = f"it is in {self.place(at)}" if at else "it takes no part in this game"
            raise Refusal(rule, f"{unit} is not on the map: {where}.")
        assert at
        return at


def _stacks(situation: Situation, seat: str) -> dict[str, list[str]]:
    at, zones = situation.state.at, situation.data.neighbours
    stacks: dict[str, list[str]] = {}
    for unit in situation.data.rosters[seat, False]:
        if unit in at and (zone := at[unit]) in zones:
            stacks.setdefault(zone, []).append(unit)
    return stacks


def _hqs(situation: Situation, seat: str) -> dict[str, str]:
    at, zones = situation.state.at, situation.data.neighbours
    return {hq: at[hq] for hq in situation.data.rosters[seat, True] if at.get(hq) in zones}
