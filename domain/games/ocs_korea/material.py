"""What a game's setup comes to, and the register of its procedures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.game import Setup
from domain.games.ocs_korea.calendar import Calendar
from domain.games.ocs_korea.options import BLOCKED_TRACE, LATE_INFILTRATION, SECRET_ROLLS, calendar_of
from domain.games.ocs_korea.state import State
from domain.games.ocs_korea.terms import HOERYONG_TOWN
from domain.games.ocs_korea.view.board import board
from domain.options import ON
from domain.rulings import Source
from domain.tableside import Play, Procedures
from domain.view.board import Board


@dataclass(frozen=True)
class Material:
    calendar: Calendar
    board: Board
    sources: Sequence[str]
    """From west to east."""
    hoeryong: str | None
    """As the list of sources spells it, if it is there."""
    provenance: Mapping[str, Source]
    secret: bool
    blocked_trace: bool
    late_infiltration: bool

    @classmethod
    def of(cls, setup: Setup) -> "Material":
        supply = dict(sorted(setup.data["supply"].items(), key=lambda source: (source[1]["lon"], source[0])))
        hoeryong = next((name for name in supply if name.casefold() == HOERYONG_TOWN.casefold()), None)
        provenance = {name: setup.data["sources"].get(f"supply {name} lon", "reconstructed") for name in supply}
        return cls(
            calendar_of(setup.options),
            board(supply),
            list(supply),
            hoeryong,
            provenance | ({hoeryong: "printed"} if hoeryong else {}),
            secret=setup.options.get(SECRET_ROLLS) == ON,
            blocked_trace=setup.options.get(BLOCKED_TRACE) == ON,
            late_infiltration=setup.options.get(LATE_INFILTRATION) == ON,
        )


OcsPlay = Play[State, Material]
procedure = Procedures()
