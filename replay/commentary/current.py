"""What the commentary says once its edits are applied, and how much of it each reader may see."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from msgspec.structs import replace

from replay.commentary.kinds import blanked, completed
from replay.log.archive import WITHDRAWAL, Archive, Comment
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, match_at

SINGLE = ("title", "introduction", "conclusion", "paragraph")
"""A report has one of each, or for a paragraph one of each id, so the latest wins."""
OPENED = 1_000_001
"""The first number of the entries that a game's end opens to a reader. No commentary is long enough to reach it."""


@dataclass(frozen=True, slots=True)
class Remark:
    number: int
    """That of the entry which first made it, so an edit leaves it the same."""
    revision: int
    """1 as first written, and one more for each edit."""
    at: int
    kind: str
    author: str
    private: bool
    unproved: bool
    data: dict[str, Any]


def current(comments: Sequence[Comment]) -> list[Remark]:
    """The remarks that stand, as last edited, in the order in which they were first made.

    Of a ``SINGLE`` kind, each author's latest stands, where it was last edited: take the last by the authors wanted.
    """
    revisions = Counter(map(_remark_number, comments))
    return [
        Remark(
            number=number,
            revision=revisions[number],
            at=comment.at,
            kind=comment.kind,
            author=comment.author,
            private=comment.private,
            unproved=bool(comment.unproved),
            data=completed(comment.kind, comment.data),
        )
        for number, comment in _in_force(comments).items()
    ]


def _in_force(comments: Iterable[Comment]) -> dict[int, Comment]:
    """The last entry of each remark that stands, by the remark's number."""
    last: dict[int, Comment] = {}
    holders: dict[tuple[object, ...], int] = {}
    for comment in comments:
        number = _remark_number(comment)
        if comment.kind in SINGLE:
            last.pop(holders.get(place_of(comment), number), None)
            holders[place_of(comment)] = number
        last[number] = comment
    return {number: comment for number, comment in last.items() if comment.kind != WITHDRAWAL and not comment.blank}


def _remark_number(comment: Comment) -> int:
    return comment.replaces or comment.comment


def place_of(single: Comment | Remark) -> tuple[object, ...]:
    """A remark of a ``SINGLE`` kind supersedes the one that has the same place."""
    return single.author, single.private, single.kind, single.data.get("id")


def without_retracted(comments: Sequence[Comment]) -> list[Comment]:
    """With a blank for each entry that was withdrawn, edited or superseded, so that no number changes."""
    in_force = {comment.comment for comment in _in_force(comments).values()}
    return [one if one.comment in in_force or one.kind == WITHDRAWAL else blanked(one) for one in comments]


def from_file(archive: Archive) -> Archive:
    """With every comment marked unproved. The hash chain does not cover them, so anyone may have edited them."""
    comments = [replace(comment, unproved=True) for comment in archive.commentary]
    return Archive(archive.id, archive.entries, comments, archive.view)


def visible_to(comments: Iterable[Comment], seats: Collection[str] | None) -> list[Comment]:
    """The one filter of private entries; ``None`` sees them all. Its gaps tell tales until it is ``renumbered``."""
    return [comment for comment in comments if _may_see(comment, seats)]


def _may_see(comment: Comment, seats: Collection[str] | None) -> bool:
    return seats is None or not comment.private or comment.author in seats


def reader_numbers(comments: Iterable[Comment], seats: Collection[str] | None) -> dict[int, int]:
    """The number by which a reader knows each entry, by the store's.

    Other seats' private entries are counted apart, so they leave no gap while hidden and shift nothing once opened.
    """
    own, opened = count(1), count(OPENED)
    return {comment.comment: next(own if _may_see(comment, seats) else opened) for comment in comments}


def renumbered(comments: Sequence[Comment], numbers: Mapping[int, int] | None = None) -> list[Comment]:
    """Part of a commentary as a whole one, with no sign of what was left out. It must hold whole remarks.

    ``numbers`` gives each entry's new number by its old one. By default they run from 1.
    """
    numbers = numbers or {comment.comment: number for number, comment in enumerate(comments, 1)}
    return [
        replace(comment, comment=numbers[comment.comment], replaces=comment.replaces and numbers[comment.replaces])
        for comment in comments
    ]


def has_ended(log: Sequence[Entry]) -> bool:
    return match_at(WholeLog(log), len(log)).summary().result is not None


def open_commentary(archive: Archive) -> list[Comment]:
    """What anyone may read, for a form of the game that cannot keep an entry private."""
    hidden = any(comment.private for comment in archive.commentary) and not has_ended(archive.entries)
    return renumbered(without_retracted(visible_to(archive.commentary, () if hidden else None)))


def archive_seen_by(archive: Archive, seat: str | None) -> Archive:
    """Without what was taken back, nor other seats' secrets and private entries until the game has ended.

    ``None`` is a spectator.
    """
    comments = without_retracted(archive.commentary)
    if has_ended(archive.entries):
        return Archive(archive.id, archive.entries, comments)
    seats = [seat] if seat else []
    entries = [entry.seen_by(seats) for entry in archive.entries]
    return Archive(archive.id, entries, renumbered(visible_to(comments, seats)))
