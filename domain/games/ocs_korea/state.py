"""What the game remembers, and the facts that say so. A seat that may not see a roll simply lacks its fact."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.events import Fact
from domain.games.ocs_korea.terms import ARMIES, IN_BOX
from domain.tableside import Declaration, TableState

NEAR_TOPIC, HOERYONG_TOPIC, TRACE_TOPIC, STRENGTH_TOPIC, RESULT_TOPIC = (
    "near",
    "hoeryong",
    "trace",
    "strength",
    "result",
)


@dataclass(frozen=True, slots=True)
class Throw:
    dice: int
    modifier: int
    result: str


@dataclass(frozen=True, slots=True)
class Garrison:
    hq: str
    turn: str
    declared: int
    """How many facts had been declared when it came."""


@dataclass
class State(TableState):
    """Each turn is named by its date, as in ``1 Oct 1950``."""

    rolled: list[str] = field(default_factory=list)
    """The turns in which the table was rolled on, openly or not."""
    results: dict[str, Throw] = field(default_factory=dict)
    answered: list[str] = field(default_factory=list)
    """The turns in which the Communist has said what he protects."""
    protected: dict[str, Garrison] = field(default_factory=dict)
    contested: list[str] = field(default_factory=list)
    """The turns in which a cancelling die was thrown."""
    cancelling_dice: dict[str, int] = field(default_factory=dict)
    intervention: str = ""
    """Surprise or Massive Surprise, once it has come."""
    intervened: str = ""
    infiltrated: bool = False
    distance: int | None = None

    @property
    def blind(self) -> bool:
        return len(self.results) < len(self.rolled)

    @property
    def hqs_out(self) -> list[str]:
        return [hq for hq in ARMIES if hq in self.pieces and self.pieces[hq].at != IN_BOX]

    def count_in(self, turn: str) -> Declaration | None:
        return next((one for one in self.declared(NEAR_TOPIC) if one.turn == turn), None)

    def un_holds_hoeryong(self, as_of: int | None = None) -> bool:
        """Now, or once ``as_of`` facts had been declared."""
        said = [one for one in self.declared(HOERYONG_TOPIC) if as_of is None or one.number <= as_of]
        return bool(said) and said[-1].answer.verb == "occupy"

    @property
    def victory(self) -> str:
        return self.result.kind if self.result and self.result.winner else ""


@dataclass(frozen=True)
class TableRolled(Fact[State], name="table-rolled"):
    """All that everyone knows of a roll on the table. The other two rolls have their like below."""

    turn: str

    def apply(self, state: State) -> None:
        if self.turn not in state.rolled:
            state.rolled.append(self.turn)


@dataclass(frozen=True)
class TableRead(TableRolled, name="table-read"):
    throw: Throw

    def apply(self, state: State) -> None:
        super().apply(state)
        state.results[self.turn] = self.throw


@dataclass(frozen=True)
class Contested(Fact[State], name="contested"):
    turn: str

    def apply(self, state: State) -> None:
        if self.turn not in state.contested:
            state.contested.append(self.turn)


@dataclass(frozen=True)
class ContestRead(Contested, name="contest-read"):
    """Only the die is kept. Whether it cancels is reckoned from the count, so that it follows a correction."""

    die: int

    def apply(self, state: State) -> None:
        super().apply(state)
        state.cancelling_dice[self.turn] = self.die


@dataclass(frozen=True)
class Infiltrated(Fact[State], name="infiltrated"):
    def apply(self, state: State) -> None:
        state.infiltrated = True


@dataclass(frozen=True)
class InfiltrationRead(Infiltrated, name="infiltration-read"):
    distance: int

    def apply(self, state: State) -> None:
        super().apply(state)
        state.distance = self.distance


@dataclass(frozen=True)
class Protected(Fact[State], name="protected"):
    turn: str
    sources: Sequence[str]
    hqs: Sequence[str]

    def apply(self, state: State) -> None:
        state.answered.append(self.turn)
        for source, hq in zip(self.sources, self.hqs, strict=True):
            state.protected[source] = Garrison(hq, self.turn, len(state.declarations))


@dataclass(frozen=True)
class Intervened(Fact[State], name="intervened"):
    turn: str
    kind: str

    def apply(self, state: State) -> None:
        state.intervention, state.intervened = self.kind, self.turn
