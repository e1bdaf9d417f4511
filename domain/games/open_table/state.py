"""What lies on an open table."""

from dataclasses import dataclass, field

from domain.view.surfaces import Tabletop


@dataclass
class State:
    tabletop: Tabletop = field(default_factory=Tabletop)
    turn: str = ""
    phase: str = ""
    tracks: dict[str, int] = field(default_factory=dict)
    sides: dict[str, str] = field(default_factory=dict)
    """Each player's side, by name."""
    log: str = ""
    """For an import, the file that play has reached."""
    revealed: bool = False
