"""Checks each entry of a commentary, whether it is being written, read from an archive or imported."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import msgspec

from domain.errors import UnusableInput, did_you_mean
from domain.owners_map import traits_of
from domain.record.model import quoted
from replay.commentary import kinds
from replay.commentary.kinds import ACCOUNTS, KINDS, Place, Point, blanked
from replay.log.archive import WITHDRAWAL, Comment
from replay.log.entry import Entry, canonical
from replay.projection.untrusted import usable_edition


class Spent(NamedTuple):
    """How much of its allowance an author has used."""

    entries: int = 0
    size: int = 0


def spending(comments: Iterable[Comment], before: Mapping[str, Spent]) -> dict[str, Spent]:
    """What each author has spent once these are added."""
    spent = dict(before)
    for comment in comments:
        _spend(spent, comment)
    return spent


def _spend(spent: dict[str, Spent], comment: Comment) -> None:
    # A withdrawal costs nothing, so that an author with no allowance left can still take something back.
    if comment.kind != WITHDRAWAL:
        entries, size = spent.get(comment.author, Spent())
        spent[comment.author] = Spent(entries + 1, size + len(canonical(comment.data)))


class CommentChecker:
    """Checks one game's comments in order. No message gives a comment's number, since each reader has their own."""

    def __init__(self, first: Entry, standing: Iterable[Comment] = (), spent: Mapping[str, Spent] = {}) -> None:
        """To go on from a stored commentary, give what its authors have ``spent``, and the remarks to be replaced."""
        self._first = first
        self._remarks = {comment.comment: comment for comment in standing}
        self._spent = dict(spent)

    def admit(self, comment: Comment) -> None:
        """Check the next comment and remember it. Raises ``UnusableInput``.

        A position past the log's end is allowed, since an archive may be cut after any event.
        """
        if not 0 <= comment.at < 2**31:
            raise UnusableInput(f"It speaks of position {comment.at}, which no game has.")
        if not 0 < len(comment.author) <= 100 or len(comment.time or "") > 100:
            raise UnusableInput("Its author must have 1 to 100 characters, and its time no more.")
        self._check_data(comment)
        if comment.replaces is not None or comment.kind == WITHDRAWAL:
            self._check_replacement(comment)
        self._remember(comment)
        entries, size = self._spent.get(comment.author, Spent())
        if entries > kinds.MOST_ENTRIES or size > kinds.MOST_BYTES:
            raise UnusableInput(
                f"One author may add {kinds.MOST_ENTRIES:,} entries and {kinds.MOST_BYTES // 2**20} MB to a game, "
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
        for place in data.places():
            self._check_place(place)
        if comment.kind in ACCOUNTS:
            self._check_side(comment)
        if comment.kind == "signature" and comment.private:
            raise UnusableInput("A signature names its author to every reader, so it cannot be private.")
        if comment.kind == "turn" and usable_edition(self._first).game.about.has.rules:
            raise UnusableInput("This game's turns follow from its rules. Set a bookmark instead.")

    def _check_side(self, account: Comment) -> None:
        seats, side = usable_edition(self._first).seats, account.data["id"]
        if side not in seats:
            raise UnusableInput(f"This game has no side {quoted(side)}. Choose from {', '.join(seats)}.")
        if account.author in seats and account.author != side:
            raise UnusableInput(f"{account.author} cannot write the {account.kind} of {side}, but only its own.")

    def _check_place(self, place: Place) -> None:
        if isinstance(place, Point):
            if not self._on_surfaces:
                raise UnusableInput("This game's map has areas. Give an area's id in place of a point.")
        elif place not in self._areas:
            advice = " Give a point, with 'surface', 'x' and 'y'." if self._on_surfaces else ""
            raise UnusableInput(f"The map has no area with the id {quoted(place)}.{advice}")

    def _check_replacement(self, comment: Comment) -> None:
        old = self._remarks.get(comment.replaces or 0)
        if old is None:
            raise UnusableInput("It must replace an earlier entry that is no edit and has not been withdrawn.")
        if (old.author, old.at, old.private) != (comment.author, comment.at, comment.private):
            raise UnusableInput("An edit or a withdrawal keeps the author, position and privacy of what it replaces.")
        if comment.kind != WITHDRAWAL and (old.kind, old.data.get("id")) != (comment.kind, comment.data.get("id")):
            raise UnusableInput(f"An edit cannot make something else of this {old.kind}. Withdraw it, and write anew.")

    def _remember(self, comment: Comment) -> None:
        if comment.kind == WITHDRAWAL:
            self._remarks.pop(comment.replaces or 0, None)
        elif comment.replaces is None:
            self._remarks[comment.comment] = comment
        _spend(self._spent, comment)

    @cached_property
    def _on_surfaces(self) -> bool:
        return traits_of(usable_edition(self._first)).surfaces

    @cached_property
    def _areas(self) -> set[str]:
        return {area.id for area in usable_edition(self._first).presenter.board().areas}
