"""The set-up, the sequence of play, the Administrative Round and the score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.events import Fact
from domain.games.coree1950.state import Phase, State, Turn
from domain.games.coree1950.terms import CADRE, ELIMINATED


@dataclass(frozen=True, kw_only=True)
class SetUp(Fact[State], name="set-up"):
    turn: str
    phase: str
    seat: str | None
    at: Mapping[str, str]
    control: Mapping[str, str]
    losses: Mapping[str, int] = field(default_factory=dict)
    fatigued: Sequence[str] = ()
    groups: Mapping[str, str] = field(default_factory=dict)
    initiative: int = 3
    air: str = "S1"
    event: int | None = None
    winter: bool = False
    op: Mapping[str, int] = field(default_factory=dict)
    vp: Mapping[str, int] = field(default_factory=dict)
    north_entered: bool = False
    china: str = "quiet"
    china_turn: str | None = None
    waves: int = 0
    us_hq_entered: bool = False
    offensive_landings: int = 0
    fragments: Sequence[str] = ()

    def apply(self, state: State) -> None:
        state.turn, state.phase = Turn(self.turn, event=self.event), Phase(self.phase, self.seat)
        state.at, state.control, state.groups = dict(self.at), dict(self.control), dict(self.groups)
        state.losses, state.fatigued = dict(self.losses), list(self.fatigued)
        state.initiative, state.air, state.winter = self.initiative, self.air, self.winter
        state.op, state.vp = {"NO": 0, "SU": 0, **self.op}, {"NO": 0, "SU": 0, **self.vp}
        state.north_entered, state.us_hq_entered = self.north_entered, self.us_hq_entered
        state.china, state.china_turn, state.waves = self.china, self.china_turn, self.waves
        state.offensive_landings, state.fragments = self.offensive_landings, list(self.fragments)


@dataclass(frozen=True, kw_only=True)
class Corrected(Fact[State], name="corrected"):
    at: Mapping[str, str]
    losses: Mapping[str, int]
    fatigued: Sequence[str]
    groups: Mapping[str, str]
    control: Mapping[str, str]
    tracks: Mapping[str, int]
    air: str | None

    def apply(self, state: State) -> None:
        for piece, place in self.at.items():
            state.remove(piece, place)
            state.groups.pop(piece, None)
        state.fallen = [piece for piece in state.fallen if self.at.get(piece, ELIMINATED) == ELIMINATED]
        state.new_cadres = [one for one in state.new_cadres if one not in self.at or self.losses.get(one) == CADRE]
        state.losses.update(self.losses)
        state.fatigued += self.fatigued
        state.groups.update(self.groups)
        state.control.update(self.control)
        state.air, state.initiative = self.air or state.air, self.tracks.get("initiative", state.initiative)
        for name, track in (("op", state.op), ("vp", state.vp)):
            track.update({seat: self.tracks[f"{name} {seat}"] for seat in track if f"{name} {seat}" in self.tracks})
        state.combat = None


@dataclass(frozen=True)
class TurnBegan(Fact[State], name="turn-began"):
    turn: str

    def apply(self, state: State) -> None:
        state.turn, state.phase = Turn(self.turn), Phase("administration")
        state.op = dict.fromkeys(state.op, 0)


@dataclass(frozen=True)
class PhaseBegan(Fact[State], name="phase-began"):
    phase: str
    seat: str | None

    def apply(self, state: State) -> None:
        state.phase = Phase(self.phase, self.seat)


@dataclass(frozen=True)
class PhaseEnded(Fact[State], name="phase-ended"):
    phase: str
    seat: str

    def apply(self, state: State) -> None:
        state.phase.ended = True
        state.combat = None


@dataclass(frozen=True)
class ChinaDeliberated(Fact[State], name="china-deliberated"):
    ready: bool

    def apply(self, state: State) -> None:
        state.turn.china_rolled = True
        if self.ready:
            state.china = "ready"


@dataclass(frozen=True)
class InitiativeShifted(Fact[State], name="initiative-shifted"):
    """A change that the marker does not show until it is next set."""

    by: int
    reason: str

    def apply(self, state: State) -> None:
        state.initiative_shifts.append(self.by)


@dataclass(frozen=True)
class InitiativeSet(Fact[State], name="initiative-set"):
    initiative: int

    def apply(self, state: State) -> None:
        state.initiative, state.initiative_shifts = self.initiative, []


@dataclass(frozen=True)
class EventCame(Fact[State], name="event-came"):
    event: int

    def apply(self, state: State) -> None:
        state.turn.event = self.event


@dataclass(frozen=True)
class SeasonSet(Fact[State], name="season-set"):
    winter: bool

    def apply(self, state: State) -> None:
        state.winter, state.turn.winter_rolled = self.winter, True


@dataclass(frozen=True)
class AirContested(Fact[State], name="air-contested"):
    """The air roll is made, and waits for the MiGs' die."""

    roll: int

    def apply(self, state: State) -> None:
        state.turn.air_roll = self.roll


@dataclass(frozen=True)
class AirSet(Fact[State], name="air-set"):
    level: str

    def apply(self, state: State) -> None:
        state.air = self.level


@dataclass(frozen=True)
class SupportGranted(Fact[State], name="support-granted"):
    seat: str
    op: int

    def apply(self, state: State) -> None:
        state.op[self.seat] = self.op


@dataclass(frozen=True)
class Scored(Fact[State], name="scored"):
    seat: str
    points: int
    awards: Sequence[str]

    def apply(self, state: State) -> None:
        state.vp[self.seat] += self.points
        state.awarded += [award for award in self.awards if award not in state.awarded]


@dataclass(frozen=True)
class TurnEnded(Fact[State], name="turn-ended"):
    turn: str

    def apply(self, state: State) -> None:
        state.fallen, state.new_cadres, state.failed_landings = [], [], []


@dataclass(frozen=True)
class GameEnded(Fact[State], name="game-ended"):
    winner: str | None
    kind: str

    def apply(self, state: State) -> None:
        state.winner, state.ending, state.phase = self.winner, self.kind, Phase("over")
