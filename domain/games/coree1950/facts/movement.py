"""Pieces changing place by land, air and sea, and ground changing hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.events import Fact
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import AFLOAT, HQ_X, NORTH_ZONE


@dataclass(frozen=True)
class Relocation(Fact[State]):
    unit: str
    origin: str
    path: Sequence[str]

    def apply(self, state: State) -> None:
        state.at[self.unit] = self.path[-1]


@dataclass(frozen=True)
class Moved(Relocation, name="moved"):
    def apply(self, state: State) -> None:
        super().apply(state)
        state.phase.moved.append(self.unit)
        if NORTH_ZONE in (self.origin, self.path[-1]):
            state.turn.crossed_frontier.append(self.unit)


@dataclass(frozen=True)
class Retreated(Relocation, name="retreated"):
    def apply(self, state: State) -> None:
        super().apply(state)
        state.phase.retreated.append(self.unit)
        if state.combat:
            state.combat.withdrawn.append(self.unit)


@dataclass(frozen=True)
class Displaced(Relocation, name="displaced"):
    def apply(self, state: State) -> None:
        super().apply(state)
        if self.unit in state.flushed:
            state.flushed.remove(self.unit)


@dataclass(frozen=True)
class Flushed(Fact[State], name="flushed"):
    unit: str
    by: str

    def apply(self, state: State) -> None:
        state.flushed.append(self.unit)


@dataclass(frozen=True)
class Sheltered(Fact[State], name="sheltered"):
    """The unit shed its fatigue in the North Zone."""

    unit: str

    def apply(self, state: State) -> None:
        state.refresh(self.unit)


@dataclass(frozen=True)
class Captured(Fact[State], name="captured"):
    seat: str
    zones: Sequence[str]
    unit: str

    def apply(self, state: State) -> None:
        state.control.update(dict.fromkeys(self.zones, self.seat))


@dataclass(frozen=True)
class NorthEntered(Fact[State], name="north-entered"):
    unit: str
    zone: str

    def apply(self, state: State) -> None:
        state.north_entered = True


@dataclass(frozen=True)
class Dropped(Fact[State], name="dropped"):
    unit: str
    zone: str

    def apply(self, state: State) -> None:
        state.at[self.unit] = self.zone
        del state.groups[self.unit]
        state.turn.dropped.append(self.unit)
        state.phase.moved.append(self.unit)


@dataclass(frozen=True)
class Embarked(Fact[State], name="embarked"):
    origins: Mapping[str, str]
    completed: Sequence[str]
    """Units that Operation Chromite brings to full strength."""

    def apply(self, state: State) -> None:
        state.phase.amphibious = "embark"
        for unit in self.origins:
            state.at[unit] = AFLOAT
            state.groups.pop(unit, None)
            state.refresh(unit)
        for unit in self.completed:
            del state.losses[unit]


@dataclass(frozen=True)
class StoodOffshore(Fact[State], name="stood-offshore"):
    units: Sequence[str]
    zone: str
    operation: int

    def apply(self, state: State) -> None:
        state.phase.amphibious, state.offensive_landings = "offensive", self.operation
        state.phase.landing_zones.append(self.zone)
        state.turn.offshore.update(dict.fromkeys(self.units, self.zone))


@dataclass(frozen=True)
class Landed(Fact[State], name="landed"):
    units: Sequence[str]
    zone: str
    offensive: bool
    fatigued: Sequence[str]

    def apply(self, state: State) -> None:
        for unit in self.units:
            state.at[unit] = self.zone
            state.turn.offshore.pop(unit, None)
        state.fatigued += self.fatigued
        state.turn.landed += self.units
        state.us_hq_entered |= HQ_X in self.units
        state.seaborne += [unit for unit in self.units if unit not in state.seaborne]
        if self.offensive:
            state.turn.beachheads.append(self.zone)
            state.phase.attacked += self.units
            state.hq_x_landed |= HQ_X in self.units
            state.combat = None
        else:
            state.phase.amphibious = "defensive"
            state.phase.landing_zones.append(self.zone)
            state.phase.moved += self.units


@dataclass(frozen=True)
class LandingFailed(Fact[State], name="landing-failed"):
    units: Sequence[str]
    zone: str
    scores: bool

    def apply(self, state: State) -> None:
        for unit in self.units:
            del state.turn.offshore[unit]
        if self.scores:
            state.failed_landings.append(self.zone)
