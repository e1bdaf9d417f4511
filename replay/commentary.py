"""What the commentary says once its edits are applied, and how much of it each reader may see."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from replay.commentary_kinds import completed
from replay.log.archive import WITHDRAWAL, Archive, Comment
from replay.log.entry import Entry
from replay.projection import WholeLog, match_at

SINGLE = ("title", "introduction", "conclusion", "paragraph")
"""A report has one of each, or for a paragraph one of each id, so the latest wins."""


@dataclass(frozen=True, slots=True)
class Remark:
    number: int
    """That of the entry which first made it, so an edit leaves it the same."""
    at: int
    kind: str
    author: str
    private: bool
    data: dict[str, Any]


def current(comments: Iterable[Comment]) -> list[Remark]:
    """The remarks that stand, as last edited, in the order in which they were first made.

    Of a ``SINGLE`` kind, each author's latest stands, where it was last edited: take the last by the authors wanted.
    """
    remarks: dict[int, Remark] = {}
    latest: dict[tuple[object, ...], int] = {}
    for comment in comments:
        number = comment.replaces or comment.comment
        if comment.kind == WITHDRAWAL:
            remarks.pop(number, None)
            continue
        if comment.kind in SINGLE:
            place = (comment.author, comment.private, comment.kind, comment.data.get("id"))
            remarks.pop(latest.get(place, number), None)
            latest[place] = number
        remarks[number] = remark_of(comment)
    return list(remarks.values())


def remark_of(comment: Comment) -> Remark:
    data = completed(comment.kind, comment.data)
    return Remark(comment.replaces or comment.comment, comment.at, comment.kind, comment.author, comment.private, data)


def visible_to(comments: Iterable[Comment], seats: Collection[str] | None) -> list[Comment]:
    """The one filter of private entries; ``None`` sees them all. Its gaps tell tales until it is ``renumbered``."""
    return [comment for comment in comments if seats is None or not comment.private or comment.author in seats]


def renumbered(comments: Sequence[Comment]) -> list[Comment]:
    """Part of a commentary as a whole one, with no sign of what was left out. It must hold whole remarks."""
    numbers = {comment.comment: number for number, comment in enumerate(comments, 1)}
    return [
        replace(comment, comment=numbers[comment.comment], replaces=comment.replaces and numbers[comment.replaces])
        for comment in comments
    ]


def has_ended(log: Sequence[Entry]) -> bool:
    return match_at(WholeLog(log), len(log)).summary().result is not None


def open_commentary(archive: Archive) -> list[Comment]:
    """What anyone may read, for a form of the game that cannot keep an entry private."""
    hidden = any(comment.private for comment in archive.commentary) and not has_ended(archive.entries)
    return renumbered(visible_to(archive.commentary, () if hidden else None))


def archive_seen_by(archive: Archive, seat: str | None) -> Archive:
    """Without other seats' secrets and private entries, unless the game has ended. ``None`` is a spectator."""
    if has_ended(archive.entries):
        return archive
    seats = [seat] if seat else []
    entries = [entry.seen_by(seats) for entry in archive.entries]
    return Archive(archive.id, entries, renumbered(visible_to(archive.commentary, seats)))
