"""What the routes that add a game answer, and those that preview a table's parts."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from domain.view.places import Grid
from service.api.answers.playing import Queued
from service.api.support.operations import Answer
from workers.importers.vassal.chain import Plan
from workers.kits.design import CounterDesign


def located(content: type, status: int = 201) -> Answer:
    return Answer(status, content, ("Location",))


class Added(TypedDict):
    id: str
    position: int


class Invitations(TypedDict):
    """A token for each holder, and under ``links`` its page. A bot's seat has neither."""

    seats: dict[str, str]
    spectator: str
    umpire: NotRequired[str]
    links: dict[str, str]


class CreatedGame(Added, Invitations):
    pass


class QueuedGame(Queued, Invitations):
    id: str


class Descendant(CreatedGame):
    parent: dict[str, Any]


class PlayedOn(CreatedGame):
    lacks: list[str]


class Outlook(TypedDict):
    position: int
    name: str
    sides: list[str]
    lacks: list[str]


class Copied(Added):
    link: str
    token: str


class Stopped(TypedDict):
    """The illegal order before which a record's import ended."""

    line: int | None
    rule: str
    message: str
    hint: str


class Stored(Added):
    link: str
    remarks: list[str]
    stopped: Stopped | None
    plan: Plan | None


class Imported(Stored):
    annotator: str
    links: dict[str, str]


class UploadStatus(TypedDict):
    id: str
    status: Literal["queued", "working", "planned", "done", "failed"]
    percent: int
    detail: str | None
    plan: Plan | None
    game: Stored | None


class BegunUpload(UploadStatus):
    annotator: NotRequired[str]


class Renamed(TypedDict):
    id: str
    title: str


class Deleted(TypedDict):
    deleted: str


class Symbols(TypedDict):
    symbols: list[str]
    sizes: list[str]
    colours: list[str]
    columns: list[str]


class UprightMap(TypedDict):
    """``preview`` is a ``data:`` URL."""

    width: int
    height: int
    preview: str


class Doubt(TypedDict):
    choice: str
    text: str


class FittedGrid(TypedDict):
    """Each cell is its centre's x and y, and its name."""

    grid: Grid
    outline: list[tuple[float, float]]
    cells: list[tuple[float, float, str]]
    doubts: list[Doubt]


class LaidArea(TypedDict):
    name: str
    x: float
    y: float
    outline: list[tuple[float, float]]


class LaidAreas(TypedDict):
    areas: list[LaidArea]


@dataclass(frozen=True, kw_only=True)
class DrawnCounter(CounterDesign):
    """Its faces are ``data:`` URLs."""

    faces: list[str]


class DrawnCounters(TypedDict):
    counters: list[DrawnCounter]
