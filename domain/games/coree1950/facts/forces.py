"""Units arriving, tiring, weakening and leaving."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.events import Fact
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import CADRE, ELIMINATED, POOL, REDUCED


@dataclass(frozen=True)
class GroupsFilled(Fact[State], name="groups-filled"):
    groups: Mapping[str, str]

    def apply(self, state: State) -> None:
        state.groups.update(self.groups)


@dataclass(frozen=True)
class PointsGranted(Fact[State], name="points-granted"):
    nation: str
    points: int

    def apply(self, state: State) -> None:
        state.phase.points[self.nation] = self.points


@dataclass(frozen=True)
class PointSpent(Fact[State], name="point-spent"):
    nation: str
    group: str | None = None
    """The group to draw from, if the point went on a draw."""

    def apply(self, state: State) -> None:
        state.phase.points[self.nation] -= 1
        state.phase.spent.append(self.nation)
        state.phase.drawing = self.group


@dataclass(frozen=True)
class CalledUp(Fact[State], name="called-up"):
    """The unit is out of the bowl, and waits to be placed."""

    unit: str

    def apply(self, state: State) -> None:
        state.phase.drawing, state.phase.arriving = None, self.unit


@dataclass(frozen=True)
class Arrived(Fact[State], name="arrived"):
    unit: str
    zone: str
    """``pool`` for the airborne regiment, which stands by until it is dropped."""
    reduced: bool = False
    fatigued: bool = False

    def apply(self, state: State) -> None:
        state.remove(self.unit, self.zone)
        state.groups.pop(self.unit, None)
        if self.zone == POOL:
            state.groups[self.unit] = "airborne"
        if self.reduced:
            state.losses[self.unit] = REDUCED
        if self.fatigued:
            state.fatigued.append(self.unit)
        state.us_hq_entered |= self.unit.startswith("US-HQ")
        state.phase.arriving = None
        state.phase.arrived.append(self.unit)


@dataclass(frozen=True)
class Renamed(Fact[State], name="renamed"):
    unit: str
    new_name: str

    def apply(self, state: State) -> None:
        state.at[self.new_name] = state.at.pop(self.unit)


@dataclass(frozen=True)
class Refitted(Fact[State], name="refitted"):
    unit: str

    def apply(self, state: State) -> None:
        del state.losses[self.unit]


@dataclass(frozen=True)
class ChromiteChosen(Fact[State], name="chromite-chosen"):
    def apply(self, state: State) -> None:
        state.turn.chromite = state.chromite_used = True
        state.phase.points = dict.fromkeys(state.phase.points, 0)


@dataclass(frozen=True)
class ChinaEntered(Fact[State], name="china-entered"):
    turn: str

    def apply(self, state: State) -> None:
        state.china, state.china_turn = "entered", self.turn


@dataclass(frozen=True)
class WaveBegan(Fact[State], name="wave-began"):
    wave: int
    draws: Sequence[str]
    """The kind of unit for each draw to come."""

    def apply(self, state: State) -> None:
        state.waves, state.phase.wave_draws = self.wave, list(self.draws)


@dataclass(frozen=True)
class WaveDrew(Fact[State], name="wave-drew"):
    unit: str

    def apply(self, state: State) -> None:
        state.phase.wave_draws.pop(0)


@dataclass(frozen=True)
class Reorganised(Fact[State], name="reorganised"):
    unit: str
    disbanded: str
    fatigued: bool

    def apply(self, state: State) -> None:
        state.remove(self.disbanded, ELIMINATED)
        del state.losses[self.unit]
        if self.fatigued and self.unit not in state.fatigued:
            state.fatigued.append(self.unit)


@dataclass(frozen=True)
class ReorganisationDeclined(Fact[State], name="reorganisation-declined"):
    seat: str

    def apply(self, state: State) -> None:
        state.phase.reorganised = True


@dataclass(frozen=True)
class Tired(Fact[State], name="tired"):
    fatigued: Sequence[str]
    to_test: Sequence[str]
    """Units that were already fatigued, and so owe a quality test."""

    def apply(self, state: State) -> None:
        state.fatigued += self.fatigued
        state.tests += self.to_test
        if state.combat:
            state.combat.tired = True


@dataclass(frozen=True)
class Tested(Fact[State], name="tested"):
    unit: str
    passed: bool

    def apply(self, state: State) -> None:
        state.tests.remove(self.unit)


@dataclass(frozen=True)
class Rested(Fact[State], name="rested"):
    unit: str
    recovered: bool

    def apply(self, state: State) -> None:
        state.phase.rested.append(self.unit)
        if self.recovered:
            state.refresh(self.unit)


@dataclass(frozen=True)
class Reduced(Fact[State], name="reduced"):
    unit: str
    zone: str
    losses: int

    def apply(self, state: State) -> None:
        state.losses[self.unit] = self.losses
        if self.losses == CADRE:
            state.new_cadres.append(self.unit)
        if state.combat:
            state.combat.hurt.append(self.unit)


@dataclass(frozen=True)
class Eliminated(Fact[State], name="eliminated"):
    unit: str
    zone: str
    cause: str

    def apply(self, state: State) -> None:
        state.remove(self.unit, ELIMINATED)
        state.fallen.append(self.unit)
