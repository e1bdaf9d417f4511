"""What has happened so far. It is made from facts alone."""

from dataclasses import dataclass, field, replace

from domain.tableside import TableState

OPS_CLOSED = "ops closed"
"""The mark that counts the Ops that are over, once something that is no Op has followed them."""


@dataclass(frozen=True)
class OpDone:
    seat: str
    number: str
    round: int
    units: tuple[str, ...] = ()
    """Those that moved or fired in it, on either side."""
    combat: bool = False
    struck: tuple[str, ...] = ()
    """Those that lost a step in it, on either side."""


@dataclass(frozen=True)
class Award:
    """Points that no later change on the map takes away."""

    points: int
    reason: str
    rule: str
    when: str = ""


@dataclass
class State(TableState):
    at: dict[str, str] = field(default_factory=dict)
    """By unit: an area, or ``eliminated``, ``withdrawn`` or ``waiting``."""
    hits: dict[str, int] = field(default_factory=dict)
    nations: dict[str, str] = field(default_factory=dict)

    round: int = 0
    """The number of the turn, or 0 during the set-up."""
    acting: str = ""
    """The seat whose action step it is, if it is one."""
    actions: dict[str, int] = field(default_factory=dict)
    """By seat, how many action steps it has begun."""
    ops: list[OpDone] = field(default_factory=list)
    step_began: int = 0
    """How many Ops had been done when this step began."""
    events: list[str] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)
    """Whatever else a rule must count or remember."""

    awards: list[Award] = field(default_factory=list)
    held: dict[str, int] = field(default_factory=dict)
    """How many Hyperwar chits each seat has."""
    hands: dict[str, list[str]] = field(default_factory=dict)
    """Which they are, as far as this view of the game may know."""
    spent: dict[str, list[str]] = field(default_factory=dict)

    @property
    def step_ops(self) -> list[OpDone]:
        return self.ops[self.step_began :]

    @property
    def op(self) -> OpDone | None:
        """The Op under way, or the last one of this step until it is closed."""
        return self.ops[-1] if len(self.ops) > max(self.step_began, self.marks.get(OPS_CLOSED, 0)) else None

    def used(self, *units: str, combat: bool = False) -> None:
        if op := self.op:
            self.ops[-1] = replace(op, units=tuple(dict.fromkeys([*op.units, *units])), combat=op.combat or combat)

    def strike(self, unit: str) -> None:
        if op := self.op:
            self.ops[-1] = replace(op, struck=(*op.struck, unit), combat=True)

    @property
    def victory(self) -> str:
        return f"{self.result.kind} victory" if self.result and self.result.winner else ""
