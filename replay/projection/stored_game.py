"""A game in a store, as certain seats may see it. Whatever a reader is sent of its entries comes through here."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from typing import IO, TypeVar
from urllib.parse import quote

import domain
from domain.errors import UnusableInput
from domain.match import Edition, Match
from replay.commentary.current import (
    Remark,
    bearing_on,
    current,
    reader_numbers,
    renumbered,
    visible_to,
    with_provenance,
    without_personal,
    without_retracted,
)
from replay.commentary.rendering import recall, texts_of
from replay.commentary.stored import stored_comments
from replay.log import codec, slim_entry
from replay.log.archive import Archive, Comment
from replay.log.entry import Entry
from replay.log.files import attachments_of, open_file, pictures_of
from replay.log.lazy import LazyFiles
from replay.log.slim_entry import SlimEntries
from replay.log.store import GAME_ID, Listing, Store
from replay.log.titles import given_title
from replay.projection import fold
from replay.projection.editions import shared_edition
from replay.projection.inherited_secrets import seals_are_open

Line = TypeVar("Line")

SNAPSHOT_EVERY = 500
"""Folding so many events takes a millisecond or two. Closer snapshots would cost more to make than they saved."""
SNAPSHOT_SURFACES_EVERY = 2_500
"""A state with surfaces may hold thousands of pieces, and so be as large as a thousand events."""
MOST_GROWING_SNAPSHOTS = 16
"""A table-side state holds every declaration, so its snapshots are spaced more widely as its game grows."""


class UnknownGame(UnusableInput):
    def __init__(self, game_id: str) -> None:
        super().__init__(f"There is no game with the id {game_id[:80]!r} in this store.")


@dataclass(frozen=True)
class StoredGame:
    """A ``History`` that ends where the game stood when it was opened."""

    store: Store
    head: Listing
    seats: Collection[str] | None = None
    """Whose secrets and private comments are shown. ``None`` is the referee's whole view."""
    reader: Collection[str] | None = None
    """The seats that it was opened for, even once the game's end shows them everything. They number its remarks."""

    @classmethod
    def open(cls, store: Store, game_id: str, seats: Collection[str] | None = None) -> "StoredGame":
        head = store.head(game_id) if GAME_ID.fullmatch(game_id) else None
        if head is None:
            raise UnknownGame(game_id)
        return cls(store, head).seen_by(seats)

    def seen_by(self, seats: Collection[str] | None) -> "StoredGame":
        """This game as ``seats`` may see it. Its end opens everything, unless it holds an unfinished game's secrets."""
        opened = seats is None or seals_are_open(self.store, self.head)
        return StoredGame(self.store, self.head, None if opened else seats, seats)

    def edition(self) -> Edition:
        return _edition(self.store, self.head.id, self.head.instance)

    def entries(self, after: int, upto: int) -> Sequence[Entry]:
        entries = self._read(self.store.entries, after, upto)
        return entries if self.seats is None else [entry.seen_by(self.seats) for entry in entries]

    def slim_entries(self, after: int, upto: int) -> SlimEntries:
        return SlimEntries(self.edition().game, self._read(self.store.lines, after, upto), self.seats)

    def _read(self, read: Callable[[str, int, int], list[Line]], after: int, upto: int) -> list[Line]:
        """Part of the log. Raises ``UnknownGame`` if the game has been deleted since it was opened."""
        upto = min(upto, self.head.position)
        found = read(self.head.id, after, upto)
        if len(found) < upto - max(after, 0):
            raise UnknownGame(self.head.id)
        return found

    def hash_at(self, position: int) -> str:
        return self.entries(position - 1, position)[0].hash

    def archive(self) -> Archive:
        comments = self.commentary()
        recall(self.store, self.head.id, texts_of(comments))  # A report of it need not parse them again.
        entries, title = self.entries(0, self.head.position), given_title(self.store, self.head)
        return Archive(self.head.id, entries, comments, pictures=self.pictures(), title=title)

    def pictures(self) -> LazyFiles:
        """The pictures that its events use, by name. Any reader may see them."""
        return pictures_of(self.store.files, self.head.id)

    def open_picture(self, name: str) -> IO[bytes]:
        """One of ``pictures``, to read in part. Raises ``KeyError`` for any other name."""
        return open_file(self.store.files, self.pictures().names[name])

    def attachments(self) -> LazyFiles:
        """The files that are kept with it, by label. No reader may be sent them."""
        return attachments_of(self.store.files, self.head.id)

    def commentary(self) -> list[Comment]:
        """The comments for an archive, renumbered without other seats' private ones. Retracted ones are blank."""
        return renumbered(without_retracted(self.attributed(self.stored_commentary())))

    def remarks(self) -> list[Remark]:
        """The current remarks, numbered as this reader knows them."""
        comments = self.stored_commentary()
        return current(renumbered(self.attributed(comments), reader_numbers(comments, self.reader)))

    def remark_after(self, number: int) -> Remark:
        """The remark that the store's comment ``number`` made or edited, as it then stood."""
        comments = self.stored_commentary()
        comments = self.attributed(comments[: bisect_right(comments, number, key=lambda comment: comment.comment)])
        numbers, last = reader_numbers(comments, self.reader), comments[-1]
        remarks = current(renumbered(bearing_on(comments, last), numbers))
        return next(remark for remark in remarks if remark.number == numbers[last.replaces or last.comment])

    def remark_numbers(self) -> dict[int, int]:
        """The reader's number for each comment, by the store's."""
        return reader_numbers(self.stored_commentary(), self.reader)

    def attributed(self, comments: list[Comment]) -> list[Comment]:
        """Says whose each comment is, and whether it is proved: it is only if it was written in this game."""
        unsaid = [comment.comment for comment in comments if comment.unproved is None]
        if not unsaid:
            return comments
        return with_provenance(comments, _brought(self.store, self.head.id, self.head.instance, unsaid[-1]))

    def stored_commentary(self) -> list[Comment]:
        """The comments as stored. No reader may be shown their numbers, or the words that were retracted."""
        comments = visible_to(stored_comments(self.store, self.head).comments, self.seats)
        if self.reader is not None:
            comments = without_personal(comments)
        last = self.head.position
        if self.head.read_only:
            return comments
        # A comment may have been written since the game was opened, on a position that this history lacks.
        return list(takewhile(lambda comment: comment.at <= last, comments))

    def match(self, position: int | None = None) -> Match:
        last = self.head.position
        position = last if position is None else position
        if not 0 <= position <= last:
            raise UnusableInput(f"There is no position {position}: this game's last is {last}.")
        return fold.match_at(self, position)

    def onward_from(self, match: Match) -> fold.History:
        """This game's history, in which any later position is reached by moving ``match`` itself on."""
        return _Onward(self, match)

    def snapshot_every(self) -> int:
        has = self.edition().game.about.has
        if has.surfaces:
            return SNAPSHOT_SURFACES_EVERY
        doublings = (self.head.position // (SNAPSHOT_EVERY * MOST_GROWING_SNAPSHOTS)).bit_length()
        return SNAPSHOT_EVERY << doublings if has.table_side else SNAPSHOT_EVERY

    def resume(self, upto: int) -> Match | None:
        """The match at the last snapshot position up to ``upto``. Missing snapshots on the way are made again."""
        match, missing, every = None, [], self.snapshot_every()
        for position in reversed(range(every, upto + 1, every)):
            if match := self._thaw(position):
                break
            missing.append(position)
        made = {}
        for position in reversed(missing):
            match = fold.match_at(_Onward(self, match or Match.before_play(self.edition())), position)
            frozen = fold.freeze(match)
            made[self._name(position)] = self._stamp(position, frozen) + frozen
        if made:
            self.store.keep_snapshots(self.head.id, made)
        return match

    def has_snapshot(self, position: int) -> bool:
        return self._thaw(position) is not None

    def _thaw(self, position: int) -> Match | None:
        kept = self.store.snapshot(self.head.id, self._name(position)) or b""
        stamp, frozen = kept[:32], kept[32:]
        return fold.thaw(self.edition(), frozen) if kept and stamp == self._stamp(position, frozen) else None

    def _name(self, position: int) -> str:
        """A snapshot's key. A state holds secrets, so each set of seats has snapshots of its own."""
        return f"{position}:{'*' if self.seats is None else ','.join(map(quote, sorted(self.seats)))}"

    def _stamp(self, position: int, frozen: bytes) -> bytes:
        """A snapshot's checksum. It differs if the snapshot is damaged, or of another release, log or view."""
        return sha256(f"{release()} {self.hash_at(position)} {self._name(position)} ".encode() + frozen).digest()


@dataclass(frozen=True)
class _Onward:
    """A history that resumes from ``match``. Only a rewind to before it needs another snapshot."""

    game: StoredGame
    match: Match

    def edition(self) -> Edition:
        return self.game.edition()

    def entries(self, after: int, upto: int) -> Sequence[Entry]:
        return self.game.entries(after, upto)

    def slim_entries(self, after: int, upto: int) -> SlimEntries:
        return self.game.slim_entries(after, upto)

    def resume(self, upto: int) -> Match | None:
        return self.match if upto >= self.match.position else self.game.resume(upto)


def stored_archive(store: Store, game_id: str, seats: Collection[str] | None = None) -> Archive:
    """The game without the secrets that ``seats`` do not hold. With no ``seats``, the operator's whole view."""
    return StoredGame.open(store, game_id, seats).archive()


@lru_cache(maxsize=256)
def _edition(store: Store, game_id: str, instance: str) -> Edition:
    """As many are kept as ``latest`` keeps matches, each of which holds its edition anyway."""
    if not (first := store.lines(game_id, 0, 1)):
        raise UnknownGame(game_id)
    return shared_edition(first[0])


@lru_cache(maxsize=128)
def _brought(store: Store, game_id: str, instance: str, upto: int) -> int:
    """How many of the comments up to ``upto`` came with the game. Each that was written in it has a receipt."""
    return min([upto, *(receipt.comment - 1 for receipt in store.receipts(game_id) if receipt.comment)])


@cache
def release() -> str:
    """A digest of the code that makes a state. Unlike a version number, nobody can forget to change it."""
    readers = map(Path, (fold.__file__, codec.__file__, slim_entry.__file__))
    sources = [*sorted(Path(domain.__file__).parent.rglob("*.py")), *readers]
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
