"""What a store must do. ``tests/replay/log/test_store_contract.py`` holds every store to it."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

import msgspec

from domain.errors import StaffrideError
from replay.log.archive import Comment
from replay.log.entry import Entry

GAME_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
"""A valid game id. It goes into URLs, file names and keys, so it holds nothing that they would escape."""

LEAST_ROOM = 2**20
"""Bytes. A store with less than this to spare is called full."""

Kind = Literal["game", "sandbox", "import", "copy"]


class Listing(msgspec.Struct, frozen=True, kw_only=True):
    """A game in one row, rewritten with each append, so that a list of games reads no log."""

    id: str
    title: str
    game: str
    scenario: str
    turn: str
    phase: str
    waiting: str | None
    result: Any
    position: int
    read_only: bool
    public: bool
    """It can be read without a token."""
    listed: bool
    """It is on the home page."""
    bot_due: bool = False
    """It waits for a seat that a bot fills."""
    turn_label: str = ""
    """The turn as it is shown."""
    kind: Kind | None = None
    """``None`` in a row that an earlier release wrote, which lacks all that follows."""
    instance: str = ""
    """Random, and new each time that a game is stored under this id. A deleted game's id can be used again, so
    whatever a process caches about a game must be keyed by this too."""
    created: str | None = None
    """When it came into this store."""
    forked_at: int | None = None
    """For a sandbox, the position at which it left its parent."""
    players: dict[str, str] = {}
    """Names by seat, or in a VASSAL import by side."""
    disputes: int = 0
    """How many are open."""
    last_order: str | None = None
    waiting_since: str | None = None


class Receipt(msgspec.Struct, frozen=True, omit_defaults=True):
    """The request that an idempotency key was used for, and the entries that it appended."""

    key: str
    fingerprint: str
    after: int
    position: int
    comment: int = 0
    """The last comment that it appended, if it was a request to annotate."""


@dataclass(frozen=True, kw_only=True)
class Append:
    """One write, made whole or not at all."""

    expected: int | None
    """The game's last position, and 0 to begin a game. ``None``, for commentary alone, is any position."""
    entries: Sequence[Entry] = ()
    listing: Listing | None = None
    receipts: Sequence[Receipt] = ()
    private: Mapping[str, str] = field(default_factory=dict)
    """Values to set that no reader of the game may see: dice seeds and the hashes of tokens."""
    comments: Sequence[Comment] = ()
    """Comments to add. The first must have the commentary's next number."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The pictures that the entries use, by SHA-256. Every reader is shown them. Those already stored are not read."""
    attachments: Mapping[str, bytes] = field(default_factory=dict)
    """Files to keep with the game that no reader is ever sent, by label. A label keeps the first file it is given."""

    def __post_init__(self) -> None:
        if self.expected is None and (self.entries or self.listing):
            raise ValueError("only commentary can be appended at any position")
        if (self.entries and self.listing is None) or (self.expected == 0 and not self.entries):
            raise ValueError("a game begins with entries, and entries come with their listing")
        if not _consecutive([self.expected or 0, *(entry.position for entry in self.entries)]):
            raise ValueError(f"the entries do not follow on from position {self.expected}")
        if not _consecutive([comment.comment for comment in self.comments]):
            raise ValueError("the comments are not numbered in order")


def _consecutive(numbers: Sequence[int]) -> bool:
    return all(number == numbers[0] + index for index, number in enumerate(numbers))


@dataclass(frozen=True)
class Page:
    listings: Sequence[Listing]
    next: int | None
    """The cursor for the games after these, if there are any."""


class Stale(Exception):
    """Another append came first, to the log or to the commentary. ``position`` is the log's last."""

    def __init__(self, position: int) -> None:
        super().__init__(position)
        self.position = position


class KeyUsed(Exception):
    """An earlier append carried this idempotency key."""

    def __init__(self, receipt: Receipt) -> None:
        super().__init__(receipt)
        self.receipt = receipt


class StoreUnavailable(StaffrideError):
    """The store is locked, full or out of reach. The same request can be tried again."""


class Part(NamedTuple):
    """A piece of the file whose SHA-256 is ``name``. They are numbered from 0."""

    name: str
    number: int
    parts: int
    content: bytes


class Files(Protocol):
    """A store's pictures and attachments. ``Store.append`` writes them, and ``replay.log.files`` reads them."""

    def names(self, game: str) -> dict[str, str]:
        """The name of each of a game's files, by its label in that game."""

    def read(self, name: str, number: int) -> Part | None: ...

    def lacking(self, names: Collection[str]) -> list[str]:
        """Those of these files that are not stored whole."""

    def write(self, parts: Sequence[Part]) -> None: ...

    def discard(self, names: Collection[str]) -> None:
        """Remove those of these files that no game has."""


class Store(Hashable, Protocol):
    """Many games, shared by any number of threads and processes. Any method may raise ``StoreUnavailable``.

    A game that was never begun reads as empty.
    """

    @property
    def files(self) -> Files: ...

    def append(self, game: str, append: Append) -> None:
        """Write all of ``append`` durably, or nothing. Raises ``KeyUsed``, or failing that ``Stale``."""

    def delete(self, game: str) -> None:
        """Remove all of a game in one step, with those of its files that no other game has. Its id is then free."""

    def head(self, game: str) -> Listing | None:
        """The game as of its last append."""

    def lengths(self, game: str) -> tuple[int, int]:
        """How many entries and comments the game has, in one cheap read. Open pages ask for this all the time."""

    def entries(self, game: str, after: int = 0, upto: int | None = None) -> list[Entry]:
        """The entries, secrets included. ``replay.projection.stored_game`` withholds those from readers."""

    def lines(self, game: str, after: int = 0, upto: int | None = None) -> list[bytes]:
        """The same entries as stored bytes."""

    def commentary(self, game: str, after: int = 0) -> list[Comment]: ...

    def receipts(self, game: str, key: str | None = None) -> list[Receipt]:
        """The receipt for ``key`` if there is one, or with no key all of them, in no order."""

    def private(self, game: str) -> dict[str, str]: ...

    def games(self, limit: int, cursor: int | None = None, *, unlisted: bool = False) -> Page:
        """The listed games, or with ``unlisted`` every game, from the last begun to the first."""

    def snapshot(self, game: str, name: str) -> bytes | None: ...

    def keep_snapshots(self, game: str, snapshots: Mapping[str, bytes]) -> None:
        """Cache a stored game's snapshots by name. A store may lose them, and drops them sooner than wait or fail."""

    def count(self, name: str, seconds: int) -> int:
        """Add one to a counter that all processes share, and give its value. It lapses ``seconds`` after its first."""

    def reset_count(self, name: str) -> None: ...

    def check_writable(self) -> None:
        """Raises ``StoreUnavailable`` if the store is full, or would refuse an append for another lasting reason."""

    def close(self) -> None: ...
