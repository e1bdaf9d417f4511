"""The kinds of comment, with the shape and limits of each one's data."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.errors import UnusableInput, did_you_mean
from domain.record.model import MARKS, quoted
from replay.commentary.pictures import check_picture
from replay.log.archive import WITHDRAWAL, Comment
from replay.log.entry import Entry, canonical
from replay.projection.untrusted import usable_edition

LONGEST_NOTE = 50_000
"""In characters."""
MOST_ENTRIES = 10_000
MOST_BYTES = 8 * 1024 * 1024
"""These two are for each author in a game: a shared allowance would show how much the other seat keeps private.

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


class Proofreader:
    """Follows one game's commentary entry by entry. No message names a number, since each reader has their own."""

    def __init__(self, first: Entry, accepted: Iterable[Comment] = ()) -> None:
        self._first = first
        self._standing: dict[int, Comment] = {}
        self._entries: Counter[str] = Counter()
        self._bytes: Counter[str] = Counter()
        for comment in accepted:
            self._remember(comment)

    def admit(self, comment: Comment) -> None:
        """Raises ``UnusableInput``. A position past the end is let by, as an archive may be cut after any event."""
        if not 0 <= comment.at < 2**31:
            raise UnusableInput(f"It speaks of position {comment.at}, which no game has.")
        if not 0 < len(comment.author) <= 100 or len(comment.time or "") > 100:
            raise UnusableInput("Its author must have 1 to 100 characters, and its time no more.")
        self._check_data(comment)
        if comment.replaces is not None or comment.kind == WITHDRAWAL:
            self._check_replacement(comment)
        self._remember(comment)
        if self._entries[comment.author] > MOST_ENTRIES or self._bytes[comment.author] > MOST_BYTES:
            raise UnusableInput(
                f"One author may add {MOST_ENTRIES:,} entries and {MOST_BYTES // 2**20} MB to a game, "
                "counting edits and what was withdrawn. This would be more."
            )

    def _check_data(self, comment: Comment) -> None:
        if comment.kind not in KINDS:
            hint = did_you_mean(comment.kind[:80], KINDS) or f"Choose {', '.join(KINDS)}."
            raise UnusableInput(f"There is no kind {quoted(comment.kind)}. {hint}")
        try:
            data = msgspec.convert(comment.data, KINDS[comment.kind])
        except msgspec.ValidationError as fault:
            raise UnusableInput(f"The {comment.kind} is malformed: {str(fault)[:200]}.") from None
        if not comment.blank:
            data.check()
        elif comment != blanked(comment):
            raise UnusableInput("A blank holds no words. Empty its data, or take out 'blank'.")
        for area in data.areas_named():
            if area not in self._areas:
                raise UnusableInput(f"The map has no area with the id {quoted(area)}.")

    def _check_replacement(self, comment: Comment) -> None:
        old = self._standing.get(comment.replaces or 0)
        if old is None:
            raise UnusableInput("It must replace an earlier entry that is no edit and has not been withdrawn.")
        if (old.author, old.at, old.private) != (comment.author, comment.at, comment.private):
            raise UnusableInput("An edit or a withdrawal keeps the author, position and privacy of what it replaces.")
        if comment.kind != WITHDRAWAL and (old.kind, old.data.get("id")) != (comment.kind, comment.data.get("id")):
            raise UnusableInput(f"An edit cannot make something else of this {old.kind}. Withdraw it, and write anew.")

    def _remember(self, comment: Comment) -> None:
        if comment.kind == WITHDRAWAL:
            # It costs nothing, so that an author with no allowance left can still take something back.
            self._standing.pop(comment.replaces or 0, None)
            return
        if comment.replaces is None:
            self._standing[comment.comment] = comment
        self._entries[comment.author] += 1
        self._bytes[comment.author] += len(canonical(comment.data))

    @cached_property
    def _areas(self) -> set[str]:
        return {area.id for area in usable_edition(self._first).presenter.board().areas}
