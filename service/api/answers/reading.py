"""What the routes that list and read games answer."""

from typing import Any, Literal, NotRequired, TypedDict

from domain.game import Traits
from domain.seating.disputes.awaited import OwedAnswer
from domain.seating.disputes.state import Proposal
from domain.view.scene import Result
from replay.log.entry import Entry
from replay.log.store import Kind
from service.api.answers.notes import ShownRemark


class GameRow(TypedDict):
    """Times are in UTC, and null where no server saw the event."""

    id: str
    title: str
    game: str
    scenario: str
    turn: str
    turn_label: str
    phase: str
    waiting: str | None
    result: Result | None
    outcome: str | None
    position: int
    read_only: bool
    kind: Kind
    created: str | None
    forked_at: int | None
    players: dict[str, str]
    disputes: int
    last_order: str | None
    waiting_since: str | None
    days_waiting: int | None


class GameRows(TypedDict):
    games: list[GameRow]


class PageOfGames(GameRows):
    next: int | None


class Visitor(GameRow):
    """The game's row, and who the token is. Only the joined umpire is given ``check_word``."""

    seat: str | None
    author: str | None
    invited: bool
    to_act: bool
    owes: OwedAnswer | None
    public: bool
    check_word: NotRequired[str]


class PlacedPiece(TypedDict):
    """A piece that lies on a surface also has its ``name``, ``map``, ``x`` and ``y``."""

    at: str
    marks: list[str]
    name: NotRequired[str]
    map: NotRequired[str]
    x: NotRequired[int]
    y: NotRequired[int]


class Reply(TypedDict):
    author: str
    text: str


class ShownDispute(TypedDict):
    number: int
    seat: str
    at: int
    reason: str
    pauses: bool
    answers: list[Reply]
    outcome: str | None


class Business(TypedDict):
    disputes: list[ShownDispute]
    proposals: list[Proposal]
    owed: list[OwedAnswer]
    pause: int | None
    umpire: bool
    umpire_joined: bool
    umpire_accepted_by: list[str]
    umpire_awaits: list[str]
    silence_days: int


class State(Business):
    position: int
    turn: str
    phase: str
    waiting: str | None
    result: Result | None
    pieces: dict[str, PlacedPiece]
    tracks: dict[str, int]
    control: dict[str, str]
    game: str
    scenario: str
    title: str
    dice: Literal["server", "declared"]
    players: dict[str, str]
    sides: NotRequired[dict[str, str]]
    parent: dict[str, Any] | None


class Events(TypedDict):
    events: list[Entry]
    next: int | None


class News(TypedDict):
    position: int
    comments: int


class Replay(TypedDict):
    """What the viewer draws, to its top fields. Only an opening document has the board, the rules and the readings."""

    id: str
    title: str
    game: str
    scenario: str
    credit: str
    seats: list[str]
    table_side: bool
    has: Traits
    players: dict[str, str]
    bots: dict[str, str]
    business: Business
    board: NotRequired[dict[str, Any]]
    rules: NotRequired[dict[str, str]]
    citations: NotRequired[dict[str, str]]
    codes: NotRequired[dict[str, str]]
    readings: NotRequired[dict[str, Any]]
    after: int
    position: int
    last: int
    frames: list[dict[str, Any]]
    parts: list[Any]
    dropped: NotRequired[list[tuple[int, int]]]
    comments: int
    commentary: NotRequired[list[ShownRemark]]


class Overview(TypedDict):
    """``content`` is a WebP, halved ``level`` times."""

    width: int
    height: int
    level: int
    content: bytes


class Overviews(TypedDict):
    pictures: dict[str, Overview]
    more: bool
