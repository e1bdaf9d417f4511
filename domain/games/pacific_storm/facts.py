"""What can happen in the game. These names and fields are a stored format."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.events import Fact
from domain.games.pacific_storm.state import Award, OpDone, State
from domain.games.pacific_storm.terms import ELIMINATED


@dataclass(frozen=True)
class Mustered(Fact[State], name="mustered"):
    at: Mapping[str, str]
    nations: Mapping[str, str]
    control: Mapping[str, str]

    def apply(self, state: State) -> None:
        state.at, state.nations, state.control = dict(self.at), dict(self.nations), dict(self.control)


@dataclass(frozen=True)
class StepBegun(Fact[State], name="step-begun"):
    round: int
    step: str
    seat: str
    kind: str
    opens_turn: bool = False

    def apply(self, state: State) -> None:
        state.round, state.step_began = self.round, len(state.ops)
        state.turn, state.phase = str(self.round), f"{self.seat} {self.kind}"
        state.acting = self.seat if self.kind == "action" else ""
        if state.acting:
            state.actions[self.seat] = state.actions.get(self.seat, 0) + 1


@dataclass(frozen=True)
class OpBegun(Fact[State], name="op-begun"):
    seat: str
    number: str

    def apply(self, state: State) -> None:
        state.ops.append(OpDone(self.seat, self.number, state.round))


@dataclass(frozen=True)
class EventRolled(Fact[State], name="event-rolled"):
    roll: str

    def apply(self, state: State) -> None:
        state.events.append(self.roll)


@dataclass(frozen=True)
class Sent(Fact[State], name="units-sent"):
    origins: Mapping[str, str]
    """By unit."""
    to: str
    how: str
    """``move``, ``deploy``, ``arrive``, ``replace``, ``airlift``, ``drop`` or ``rebase``."""

    def apply(self, state: State) -> None:
        for unit in self.origins:
            state.at[unit] = self.to
            if self.how == "replace":
                state.hits.pop(unit, None)
        if self.how in ("move", "airlift", "drop"):
            state.used(*self.origins)


@dataclass(frozen=True)
class Engaged(Fact[State], name="engaged"):
    """A unit attacks another, by a roll or by the players' word."""

    firer: str
    target: str
    origin: str
    area: str

    def apply(self, state: State) -> None:
        state.used(self.firer, combat=True)


@dataclass(frozen=True)
class StepsChanged(Fact[State], name="steps-changed"):
    unit: str
    area: str
    hits: int
    repaired: bool = False

    def apply(self, state: State) -> None:
        state.hits[self.unit] = self.hits
        if not self.repaired:
            state.strike(self.unit)


@dataclass(frozen=True)
class Lost(Fact[State], name="units-lost"):
    origins: Mapping[str, str]
    fate: str
    """``eliminated`` or ``withdrawn``."""

    def apply(self, state: State) -> None:
        for unit in self.origins:
            state.at[unit] = self.fate
            state.hits.pop(unit, None)
        state.used(combat=self.fate == ELIMINATED)


@dataclass(frozen=True)
class NationChanged(Fact[State], name="nation-changed"):
    nation: str
    status: str

    def apply(self, state: State) -> None:
        state.nations[self.nation] = self.status


@dataclass(frozen=True)
class Awarded(Fact[State], name="awarded"):
    points: int
    reason: str
    rule: str

    def apply(self, state: State) -> None:
        state.awards.append(Award(self.points, self.reason, self.rule, state.turn))


@dataclass(frozen=True)
class Marked(Fact[State], name="counted"):
    mark: str
    value: int

    def apply(self, state: State) -> None:
        state.marks[self.mark] = self.value


@dataclass(frozen=True)
class ChitDrawn(Fact[State], name="chit-drawn"):
    seat: str

    def apply(self, state: State) -> None:
        state.held[self.seat] = state.held.get(self.seat, 0) + 1


@dataclass(frozen=True)
class ChitSeen(Fact[State], name="chit-seen"):
    """The sealed part of ``ChitDrawn``."""

    seat: str
    chit: str

    def apply(self, state: State) -> None:
        state.hands.setdefault(self.seat, []).append(self.chit)


@dataclass(frozen=True)
class ChitPlayed(Fact[State], name="chit-played"):
    seat: str
    chit: str

    def apply(self, state: State) -> None:
        state.held[self.seat] -= 1
        state.spent.setdefault(self.seat, []).append(self.chit)
        if self.chit in state.hands.get(self.seat, ()):
            state.hands[self.seat].remove(self.chit)


@dataclass(frozen=True)
class ChitsReturned(Fact[State], name="chits-returned"):
    """In a fork, chits that its maker has not seen go back, to be drawn afresh."""

    seat: str
    count: int

    def apply(self, state: State) -> None:
        state.held[self.seat] -= self.count
