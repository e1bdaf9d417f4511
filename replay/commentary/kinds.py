"""The kinds of comment, with the shape and limits of each one's data."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.errors import UnusableInput
from domain.record.model import MARKS, quoted
from replay.commentary.pictures import check_picture
from replay.log.archive import WITHDRAWAL, Comment

LONGEST_NOTE = 50_000
"""In characters."""
MOST_ENTRIES = 10_000
MOST_BYTES = 8 * 1024 * 1024
"""These two limits are for each author in a game: a shared one would show how much the other seat keeps private.

Two seats' and an umpire's still fit in one upload.
"""

ACCOUNTS = ("plan", "postmortem")
"""The kinds that speak for one side."""

Colour = Literal["red", "blue", "green", "yellow"]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Label = Annotated[str, Meta(max_length=200)]
Caption = Annotated[str, Meta(max_length=1000)]
Pixels = Annotated[int, Meta(gt=-(10**9), lt=10**9)]


class Point(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A point of a surface, in its pixels. It may lie beyond the edges, as a piece may."""

    surface: Annotated[str, Meta(max_length=200)]
    x: Pixels
    y: Pixels


Place = Name | Point
"""An area's id, or in a game on surfaces a point."""


def _check_one_surface(places: Iterable[Place], what: str) -> None:
    if len({place.surface for place in places if isinstance(place, Point)}) > 1:
        raise UnusableInput(f"The points of {what} must all be on one surface.")


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    def places(self) -> Iterable[Place]:
        return ()

    def check(self) -> None:
        """Raise ``UnusableInput`` for a fault that the field types cannot catch."""


class _Prose(_Data):
    text: str

    def check(self) -> None:
        if len(self.text) > LONGEST_NOTE:
            raise UnusableInput(
                f"It has {len(self.text):,} characters, and a note may have {LONGEST_NOTE:,}. Split it into several."
            )


class _Note(_Prose):
    mark: str = ""

    def check(self) -> None:
        super().check()
        if self.mark not in ("", *MARKS):
            raise UnusableInput(f"{quoted(self.mark)} is not a mark. Choose one of {' '.join(MARKS)} or none.")


class _Paragraph(_Prose):
    id: Name


class _Account(_Prose):
    id: Name
    """The seat of the side whose plan or post-mortem it is."""


class _Name(_Data):
    text: Name


class _Title(_Data):
    text: Label


class _Bookmark(_Data):
    label: Label = ""


class _Turn(_Data):
    label: Annotated[str, Meta(min_length=1, max_length=200)]


class _Arrow(_Data):
    path: Annotated[list[Place], Meta(min_length=2, max_length=50)]
    colour: Colour


class _Highlight(_Data):
    area: Place
    colour: Colour


class _Drawing(_Data):
    arrows: Annotated[list[_Arrow], Meta(max_length=100)] = []
    highlights: Annotated[list[_Highlight], Meta(max_length=500)] = []
    caption: Caption = ""

    def places(self) -> Iterator[Place]:
        yield from (area for arrow in self.arrows for area in arrow.path)
        yield from (highlight.area for highlight in self.highlights)

    def check(self) -> None:
        for arrow in self.arrows:
            _check_one_surface(arrow.path, "an arrow")


class _View(_Data):
    areas: Annotated[list[Place], Meta(max_length=5000)] = []
    caption: Caption = ""

    def places(self) -> list[Place]:
        return self.areas

    def check(self) -> None:
        _check_one_surface(self.areas, "a view")


class _Picture(_Data):
    content: bytes
    media_type: Literal["image/png", "image/jpeg"]
    caption: Caption = ""

    def check(self) -> None:
        check_picture(self.content, self.media_type)


KINDS: dict[str, type[_Data]] = {
    "note": _Note,
    "drawing": _Drawing,
    "bookmark": _Bookmark,
    "turn": _Turn,
    "picture": _Picture,
    "view": _View,
    "title": _Title,
    "introduction": _Prose,
    "conclusion": _Prose,
    "paragraph": _Paragraph,
    "plan": _Account,
    "postmortem": _Account,
    "signature": _Name,
    "date": _Name,
    WITHDRAWAL: _Data,
}


def completed(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """The data with every field that its kind may leave out, so that no reader need know the defaults."""
    return data | {name: make() for name, make in _optional(kind).items() if name not in data}


def blanked(comment: Comment) -> Comment:
    """The comment without what its author wrote. The data keeps its shape, and a paragraph keeps its id."""
    required = (field.name for field in msgspec.structs.fields(KINDS[comment.kind]) if field.required)
    data = {name: comment.data.get(name) if name in ("id", "media_type") else "" for name in required}
    return replace(comment, data=data, blank=True)


@cache
def _optional(kind: str) -> dict[str, Callable[[], object]]:
    """A maker of the empty value, a list or a string, for each field that a kind may leave out."""
    fields = msgspec.structs.fields(KINDS[kind])
    return {field.name: str if field.default == "" else list for field in fields if not field.required}
