"""The parts of a record. ``line`` is where a part was read, from 1, or 0 for one that is yet to be written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.errors import StaffrideError

NOTATION = "notation"
MARKS = ("!!", "??", "!?", "?!", "!", "?")
LONGEST_QUOTATION = 80
LONGEST_NAME = 100
"""The most letters in a date, or in the name that signs the notes."""
SEALED = "[sealed]"
"""The line at which an export stops short of its game."""
NOTES_AUTHOR = "record"
"""The author of a record's notes. Its ``Annotator:`` header gives the name with which they are signed."""
ANNOTATOR = "annotator"
"""The author of the notes that are written by whoever uploaded or copied a game."""

MOST_LINES = 100_000
"""The most lines in a record: about fifty whole games."""
MOST_NOTES = 10_000
LONGEST_NOTE = 50_000
"""The most notes, and the most letters in one. A game's commentary has the same limits."""
MOST_BUSINESS = 1000
"""The most lines of disputes and remedies. It is low because each may read the whole game again."""


class RecordError(StaffrideError):
    """A line that cannot be read or, if ``illegal``, that a rule refuses.

    For an illegal order, ``order`` is its line and ``reason`` is why it is refused.
    """

    def __init__(
        self, line: int, message: str, rule: str = NOTATION, *, illegal: bool = False, order: str = "", reason: str = ""
    ) -> None:
        super().__init__(f"Line {line}: {message}")
        self.line = line
        self.message = message
        self.rule = rule
        self.illegal = illegal
        self.order = order
        self.reason = reason


def quoted(text: str) -> str:
    """Typed text in quotes for a message, cut short and without control characters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_QUOTATION])
    return f"'{shown}…'" if len(text) > LONGEST_QUOTATION else f"'{shown}'"


@dataclass(frozen=True, slots=True)
class Line:
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    mark: str = ""
    kind: str = "note"
    after: int = 0
    """Which of its order's events the note is on, from 0. A combat is 1, since its roll comes first."""
    paragraph: str = ""
    """The id of the report's paragraph that it replaces, or the seat whose plan or post-mortem it is."""
    private_to: str = ""
    file: str = field(default="", kw_only=True)
    """For a picture, the name of its file, which lies beside the record."""
    line: int = 0
    """The line of its tag, if it has one."""


@dataclass
class Order:
    """A line of play. Only a roll or a draw may have no seat."""

    seat: str | None
    text: str
    notes: list[Note] = field(default_factory=list)
    line: int = 0
    remark: str = ""
    """A ``#`` remark to write above the order. Reading a record drops it."""

    def __str__(self) -> str:
        return f"{self.seat} {self.text}" if self.seat else self.text


@dataclass(frozen=True)
class Headers:
    game: str
    scenario: str
    title: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    data_version: str | None = None
    owners_data: bool = False
    """Whether an owner's values were laid over the bundled ones. The record does not hold them."""
    players: Mapping[str, str] = field(default_factory=dict)
    bots: Mapping[str, str] = field(default_factory=dict)
    data_line: int = 0
    options_line: int = 0
    name: str = ""
    sides: Sequence[str] = ()
    map: str = ""
    """For a game with no seats of its own: what is played, by which sides, and the file of its map if it has one."""
    map_line: int = 0
    date: str = ""
    """When the game was played, as it was typed."""
    annotator: str = ""


@dataclass
class Record:
    headers: Headers
    position: list[Line] | None = None
    position_line: int = 0
    notes: list[Note] = field(default_factory=list)
    """The notes that come before the first order."""
    orders: list[Order] = field(default_factory=list)
    error: RecordError | None = None
    """Why reading stopped after these orders, if the text went on."""
    sealed_line: int = 0
    """The line of ``[sealed]``, where an export stops before a secret throw, or 0."""
    remark: str = ""
    """A ``#`` remark to write above the headers. Reading a record drops it."""
