"""What the routes answer that say how a game can be set up, or how one was."""

from dataclasses import dataclass, field
from typing import Literal, TypedDict

from config.games import Difference
from domain.game import Reading
from domain.options import Option
from domain.view.board import Side
from domain.view.position_form import PositionForm
from domain.view.scene import Sheet


@dataclass(frozen=True, kw_only=True)
class OfferedReading(Reading):
    default: str = field()
    cited: str


@dataclass(frozen=True, kw_only=True)
class ChosenReading(OfferedReading):
    chosen: str


@dataclass(frozen=True, kw_only=True)
class _CitedOption(Option):
    default: str = field()
    cited: str


@dataclass(frozen=True, kw_only=True)
class OfferedOption(_CitedOption):
    values: list[str]


@dataclass(frozen=True, kw_only=True)
class ChosenOption(_CitedOption):
    chosen: str


class Titled(TypedDict):
    id: str
    title: str


class Named(TypedDict):
    id: str
    name: str


class OwnMap(TypedDict):
    """The areas that can be matched with points on a scan."""

    areas: list[Named]


class PlayableGame(Titled):
    credit: str
    sides: list[Side]
    scenarios: list[Titled]
    readings: list[OfferedReading]
    options: list[OfferedOption]
    seats: list[str]
    bots: list[str]
    bots_invent: bool
    own_map: OwnMap
    data_files: list[str]
    position_form: PositionForm | None


class Catalogue(TypedDict):
    needs_key: bool
    games: list[PlayableGame]


class TermsInForce(TypedDict):
    """The readings are those off their default, and the options those taken."""

    dice: Literal["server", "declared"]
    differences: list[Difference]
    readings: list[ChosenReading]
    options: list[ChosenOption]
    seats: list[str]
    verbs: dict[str, str]
    rules: dict[str, str]


class _Chosen(TypedDict):
    id: str
    rule: str
    cited: str
    chosen: str


class SetupOption(_Chosen):
    title: str
    summary: str


class SetupReading(_Chosen):
    question: str
    meaning: str


class SetupPiece(TypedDict):
    id: str
    face: str
    marks: list[str]


class SetupArea(Named):
    pieces: list[SetupPiece]


class SetupSide(TypedDict):
    seat: str
    name: str
    areas: list[SetupArea]


class Setup(TypedDict):
    game: str
    title: str
    credit: str
    scenario: Titled
    seats: list[str]
    options: list[SetupOption]
    readings: list[SetupReading]
    sides: list[SetupSide]
    panels: dict[str, str]
    sheets: list[Sheet]
