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

Colour = Literal["red", "blue", "green", "yellow"]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Label = Annotated[str, Meta(max_length=200)]
Caption = Annotated[str, Meta(max_length=1000)]


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    def areas_named(self) -> Iterable[str]:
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


class _Title(_Data):
    text: Label


class _Bookmark(_Data):
    label: Label = ""


class _Arrow(_Data):
    path: Annotated[list[Name], Meta(min_length=2, max_length=50)]
    colour: Colour


class _Highlight(_Data):
    area: Name
    colour: Colour


class _Drawing(_Data):
    arrows: Annotated[list[_Arrow], Meta(max_length=100)] = []
    highlights: Annotated[list[_Highlight], Meta(max_length=500)] = []

    def areas_named(self) -> Iterator[str]:
        yield from (area for arrow in self.arrows for area in arrow.path)
        yield from (highlight.area for highlight in self.highlights)


class _View(_Data):
    areas: Annotated[list[Name], Meta(max_length=5000)] = []
    caption: Caption = ""

    def areas_named(self) -> list[str]:
        return self.areas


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
    "picture": _Picture,
    "view": _View,
    "title": _Title,
    "introduction": _Prose,
    "conclusion": _Prose,
    "paragraph": _Paragraph,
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
