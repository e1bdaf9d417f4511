"""Checks that a log is the one that was written: its hash chain, its seals and its dice. No rule is run."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from domain.chance import secret_throws, throws
from domain.chance.proofs import WORD, link_above
from domain.errors import StaffrideError, UnusableInput
from domain.events import Fact
from domain.seating.disputes.facts import Rewound
from domain.seating.lineage import Descended
from domain.seating.registry import SEATING_FACTS
from domain.seating.state import (
    Created,
    DiceCommitted,
    Drawn,
    DrawnInSecret,
    InSecret,
    Joined,
    Rolled,
    RolledInSecret,
    Sealed,
    SealedDraw,
    SealedRoll,
    Seating,
    StatedRoll,
    Throw,
    TokenReplaced,
)
from domain.table.facts import LogOpened
from domain.waiting import Draw, Roll
from replay.log.codec import FactReader
from replay.log.entry import GENESIS, Entry, commitment_to, digest

SHA256 = re.compile(r"[0-9a-f]{64}")
SHORTEST_HEAD = 12
_READER = FactReader(SEATING_FACTS)

T = TypeVar("T")


class BrokenLog(StaffrideError):
    """A log that does not verify. ``position`` is the first that cannot be trusted."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(f"Position {position}: {reason}")
        self.position = position


@dataclass
class Verified:
    """What a sound log was found to hold."""

    events: int = 0
    head: str = GENESIS
    proved: int = 0
    declared: int = 0
    opened: int = 0
    withheld: int = 0
    sealed_throws: int = 0
    """Secret throws that are withheld, and so count as neither proved nor declared."""
    remarks: list[str] = field(default_factory=list)
    """Things that a player should know, though they break no proof."""


def verify(entries: Sequence[Entry]) -> Verified:
    """Check the chain, the seals and the dice. Raises ``BrokenLog`` at the first bad position."""
    if not entries:
        raise BrokenLog(1, "the log is empty.")
    verifier = _Verifier()
    for position, entry in enumerate(entries, 1):
        try:
            verifier.take(position, entry)
        except _Fault as fault:
            raise BrokenLog(position, str(fault)) from None
    if sealed := verifier.found.sealed_throws:
        verifier.found.remarks.append(
            f"Secret throws withheld from this copy: {sealed}. Their seals are in the chain, so they cannot be "
            "changed. An archive taken after the game's end opens them, to be checked in full."
        )
    if any(entry.type == LogOpened.name for entry in entries):
        verifier.found.remarks.append(
            "This game's rolls were made elsewhere, so they cannot be proved. The chain shows only that they have "
            "not been changed since they were imported."
        )
    return verifier.found


def find_head(entries: Sequence[Entry], head: str) -> int:
    """The position that has this hash, or a hash that begins so. Raises ``BrokenLog`` if none has."""
    head = head.strip().lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_HEAD},64}}", head):
        raise UnusableInput(
            f"'{head}' is no hash. Give its 64 hexadecimal digits, or at least the first {SHORTEST_HEAD}."
        )
    for entry in entries:
        if entry.hash.startswith(head):
            return entry.position
    reason = f"the log ends at position {len(entries)}, and no event in it has the hash {head}."
    raise BrokenLog(len(entries) + 1, f"{reason} Its tail was cut or rewritten, or the hash is of another game.")


class _Fault(Exception):
    """What is wrong with the entry being checked."""


@dataclass
class _Verifier:
    found: Verified = field(default_factory=Verified)
    seating: Seating = field(default_factory=Seating)
    hashes: dict[int, str] = field(default_factory=dict)

    def take(self, position: int, entry: Entry) -> None:
        if entry.position != position:
            raise _Fault(f"event {entry.position} stands here. An event was removed, repeated, moved or renumbered.")
        if entry.hash != digest(self.found.head, entry.fields()):
            raise _Fault("the hash does not follow from this event and the one before it. The event was changed.")
        if (entry.type == Created.name) != (position == 1):
            raise _Fault(f"a log has one '{Created.name}' event, which is its first.")
        self.found.events, self.found.head = position, entry.hash
        self.hashes[position] = entry.hash
        self._check_seal(entry)
        if entry.type in SEATING_FACTS:
            fact = _read(entry, entry.type, entry.version, _READER.fact)
            self._check_fact(entry, fact)
            fact.apply(self.seating)

    def _check_seal(self, entry: Entry) -> None:
        if entry.secret is None:
            self.found.withheld += entry.seal is not None
        elif entry.seal is None:
            raise _Fault("the event has a secret but no seal. The secret was added.")
        elif entry.seal.commitment != commitment_to(entry.secret):
            raise _Fault("the opened secret is not the one that was sealed.")
        else:
            self.found.opened += 1

    def _check_fact(self, entry: Entry, fact: Fact[Any]) -> None:
        match fact:
            case SealedRoll() | SealedDraw():
                raise _Fault(f"a '{entry.type}' belongs under a seal, and is no event of its own.")
            case RolledInSecret() | DrawnInSecret():
                self._check_secret_throw(entry, fact)
            case Rolled() | Drawn():
                self._check_throw(entry, fact)
            case Rewound() if not 1 <= fact.to < entry.position:
                raise _Fault(f"play is rewound to {fact.to}, which is not an earlier position.")
            case Descended() if self.hashes.get(fact.at) != fact.hash:
                raise _Fault(f"the game is said to be {fact.name} from a position {fact.at} that this log lacks.")
            case Descended():
                self.found.remarks.append(
                    f"At position {entry.position} the game was {fact.name} from position {fact.at} of another game, "
                    f"with new seats and {fact.dice} dice. What follows is no part of that game."
                )
            case DiceCommitted() if not SHA256.fullmatch(fact.commitment) or fact.links < 1:
                raise _Fault("the commitment is not to a chain of SHA-256 links.")
            case DiceCommitted() if self.seating.links_left:
                self.found.remarks.append(
                    f"At position {entry.position} the server began a new dice chain ({fact.reason}) with "
                    f"{self.seating.links_left} links of the last one unspent. A host could choose the dice that way."
                )
            case TokenReplaced():
                self.found.remarks.append(
                    f"At position {entry.position} the {fact.holder} token was replaced (by: {fact.by}), "
                    "so it may have changed hands."
                )
            case Joined() if fact.seat in self.seating.entropy:
                self.found.remarks.append(
                    f"At position {entry.position} {fact.seat} joined again, which changes the dice that follow."
                )

    def _check_throw(self, entry: Entry, throw: Rolled | Drawn) -> None:
        thrown = _thrown(throw)
        by_consent = isinstance(throw, StatedRoll) and entry.order is None  # It follows the verdict that allowed it.
        if entry.order != throw.order and not by_consent:
            raise _Fault(f"the event holds '{throw.order}', but its order is '{entry.order or ''}'.")
        if throw.link is not None or throw.number is not None:
            self._check_proof(throw, thrown)
            self.found.proved += 1
        elif isinstance(thrown, Draw) and len(thrown.among) == 1:
            return
        elif self.seating.dice == "server":
            raise _Fault(f"the server throws the dice in this game, but '{throw.order}' has no proof.")
        else:
            self.found.declared += 1

    def _check_proof(self, throw: Rolled | Drawn, thrown: Roll | Draw) -> None:
        proved = throws.proved(thrown, self.seating, self._next_link(throw))
        if throw.order != proved.order:
            raise _Fault(f"the log says '{throw.order}', but its proof gives '{proved.order}'. The throw was changed.")

    def _next_link(self, throw: Throw) -> str:
        if self.seating.links_left < 1:
            raise _Fault("the throw has a proof, but no committed dice chain has a link left for it.")
        if throw.link is None or not SHA256.fullmatch(throw.link) or link_above(throw.link) != self.seating.link:
            raise _Fault("the throw's link is not the next of the committed dice chain.")
        if throw.number != (due := self.seating.throws + 1):
            raise _Fault(f"the throw is numbered {throw.number}, but it is the server's throw {due}.")
        return throw.link

    def _check_secret_throw(self, entry: Entry, outside: InSecret) -> None:
        if entry.order != outside.order or entry.seal is None:
            raise _Fault(f"a secret throw has a seal, and the order '{outside.order}'.")
        by_server = outside.link is not None or outside.number is not None
        if by_server:
            self._next_link(outside)
            if self.seating.root is None:
                raise _Fault("the throw is secret, but no tree of leaves was committed, so nothing could prove it.")
        elif self.seating.dice == "server":
            raise _Fault(f"the server throws the dice in this game, but '{outside.order}' has no proof.")
        if entry.secret is None:
            self.found.sealed_throws += 1
            return
        throw = _opened(entry, entry.secret, outside)
        if not by_server:
            self.found.declared += 1
        elif all(map(SHA256.fullmatch, [throw.leaf or "", *throw.path])) and secret_throws.is_proved(
            throw, self.seating
        ):
            self.found.proved += 1
        else:
            raise _Fault(f"the seal holds '{throw.order}', which its committed leaf does not give. It was changed.")


def _opened(entry: Entry, secret: Mapping[str, Any], outside: InSecret) -> Sealed:
    name, version = secret.get("type"), secret.get("version")
    if name not in (SealedRoll.name, SealedDraw.name) or not isinstance(version, int) or "data" not in secret:
        raise _Fault("the seal of a secret throw holds no throw.")
    throw = _read(entry, name, version, _READER.secret)
    assert isinstance(throw, Sealed)
    _thrown(throw)
    unlinked = throw.link is None and throw.number is None
    if not unlinked or secret_throws.outside_of(throw) != replace(outside, link=None, number=None):
        raise _Fault(f"the seal holds '{throw.order}', which is not the throw that the event announces.")
    return throw


def _read(entry: Entry, name: str, version: int, read: Callable[[Entry], T]) -> T:
    try:
        return read(entry)
    except UnusableInput as fault:
        if version > SEATING_FACTS[name].version:
            raise
        raise _Fault(str(fault).removeprefix(f"Position {entry.position}: ")) from None


def _thrown(throw: Rolled | Drawn) -> Roll | Draw:
    """The roll or draw that a throw claims to answer. Raises ``_Fault`` if the outcome is impossible for it."""
    if isinstance(throw, Drawn):
        if throw.drawn not in throw.among:
            raise _Fault(f"'{throw.drawn}' is not among what could be drawn.")
    elif not throw.faces or not all(1 <= face <= throw.sides <= WORD for face in throw.faces):
        raise _Fault(f"'{throw.order}' cannot come up on dice of {throw.sides} sides.")
    return throws.answered_by(throw)
