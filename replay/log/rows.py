"""An append's entries, comments and receipts as a store keeps them, in parts that hold up no other writer.

A list that fits in one part is written by the append itself. A longer one is first written as a draft, a part at a
time, after a copy of what the game already has. The append then puts the draft in the old list's place, in one step.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from msgspec.json import encode

from replay.log.store import Append, Listing, Stale

ROWS_AT_ONCE = 500
BYTES_AT_ONCE = 2**20
TOO_SLOW = "The store cannot be used just now (the game took too long to write). Try again."
"""For an append whose draft has lapsed."""

Key = TypeVar("Key", bound=int | str)
Table = Literal["entries", "commentary", "receipts"]
Row = tuple[int | str, bytes]
"""A position, a comment's number or an idempotency key, and what is stored under it."""
Reader = Callable[[Table, int, int], list[bytes]]
"""Gives a game's stored entries or comments, after one number and up to another."""


class Rows(NamedTuple):
    short: dict[Table, list[Row]]
    long: dict[Table, Iterator[list[Row]]]
    """The parts of each draft. They are read and encoded only as they are asked for."""
    instance: str | None
    """That of the game which the drafts copy, if any. The append is stale if another game has since taken its id."""


def rows_of(append: Append, stored: Reader, head: Callable[[], Listing | None]) -> Rows:
    """``head`` reads the game's row. A draft that finds too little to copy raises ``Stale``."""

    def copied(table: Table, upto: int) -> Iterator[list[Row]]:
        for after in range(0, upto, ROWS_AT_ONCE):
            last = min(after + ROWS_AT_ONCE, upto)
            if after + len(lines := stored(table, after, last)) < last:
                raise Stale(now.position if (now := head()) else 0)
            numbered: Iterable[Row] = enumerate(lines, after + 1)
            yield from in_parts(numbered)

    def add(table: Table, new: Iterable[Row], after: int) -> None:
        parts = in_parts(new)
        if len(first := list(islice(parts, 2))) > 1:
            rows.long[table] = chain(copied(table, after), first, parts)
        elif first:
            rows.short[table] = first[0]

    rows = Rows({}, {}, None)
    add("entries", ((entry.position, entry.line()) for entry in append.entries), append.expected or 0)
    if comments := append.comments:
        add("commentary", ((comment.comment, encode(comment)) for comment in comments), comments[0].comment - 1)
    # In the order of their keys, so that a part changes few pages of an index.
    receipts = ((receipt.key, encode(receipt)) for receipt in sorted(append.receipts, key=attrgetter("key")))
    if append.expected == 0:
        add("receipts", receipts, 0)
    elif append.receipts:  # A stored game gains them one at a time, and a copy could miss one.
        rows.short["receipts"] = list(receipts)
    copied_game = head() if rows.long else None
    return rows._replace(instance=copied_game.instance) if copied_game else rows


def in_parts(rows: Iterable[tuple[Key, bytes]]) -> Iterator[list[tuple[Key, bytes]]]:
    part: list[tuple[Key, bytes]] = []
    size = 0
    for row in rows:
        if part and (len(part) == ROWS_AT_ONCE or size + len(row[1]) > BYTES_AT_ONCE):
            yield part
            part, size = [], 0
        part.append(row)
        size += len(row[1])
    if part:
        yield part
