"""What the commentary says once its edits are applied, and how much of it each reader may see."""

import dataclasses
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from msgspec.structs import replace

from domain.record.model import ANNOTATOR, NOTES_AUTHOR
from replay.commentary.kinds import ACCOUNTS, blanked, completed
from replay.log.archive import WITHDRAWAL, Archive, Comment
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, match_at

SINGLE = ("title", "introduction", "conclusion", "paragraph", "signature", "date", *ACCOUNTS)
"""The kinds of which an author has only one, or one of each id. The latest wins."""
EARLIER = "earlier annotator"
"""In a copy or an upload, the author of what an earlier annotator wrote. From the second on, a number follows it."""
OPENED = 1_000_001
"""The first number of the entries that a game's end opens to a reader. No commentary is long enough to reach it."""


@dataclass(frozen=True, slots=True)
class Remark:
    """A note, drawing or the like as it now stands, after its edits."""

    number: int
    """The number of the entry that first made it. An edit leaves it the same."""
    revision: int
    """1 as first written, and one more for each edit."""
    at: int
    kind: str
    author: str
    private: bool
    unproved: bool
    data: dict[str, Any]
    name: str = ""
    """The name in its author's signature, if there is one."""


def current(comments: Sequence[Comment]) -> list[Remark]:
    """The remarks that stand, as last edited, in the order in which they were first made.

    Of a ``SINGLE`` kind, each author's latest stands, where it was last edited: take the last by the authors wanted.
    """
    revisions, in_force = Counter(map(_remark_number, comments)), _in_force(comments)
    names = {one.author: one.data["text"] for one in in_force.values() if one.kind == "signature"}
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
            name=names.get(comment.author, ""),
        )
        for number, comment in in_force.items()
    ]


def bearing_on(comments: Sequence[Comment], one: Comment) -> list[Comment]:
    """All that ``current`` needs for the remark that ``one`` made or changed: its edits, its rivals, its signature."""
    rivals = ("signature", one.kind) if one.kind in SINGLE else ("signature",)
    wanted = {_remark_number(one), *(_remark_number(other) for other in comments if other.kind in rivals)}
    return [other for other in comments if (other.replaces or other.comment) in wanted]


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
    """What identifies a remark of a ``SINGLE`` kind. A later one with the same place supersedes it."""
    return single.author, single.private, single.kind, single.data.get("id")


def without_retracted(comments: Sequence[Comment]) -> list[Comment]:
    """The comments with each withdrawn, edited or superseded one blanked, so that no number changes."""
    in_force = {comment.comment for comment in _in_force(comments).values()}
    return [one if one.comment in in_force or one.kind == WITHDRAWAL else blanked(one) for one in comments]


def from_file(archive: Archive) -> Archive:
    """The archive with each comment marked unproved. The hash chain does not cover them, so anyone can edit them."""
    comments = [replace(comment, unproved=True) for comment in archive.commentary]
    return dataclasses.replace(archive, commentary=comments)


def handed_on(
    comments: Sequence[Comment], author: str = ANNOTATOR, kept: Collection[int] = frozenset()
) -> list[Comment]:
    """The comments for a game with a new annotator, who must not edit or sign what ``author`` wrote.

    Those get an author whom no token names. Private ones stay as they are, and so do the remarks numbered in ``kept``.
    """
    taken = {comment.author for comment in comments}
    earlier = next(name for n in count(1) if (name := EARLIER if n == 1 else f"{EARLIER} {n}") not in taken)
    return [
        replace(one, author=earlier)
        if one.author == author and not one.private and _remark_number(one) not in kept
        else one
        for one in comments
    ]


def with_provenance(comments: Sequence[Comment], brought: int) -> list[Comment]:
    """Stored comments, of which the first ``brought`` came with their game and may not say whether they are proved.

    Old copies and uploads also left those under the annotator. Any that were edited since are the editor's.
    """
    marked = [replace(one, unproved=one.comment <= brought) if one.unproved is None else one for one in comments]
    own = {_remark_number(one) for one in comments if one.comment > brought or one.unproved is not None}
    return handed_on(marked, kept=own) if brought else marked


def may_change(author: str, remark: Comment | Remark) -> bool:
    """Whether an author may edit or withdraw a remark. An annotator may work on a record's notes."""
    return remark.author == author or (
        (author, remark.author) == (ANNOTATOR, NOTES_AUTHOR) and remark.kind != "signature"
    )


def is_personal(comment: Comment | Remark) -> bool:
    """Whether it is an annotator's private entry. Unlike a seat's, it stays private when the game ends."""
    return comment.private and comment.author == ANNOTATOR


def without_personal(comments: Iterable[Comment]) -> list[Comment]:
    return [comment for comment in comments if not (comment.private and is_personal(comment))]


def visible_to(comments: Iterable[Comment], seats: Collection[str] | None) -> list[Comment]:
    """The comments that ``seats`` may see; ``None`` sees all. Gaps betray hidden ones until it is ``renumbered``."""
    return [comment for comment in comments if not comment.private or _may_see(comment, seats)]


def _may_see(comment: Comment, seats: Collection[str] | None) -> bool:
    return seats is None or not comment.private or comment.author in seats


def reader_numbers(comments: Iterable[Comment], seats: Collection[str] | None) -> dict[int, int]:
    """The number by which a reader knows each entry, by the store's.

    Other seats' private entries are counted apart, so they leave no gap while hidden and shift nothing once opened.
    """
    own, opened = count(1), count(OPENED)
    return {
        comment.comment: next(opened if comment.private and not _may_see(comment, seats) else own)
        for comment in comments
    }


def renumbered(comments: Sequence[Comment], numbers: Mapping[int, int] | None = None) -> list[Comment]:
    """Part of a commentary, numbered afresh so that no gap shows what was left out. It must hold whole remarks.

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
    """The comments that anyone may read, for a copy of the game that cannot keep any private."""
    hidden = any(comment.private for comment in archive.commentary) and not has_ended(archive.entries)
    return renumbered(without_retracted(without_personal(visible_to(archive.commentary, () if hidden else None))))


def archive_seen_by(archive: Archive, seat: str | None) -> Archive:
    """The archive as ``seat`` may see it. ``None`` is a spectator.

    Words that were taken back are blanked, and the annotator's private notes left out. Until the game ends, so are
    other seats' secrets and private notes.
    """
    comments = renumbered(without_personal(without_retracted(archive.commentary)))
    if has_ended(archive.entries):
        return dataclasses.replace(archive, commentary=comments, view="")
    seats = [seat] if seat else []
    entries = [entry.seen_by(seats) for entry in archive.entries]
    return dataclasses.replace(archive, entries=entries, commentary=renumbered(visible_to(comments, seats)), view="")
