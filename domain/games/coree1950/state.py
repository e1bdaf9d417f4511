"""What is remembered of a game. What is owed next is not kept here: the rules work it out from this."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class Combat:
    """The latest combat of this phase, resolved or not."""

    kind: str
    """``first``, ``additional`` (8.7), ``free`` (after an overrun, 8.1) or ``landing`` (9.5)."""
    seat: str
    origin: str
    target: str
    attackers: list[str]
    defenders: list[str]
    lead: str
    defender_lead: str | None
    op: bool
    commandos: bool
    smith: bool | None = None
    """Whether Task Force Smith was committed; ``None`` until SU has been asked."""
    result: str | None = None
    overrun: bool = False
    hurt: list[str] = field(default_factory=list)
    held: bool = False
    withdrawn: list[str] = field(default_factory=list)
    tired: bool = False
    advanced: list[str] | None = None


@dataclass
class Phase:
    name: str = ""
    seat: str | None = None
    ended: bool = False

    points: dict[str, int] = field(default_factory=dict)
    """Reinforcement points left, for SK, US (with the UN) and NK."""
    spent: list[str] = field(default_factory=list)
    """The nation of each point spent."""
    drawing: str | None = None
    arriving: str | None = None
    arrived: list[str] = field(default_factory=list)
    wave_draws: list[str] = field(default_factory=list)

    moved: list[str] = field(default_factory=list)
    amphibious: str | None = None
    """``embark``, ``offensive`` or ``defensive``: a tactical phase allows only one of them (9.5)."""
    landing_zones: list[str] = field(default_factory=list)

    attacks: int = 0
    attacked_from: list[str] = field(default_factory=list)
    attacked: list[str] = field(default_factory=list)
    retreated: list[str] = field(default_factory=list)

    rested: list[str] = field(default_factory=list)
    """Units whose recovery has been judged."""
    reorganised: bool = False


@dataclass
class Turn:
    name: str = ""
    china_rolled: bool = False
    event: int | None = None
    winter_rolled: bool = False
    air_roll: int | None = None
    commandos_used: bool = False
    smith_used: bool = False
    chromite: bool = False
    crossed_frontier: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    offshore: dict[str, str] = field(default_factory=dict)
    """The zone that each piece of an offensive landing stands across from."""
    landed: list[str] = field(default_factory=list)
    beachheads: list[str] = field(default_factory=list)


@dataclass
class State:
    turn: Turn = field(default_factory=Turn)
    phase: Phase = field(default_factory=Phase)
    combat: Combat | None = None

    at: dict[str, str] = field(default_factory=dict)
    """Every piece in the game. One that is absent takes no part."""
    losses: dict[str, int] = field(default_factory=dict)
    fatigued: list[str] = field(default_factory=list)
    groups: dict[str, str] = field(default_factory=dict)
    """For each piece in the pool: its reinforcement group, or ``September``, ``aside``, ``airborne`` or ``deploy``."""
    control: dict[str, str] = field(default_factory=dict)
    tests: list[str] = field(default_factory=list)
    """Units that owe a quality test, in order."""
    flushed: list[str] = field(default_factory=list)
    """HQs that a passing enemy has driven from their zone."""

    initiative: int = 0
    initiative_shifts: list[int] = field(default_factory=list)
    air: str = ""
    winter: bool = False
    op: dict[str, int] = field(default_factory=dict)
    vp: dict[str, int] = field(default_factory=dict)

    fallen: list[str] = field(default_factory=list)
    """Pieces eliminated since the last Adjustment Round; likewise the next two."""
    new_cadres: list[str] = field(default_factory=list)
    failed_landings: list[str] = field(default_factory=list)
    awarded: list[str] = field(default_factory=list)

    north_entered: bool = False
    china: str = "quiet"
    """``quiet``; ``ready`` once the roll has succeeded; ``entered`` once NO has declared it."""
    china_turn: str | None = None
    waves: int = 0
    us_hq_entered: bool = False
    chromite_used: bool = False
    offensive_landings: int = 0
    hq_x_landed: bool = False
    seaborne: list[str] = field(default_factory=list)
    fragments: list[str] = field(default_factory=list)
    """Seats whose typed position began below rule 10's minimum, which then does not bind them."""

    ending: str | None = None
    winner: str | None = None

    def face(self, unit: str) -> int:
        return self.losses.get(unit, 0)

    def refresh(self, unit: str) -> None:
        if unit in self.fatigued:
            self.fatigued.remove(unit)

    def remove(self, unit: str, to: str) -> None:
        self.at[unit] = to
        self.losses.pop(unit, None)
        self.refresh(unit)
        self.tests = [other for other in self.tests if other != unit]
        self.seaborne = [other for other in self.seaborne if other != unit]

    def copy(self) -> "State":
        return _copied(self)


def _copied(part: T) -> T:
    """Every list and dict here holds plain values, so this does what ``deepcopy`` would, many times faster."""
    twin = copy(part)
    fields: dict[str, Any] = vars(twin)
    for name, value in fields.items():
        if isinstance(value, list | dict):
            fields[name] = value.copy()
        elif isinstance(value, Turn | Phase | Combat):
            fields[name] = _copied(value)
    return twin
