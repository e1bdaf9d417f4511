"""Where each seat's notices go, as kept among a game's private values."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from config.settings.notices import EMAIL
from workers.commands.seats.tokens import TOKEN, hash_of, of_kind

ADDRESS = "address:"
"""The hash of the token that set it, a space, and the address."""
ASKED = "address-asked:"
"""The hash of the code that was mailed, a space, and the ``ADDRESS`` value that it would confirm."""
CONFIRMED = "address-confirmed:"
"""The ``ADDRESS`` value that was confirmed. Any other, set before or since, is not."""

State = Literal["unconfirmed", "asked", "confirmed"]


@dataclass(frozen=True)
class Address:
    holder: str
    token_hash: str
    text: str

    @property
    def stored(self) -> str:
        return f"{self.token_hash} {self.text}"

    def asked_with(self, code: str) -> str:
        return f"{hash_of(code)} {self.stored}"

    def state(self, private: Mapping[str, str]) -> State:
        """How far the address is confirmed. A webhook always is, since the operator has listed its host."""
        if not EMAIL.fullmatch(self.text) or private.get(CONFIRMED + self.holder) == self.stored:
            return "confirmed"
        return "asked" if private.get(ASKED + self.holder, "").partition(" ")[2] == self.stored else "unconfirmed"


def addresses(private: Mapping[str, str]) -> dict[str, Address]:
    """Each holder's address. One lapses with the token that set it, so whoever has lost a seat hears no more."""
    found = {}
    for holder, value in of_kind(ADDRESS, private).items():
        token_hash, _, text = value.partition(" ")
        if text and secrets.compare_digest(token_hash, private.get(TOKEN + holder, "")):
            found[holder] = Address(holder, token_hash, text)
    return found
