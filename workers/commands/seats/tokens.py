"""A game's private values: the hash of each holder's token, and the seed of each dice chain."""

import secrets
from collections.abc import Mapping
from hashlib import sha256

from domain.record.model import ANNOTATOR as ANNOTATOR
from domain.seating.disputes.state import UMPIRE
from replay.log.store import Listing
from workers.commands.messages import Denied

SPECTATOR = "spectator"
TOKEN = "token:"
SEED = "seed:"


def new_token() -> str:
    return secrets.token_hex(24)


def hash_of(token: str) -> str:
    """The stored hash of a token. A token is 192 random bits, so it needs no salt and no stretching."""
    return sha256(token.encode()).hexdigest()


def filed(kind: str, values: Mapping[str, str]) -> dict[str, str]:
    """The values as a game's private values, with the prefix ``kind`` before each name."""
    return {kind + name: value for name, value in values.items()}


def of_kind(kind: str, private: Mapping[str, str]) -> dict[str, str]:
    """The private values that have the prefix ``kind``, by their names without it."""
    return {name.removeprefix(kind): value for name, value in private.items() if name.startswith(kind)}


def holder_of(private: Mapping[str, str], token_hash: str) -> str:
    """Whose token this is: a seat, the umpire, ``ANNOTATOR`` or ``SPECTATOR``. Raises ``Denied``."""
    for holder, known in of_kind(TOKEN, private).items():
        if secrets.compare_digest(known, token_hash):
            return holder
    raise Denied("bad-token", "That token is not one of this game's. A token stops once it is joined or replaced.")


def check_word(private: Mapping[str, str]) -> str:
    """The word that the joined umpire tells the seats. It is made from a token that only the umpire has seen."""
    digits = hash_of(f"check word {private[TOKEN + UMPIRE]}")
    return "-".join(digits[start : start + 4] for start in (0, 4, 8))


def check_live(head: Listing) -> None:
    if head.read_only:
        raise Denied("read-only", "This game was imported, so it can be read but not played.")


def acting_seat(head: Listing, private: Mapping[str, str], token_hash: str | None) -> str:
    """The seat, or the umpire, for which a token may act."""
    check_live(head)
    if token_hash is None:
        raise Denied("bad-token", "Only a seat can act. Send its token as 'Authorization: Bearer TOKEN'.")
    holder = holder_of(private, token_hash)
    if holder in (SPECTATOR, ANNOTATOR):
        raise Denied("not-a-seat", f"The {holder}'s token can read this game, but not act in it.")
    return holder


def author_of(private: Mapping[str, str], token_hash: str | None) -> str:
    """The author as whom a token adds to the commentary."""
    advice = "To annotate a game that you can only read, make your own copy of it."
    if token_hash is None:
        raise Denied("bad-token", f"Writing needs a token, sent as 'Authorization: Bearer TOKEN'. {advice}")
    holder = holder_of(private, token_hash)
    if holder == SPECTATOR:
        raise Denied("not-a-seat", f"The spectator's token cannot write in this game. {advice}")
    return holder
