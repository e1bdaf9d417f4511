"""A report with no format yet. Every string in it is plain text, which each writer escapes in its own way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    """A newline in it is a line break."""
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str | None = None
    """Always ``http`` or ``https``. It is shown, and never fetched."""


Spans = Sequence[Span]


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    """1 for a section of the report, 2 for a turn, 3 within one."""
    text: str
    id: str = field(default="", compare=False)
    """For a generated heading, the name by which the writer replaces or hides it, such as ``heading-conclusion``."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: Spans
    id: str = ""
    """For a generated paragraph, the lasting name by which the writer replaces or hides it, such as ``turn-J1-NO``."""


@dataclass(frozen=True, slots=True)
class Items:
    items: Sequence[Spans]
    numbered: bool = False
    under: Mapping[int, Sequence["Block"]] = field(default_factory=dict)
    """What is indented under an item, such as a list within this one, by the item's index from 0."""


@dataclass(frozen=True, slots=True)
class Verbatim:
    text: str


@dataclass(frozen=True, slots=True)
class Aside:
    """Somebody's note, set apart from the account."""

    author: str
    mark: str
    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    strong: Sequence[int] = ()
    """The rows to set in bold, counted from 0."""


@dataclass(frozen=True, slots=True)
class Map:
    name: str
    """Unique in the report, and safe as a file's name; likewise a chart's and a picture's."""
    svg: str
    caption: str
    position: int


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    colour: str
    values: Sequence[float]
    band: Sequence[float] = ()
    """If given, how far either side of zero to shade at each point."""


@dataclass(frozen=True, slots=True)
class Chart:
    name: str
    title: str
    labels: Sequence[str]
    """One for each point, along the bottom."""
    series: Sequence[Series]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    content: bytes
    media_type: str
    """``image/png``, ``image/jpeg``, or for the campaign's loop ``image/gif``."""
    caption: str


Block = Heading | Paragraph | Items | Verbatim | Aside | Table | Map | Chart | Picture


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    subtitle: str
    blocks: Sequence[Block]
    facts: Mapping[str, str] = field(default_factory=dict)
    """Players, scenario, options and result, for the head of the first page."""
    loop: Callable[[], Picture] | None = field(default=None, compare=False)
    """Draws the campaign as a GIF, if the game has a map. Only the formats that show it pay for that."""
