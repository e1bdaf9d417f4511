"""The facts that every table-side game shares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.events import Fact, facts_among
from domain.table import facts as table
from domain.tableside.forms import Answer
from domain.tableside.state import Call, Declaration, Posting, Reliance, TableState, Token
from domain.view.scene import Result


@dataclass(frozen=True)
class Ordered(Fact[TableState], name="ordered"):
    """An order that declares nothing. It, ``Declared``, ``Thrown`` or ``Corrected`` opens each step."""

    seat: str
    order: str

    def apply(self, state: TableState) -> None:
        state.in_step = True


@dataclass(frozen=True)
class Declared(Fact[TableState], name="declared"):
    declaration: Declaration
    remembered_as: str = ""

    def apply(self, state: TableState) -> None:
        state.in_step = True
        state.declarations.append(self.declaration)
        state.topics[self.declaration.topic] = (*state.topics.get(self.declaration.topic, ()), len(state.declarations))
        if self.remembered_as:
            state.known[self.remembered_as] = self.declaration.number


@dataclass(frozen=True)
class Thrown(Fact[TableState], name="thrown"):
    reliance: Reliance

    def apply(self, state: TableState) -> None:
        state.in_step = True
        state.throws = self.reliance.number
        if self.reliance.facts or self.reliance.books:
            state.reliances.append(self.reliance)


@dataclass(frozen=True)
class Corrected(Fact[TableState], name="fact-corrected"):
    number: int
    was: str
    answer: Answer | None
    """``None`` strikes the fact out."""

    def apply(self, state: TableState) -> None:
        state.in_step = True
        old = state.declarations[self.number - 1]
        answer, was = self.answer or old.answer, [*old.was, self.was]
        state.declarations[self.number - 1] = replace(old, answer=answer, was=was, void=self.answer is None)


@dataclass(frozen=True)
class Reconsidered(Fact[TableState], name="reconsidered"):
    """A reading was adopted. This opens the step that brings the ledgers into line with it."""

    reading: str

    def apply(self, state: TableState) -> None:
        state.in_step = True


@dataclass(frozen=True)
class ThrowsStand(Fact[TableState], name="throws-stand"):
    """Throws that still count, though what they relied on has changed: ``fact``, or else a reading."""

    fact: int | None
    throws: Sequence[Reliance]

    def apply(self, state: TableState) -> None:
        state.standing.update({throw.number: self.fact for throw in self.throws})


@dataclass(frozen=True)
class Due(Fact[TableState], name="due"):
    """The end of a step: ``done`` calls leave the front of the agenda, and ``calls`` take their place."""

    done: int = 0
    calls: Sequence[Call] = ()

    def apply(self, state: TableState) -> None:
        state.agenda[: self.done] = self.calls
        state.in_step = False


@dataclass(frozen=True)
class Ruled(Fact[TableState], name="ruled"):
    """A finding that changes nothing by itself. Its ruling holds it."""


@dataclass(frozen=True)
class TurnBegan(Fact[TableState], name="turn-began"):
    turn: str
    date: str = ""
    period: str = ""

    def apply(self, state: TableState) -> None:
        state.turn, state.phase = self.turn, ""


@dataclass(frozen=True)
class PhaseBegan(Fact[TableState], name="phase-began"):
    phase: str

    def apply(self, state: TableState) -> None:
        state.phase = self.phase


@dataclass(frozen=True)
class Placed(Fact[TableState], name="placed"):
    pieces: dict[str, Token]

    def apply(self, state: TableState) -> None:
        state.pieces.update(self.pieces)


@dataclass(frozen=True)
class Moved(Fact[TableState], name="moved"):
    pieces: Sequence[str]
    path: Sequence[str]
    """From where they stood to where they stop."""

    def apply(self, state: TableState) -> None:
        for piece in self.pieces:
            state.pieces[piece] = replace(state.pieces[piece], at=self.path[-1])


@dataclass(frozen=True)
class Removed(Fact[TableState], name="removed"):
    piece: str
    origin: str

    def apply(self, state: TableState) -> None:
        state.removed[self.piece.casefold()] = state.pieces.pop(self.piece).side


@dataclass(frozen=True)
class MapLaid(Fact[TableState], name="map-laid"):
    """The owner's map is laid out, with the counters where they begin."""

    omits_defaults = True
    step: table.Laid

    def apply(self, state: TableState) -> None:
        self.step.apply(state.table)


@dataclass(frozen=True)
class Handled(Fact[TableState], name="handled"):
    """Counters are handled on the owner's map, as at an open table."""

    omits_defaults = True
    step: table.Ordered

    def apply(self, state: TableState) -> None:
        self.step.apply(state.table)


@dataclass(frozen=True)
class Marked(Fact[TableState], name="marked"):
    pieces: Sequence[str]
    mark: str
    on: bool = True

    def apply(self, state: TableState) -> None:
        for piece in self.pieces:
            marks = [mark for mark in state.pieces[piece].marks if mark != self.mark] + [self.mark] * self.on
            state.pieces[piece] = replace(state.pieces[piece], marks=marks)


@dataclass(frozen=True)
class ControlChanged(Fact[TableState], name="control-changed"):
    area: str
    side: str | None

    def apply(self, state: TableState) -> None:
        if self.side is None:
            state.control.pop(self.area, None)
        else:
            state.control[self.area] = self.side


@dataclass(frozen=True)
class TrackSet(Fact[TableState], name="track-set"):
    track: str
    value: int

    def apply(self, state: TableState) -> None:
        state.tracks[self.track] = self.value


@dataclass(frozen=True)
class Flagged(Fact[TableState], name="flagged"):
    flags: dict[str, str]
    """An empty value clears its flag."""

    def apply(self, state: TableState) -> None:
        state.flags = {name: value for name, value in (state.flags | self.flags).items() if value}


@dataclass(frozen=True)
class Posted(Fact[TableState], name="posted"):
    """A line is entered in a ledger, or rewritten in place."""

    posting: Posting
    was: int | None = None
    """The amount of the line that it rewrites."""

    def apply(self, state: TableState) -> None:
        state.ledger[self.posting.key] = self.posting


@dataclass(frozen=True)
class Struck(Fact[TableState], name="struck"):
    posting: Posting

    def apply(self, state: TableState) -> None:
        del state.ledger[self.posting.key]


@dataclass(frozen=True)
class Ended(Fact[TableState], name="ended"):
    winner: str | None
    kind: str

    def apply(self, state: TableState) -> None:
        state.result = Result(self.winner, self.kind)


FACTS = facts_among(dict(globals()).values())
