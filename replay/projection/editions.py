"""Lets stored games with the same setup share one edition, and so build its rules once."""

from dataclasses import fields
from hashlib import sha256
from weakref import WeakValueDictionary

from msgspec import Raw, Struct, json

from domain.game import Setup
from domain.match import Edition
from replay.log.codec import edition_of
from replay.log.entry import from_line

_in_use: WeakValueDictionary[bytes, Edition] = WeakValueDictionary()


class _Undecoded(Struct):
    version: int
    data: dict[str, Raw]


def shared_edition(first_line: bytes) -> Edition:
    """The edition that a stored log pins. It is looked up by its stored bytes, since pinned data is slow to decode."""
    first = json.decode(first_line, type=_Undecoded)
    key = sha256(json.encode([first.version, *(first.data.get(field.name) for field in fields(Setup))])).digest()
    return _in_use.get(key) or _in_use.setdefault(key, edition_of(from_line(first_line)))
