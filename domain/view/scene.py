"""A game at one position, in terms that are the same for every game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from domain.view.board import Counter
from domain.view.surfaces import Tabletop


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece at one position: where it is, and what it shows."""

    at: str
    """An area's id. A piece anywhere else is not drawn."""
    marks: Sequence[str] = ()
    face: str = ""
    """The figures on the side that is up, such as ``11-4``."""
    counter: Counter | None = None
    """For a piece that the board does not list, because a player named it."""
    strength: int = 0
    """Its rank in a stack: the strongest lies on top."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. ``state --json`` gives it field for field."""

    winner: str | None
    kind: str


@dataclass(frozen=True, slots=True)
class SeatTrack:
    """Whose a track is, and its title without the seat."""

    title: str
    seat: str

    @property
    def name(self) -> str:
        """Its key in ``Summary.tracks``, such as ``vp NO``."""
        return f"{self.title} {self.seat}"


@dataclass(frozen=True, slots=True)
class Summary:
    """The state in common terms. It is read from the facts alone, so no change of rules or data alters it."""

    turn: str
    phase: str
    pieces: Mapping[str, Piece]
    control: Mapping[str, str]
    tracks: Mapping[str, int]
    result: Result | None
    terrain: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The name and colour of each area's terrain, where that is learnt in play."""
    turn_label: str = ""
    """The turn as it is named in the middle of a sentence, such as ``turn J1`` or ``Day 1``."""
    phase_seat: str | None = None
    """The seat whose phase it is, if it is one seat's."""
    phase_label: str = ""
    """The phase without its seat: ``combat`` for ``NO combat``."""
    seat_tracks: Mapping[str, SeatTrack] = field(default_factory=dict)
    """For each of ``tracks`` that belongs to a seat, which seat."""
    victory: str = ""
    """The game's name for the win in ``result``, such as ``strategic victory``, if it has one."""
    tabletop: Tabletop | None = None
    """The surfaces and the pieces on them, which are not in ``pieces``. It is the state's own, and moves on with it."""
    sides: Mapping[str, str] = field(default_factory=dict)
    """Where players are known by name and not by seat, each one's side."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "turn_label", self.turn_label or self.turn)
        object.__setattr__(self, "phase_label", self.phase_label or self.phase)

    def with_seat_tracks(self, values: Mapping[SeatTrack, int]) -> "Summary":
        """This summary with more tracks, each of them a seat's."""
        return replace(
            self,
            tracks={**self.tracks, **{track.name: value for track, value in values.items()}},
            seat_tracks={**self.seat_tracks, **{track.name: track for track in values}},
        )


@dataclass(frozen=True, slots=True)
class SupplyLine:
    """A piece's line of communication, from its own area back. For a piece that has none, the one it would have had."""

    path: Sequence[str]
    via: str = ""
    """The piece or other source that it runs through."""
    holds: bool = True
    cut_at: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[str]
    anchor: str = ""
    """The ``Caption.anchor`` of the event that it comes from, so that a reader can go there."""
    share: float | None = None
    """From 0 to 1, for a row that is worth a bar, such as a probability."""
    strong: bool = False
    """A total, or the line that applies now."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table beside the map: a ledger, a track, a list of odds."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
    role: Literal["", "roster", "overtaken"] = ""
    """A ``roster`` lists a side's forces by area, so a page that shows it need not list them again.
    ``overtaken`` lists the throws that relied on a fact since corrected."""


@dataclass(frozen=True, slots=True)
class Scene:
    """The summary, and what the rules add for a reader: faces, marks such as isolation, and panels."""

    summary: Summary
    panels: Mapping[str, str] = field(default_factory=dict)
    """Current conditions in words, by title, such as ``{"Air": "S2"}``."""
    series: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """Figures worth charting over time, by title and then by seat."""
    supply: Mapping[str, SupplyLine] = field(default_factory=dict)
    """By piece, for those that need a line."""
    sheets: Sequence[Sheet] = ()
    score: str = ""
    """The title of the series that is the score, if one is."""
