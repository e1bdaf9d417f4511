"""The commands of play by mail. None adds to a game's log."""

from msgspec import Struct


class SetAddress(Struct, frozen=True, tag=str.lower):
    game_id: str
    token_hash: str
    address: str
    """An email address or a webhook's URL. Blank clears it."""


class ConfirmAddress(Struct, frozen=True, tag=str.lower):
    game_id: str
    code_hash: str
    """The hash of the code that was mailed to the address. No token is needed with it."""


class SendTest(Struct, frozen=True, tag=str.lower):
    game_id: str
    token_hash: str
    key: str
    """New for each request, so that a command which is run twice sends once."""


class Notify(Struct, frozen=True, tag=str.lower):
    """Tell those who have an address of the entries past ``after``, up to ``position``."""

    game_id: str
    after: int
    position: int
