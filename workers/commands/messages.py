"""What can be asked of the handler, and what it answers. All are plain JSON values, so a queue can carry them.

A command holds the hashes of tokens, never a token. Run twice, it has the effect and outcome of one run.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Literal, Protocol

from msgspec import Struct, json

from domain.seating.disputes.motions import is_business
from domain.seating.state import DiceMode
from replay.log.archive import Comment
from replay.log.entry import Entry
from workers.notices.commands import ConfirmAddress, Notify, SendTest, SetAddress


class _Command(Struct, frozen=True, tag=str.lower):
    game_id: str


class Retry(Struct, frozen=True):
    """One try of a request that issues tokens, and has an idempotency key. See ``workers.commands.seats.retries``."""

    key_hash: str
    fingerprint: str
    """The request's hash, which is the same for every try."""
    token_hashes: dict[str, str]
    """The hashes of this try's tokens, by holder."""


class Issuing(_Command, frozen=True, kw_only=True):
    """A command whose answer holds new tokens."""

    retry: Retry | None = None


class Settle(_Command, frozen=True, kw_only=True):
    """A token that was issued under an idempotency key has been used, so the key stops."""

    key_hash: str
    attempt: str


class Create(Issuing, frozen=True, kw_only=True):
    game: str
    token_hashes: dict[str, str]
    """By holder: each seat, and the spectator."""
    scenario: str | None = None
    title: str = ""
    dice: DiceMode = "server"
    readings: dict[str, str] = {}
    options: dict[str, str] = {}
    """As in a record's header, readings may be named here too."""
    public: bool = False
    bots: dict[str, str] = {}
    data: dict[str, str] = {}
    """An owner's files, as text, by name."""
    data_version: str | None = None
    umpire: bool = False
    silence_days: int = 90


class Join(Issuing, frozen=True, kw_only=True):
    token_hash: str
    new_token_hash: str
    name: str = ""
    entropy: str = ""


class ReplaceToken(Issuing, frozen=True, kw_only=True):
    holder: str
    """A seat, or the spectator."""
    token_hash: str
    """The hash of the asking seat's token."""
    new_token_hash: str


class Reseat(_Command, frozen=True, kw_only=True):
    """Replace a token for the operator. It needs no token itself, so no route may send it."""

    holder: str
    new_token_hash: str


class Order(_Command, frozen=True, kw_only=True, omit_defaults=True):
    seat: str
    token_hash: str
    order: str
    expected: int
    key: str
    """The idempotency key. Each seat has its own set."""
    by_piece: bool = False
    """``expected`` may be behind, as long as nobody else has touched the order's pieces since."""
    lenient: bool = False
    """``expected`` may be behind, as long as what has happened since leaves the seat the same question."""


class Annotate(_Command, frozen=True, kw_only=True):
    """Add a remark to the commentary, or edit or withdraw one."""

    author: str
    token_hash: str
    key: str
    """The idempotency key. Each author has their own set."""
    kind: str
    at: int = 0
    data: dict[str, Any] = {}
    private: bool | None = None
    """Left out, a new remark is public and an edited one stays as it was, as any does after the end."""
    replaces: int | None = None
    """By the store's number. The remark stays at its position."""
    revision: int | None = None
    """The revision of the remark that its author last saw, or 0 for none. If another stands, the write is refused."""


class BotTurn(_Command, frozen=True):
    """Let the bot play until the game waits for a person. If no bot is due, nothing happens."""


class Owning(_Command, frozen=True, kw_only=True):
    """A command that only the owner of an import, a copy or a sandbox may give."""

    token_hashes: list[str]
    """The hashes of the tokens that were shown as proof."""


class Rename(Owning, frozen=True, kw_only=True):
    title: str


class Delete(Owning, frozen=True, kw_only=True):
    """Remove the game. If it is gone already, nothing happens."""


class Import(Issuing, frozen=True, kw_only=True):
    entries: Sequence[Entry]
    commentary: Sequence[Comment] = ()
    listed: bool = True
    public: bool = True
    annotator_hash: str | None = None
    """The hash of the token that may add to its commentary. Without one, nobody may."""
    pictures_of: str | None = None
    """The game in this store whose pictures it has."""
    title: str = ""
    """The title that its owner gave the game which it is made from, if any."""


class _Descend(Import, frozen=True, kw_only=True):
    """Store another game's entries, as the asker may see them, as the beginning of a private game to be played."""

    parent: str
    token_hashes: dict[str, str]
    dice: DiceMode = "server"
    bots: dict[str, str] = {}
    listed: bool = False
    public: bool = False


class Fork(_Descend, frozen=True, kw_only=True):
    readings: dict[str, str] = {}


class Resume(_Descend, frozen=True, kw_only=True):
    """Go on with an unfinished game that was played elsewhere."""


Command = (
    Create
    | Join
    | ReplaceToken
    | Reseat
    | Settle
    | Order
    | Annotate
    | BotTurn
    | Fork
    | Resume
    | Import
    | Rename
    | Delete
    | SetAddress
    | ConfirmAddress
    | SendTest
    | Notify
)

Ground = Literal[
    "unknown-game",
    "bad-token",
    "not-a-seat",
    "not-your-token",
    "join-first",
    "bad-create-key",
    "read-only",
    "out-of-turn",
    "stale",
    "already-joined",
    "key-reused",
    "illegal",
    "broken-log",
    "unusable",
]


class Accepted(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    """The command's entries are those past ``after``, up to ``position``."""

    after: int
    position: int
    comment: int = 0
    """The store's number for what an ``Annotate`` wrote."""


class Refused(Struct, frozen=True, tag=str.lower):
    """The command was refused, and nothing was written. ``ground`` is the API's error code."""

    ground: Ground
    message: str
    details: dict[str, Any] = {}


Outcome = Accepted | Refused


class Denied(Exception):
    """Ends a command or a request with a ``Refused``."""

    def __init__(self, ground: Ground, message: str, **details: Any) -> None:
        super().__init__(message)
        self.refused = Refused(ground, message, details)


def unless_refused(outcome: Outcome) -> Accepted:
    """The outcome of a command that was accepted. Raises ``Denied`` for one that was not."""
    if isinstance(outcome, Refused):
        raise Denied(outcome.ground, outcome.message, **outcome.details)
    return outcome


class Pending(Exception):
    """The command is queued, and no worker has answered in time. It will be run when one does."""

    def __init__(self, command: Command, ticket: str | None = None) -> None:
        self.command = command
        self.ticket = ticket or command_id(command)
        """The id under which it is queued. An earlier release may have given the same command another."""
        super().__init__(self.ticket)
        self.answer: dict[str, Any] = {}
        """What the sender must be told now because nobody keeps it, such as a new token."""


def is_slow(command: Command) -> bool:
    """Whether it is kept out of other orders' way. A bot thinks, and business such as a rewind reads the whole log."""
    if isinstance(command, Order):
        return is_business(command.order) and command.order.casefold().split() != ["undo"]
    return isinstance(command, BotTurn)


def command_id(command: Command) -> str:
    """The same for every retry of a command. It names the command in logs, in the queue and in a 202's address."""
    return sha256(json.encode(command, order="deterministic")).hexdigest()[:32]


class Dispatcher(Protocol):
    """Gets a command to the handler, wherever that runs."""

    def dispatch(self, command: Command) -> Outcome:
        """Have the command run, and give its outcome. Raises ``StoreUnavailable`` or ``Pending``."""
