"""An event as the log keeps it: its envelope, its canonical bytes and its hash."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from hashlib import sha256
from typing import Any

import msgspec

TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
"""How a time is written in a log and in the API. It is in UTC."""

GENESIS = "0" * 64
"""What the first entry's hash is chained to."""

UNHASHED = ("hash", "secret")
NESTED = {"data", "ruling", "seal", "secret"}
"""The fields that may hold objects and fractions, which JSON can spell in more than one way."""


class Seal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What everyone may know of a secret: who holds it, and the salted digest that binds it."""

    seats: list[str]
    commitment: str


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    position: int
    type: str
    version: int
    author: str
    """The seat whose order led to this, or ``dice`` or ``referee``."""
    time: str | None
    """The server's time in UTC. Null where no server saw the event: in a typed record or in selfplay."""
    order: str | None = None
    """On the first entry of a step, the order or throw that began it."""
    forced: bool = False
    """The step had one legal answer and was taken without asking."""
    standing: bool = False
    """The order was given by its seat's standing orders."""
    waived: list[str] = []
    """The rules that were overlooked, by consent, in judging the order."""
    data: dict[str, Any]
    ruling: dict[str, Any] | None = None
    seal: Seal | None = None
    secret: dict[str, Any] | None = None
    """``salt``, ``type``, ``version``, ``data`` and ``ruling``. Only the seal is hashed, so this can be withheld."""
    hash: str

    @property
    def holders(self) -> Collection[str]:
        """The seats that hold its secret, unless that is withheld."""
        return self.seal.seats if self.seal and self.secret else ()

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields

    def line(self) -> bytes:
        """The bytes that a store keeps and an archive shows: canonical values, in the envelope's order."""
        fields = self.fields()
        for name in fields.keys() & NESTED:
            fields[name] = msgspec.Raw(canonical(fields[name]))
        return msgspec.json.encode(fields)

    def chained_to(self, previous: str) -> "Entry":
        return msgspec.structs.replace(self, hash=digest(previous, self.fields()))

    def seen_by(self, seats: Collection[str]) -> "Entry":
        """This entry without its secret, unless one of ``seats`` holds it."""
        if self.seal is None or any(seat in seats for seat in self.seal.seats):
            return self
        return msgspec.structs.replace(self, secret=None)


from_line = msgspec.json.Decoder(Entry).decode
"""Read a line that a store kept. Lines from outside go through the archive's reader instead."""

_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode


def canonical(value: Any) -> bytes:
    return _encode(value).encode()


def digest(previous: str, fields: Mapping[str, Any]) -> str:
    """SHA-256 over the previous hash, in hexadecimal, followed by the entry's canonical bytes."""
    hashed = {name: value for name, value in fields.items() if name not in UNHASHED}
    return sha256(previous.encode() + canonical(hashed)).hexdigest()


def resalted(entries: Iterable[Entry], new_salt: Callable[[], str]) -> list[Entry]:
    """A copy of the log in which each open secret is sealed with a new salt."""
    log: list[Entry] = []
    for entry in entries:
        if entry.seal and entry.secret:
            secret = {**entry.secret, "salt": new_salt()}
            entry = msgspec.structs.replace(entry, seal=Seal(entry.seal.seats, commitment_to(secret)), secret=secret)
        log.append(entry.chained_to(log[-1].hash if log else GENESIS))
    return log


def commitment_to(secret: Mapping[str, Any]) -> str:
    return sha256(canonical(secret)).hexdigest()
