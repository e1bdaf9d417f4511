"""The checks that a soak makes during play: listed orders are accepted, and refused ones change nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from typing import Any

import msgspec

from domain.errors import Refusal
from domain.events import Event
from domain.match import Match
from domain.waiting import Choice
from replay.log.archive import Archive
from workers.bots.selfplay import BotGame
from workers.engine.log_writer import LogWriter


class Breach(Exception):
    """A soak's check has failed. It is a fault in this program, never in a user's input."""

    def __init__(self, position: int, what: str) -> None:
        super().__init__(f"Position {position}: {what}")


@dataclass(frozen=True)
class Played:
    archive: Archive
    live: Sequence[bytes]
    """The fingerprint of the live match after each entry."""
    tried: Counter[str]
    """How many orders were ``accepted`` and ``refused`` on trial, besides those that the bots gave."""


def fingerprint(match: Match) -> bytes:
    return sha256(msgspec.json.encode([match.position, match.seating, match.state], order="deterministic")).digest()


@dataclass
class _FingerprintingWriter(LogWriter):
    live: list[bytes] = field(default_factory=list)

    def _write(self, event: Event, author: str, **envelope: Any) -> None:
        super()._write(event, author, **envelope)
        self.live.append(fingerprint(self.match))


def play(
    game: str,
    scenario: str | None,
    seed: int,
    stride: int = 1,
    bots: Mapping[str, str] | None = None,
    options: Mapping[str, str] | None = None,
) -> Played:
    """Play as ``selfplay`` does, but at each decision try one listed order in ``stride``, and some wrong ones."""
    bot_game = BotGame.begin(game, scenario, seed, bots, writer_type=_FingerprintingWriter, options=options)
    log_writer, random, tried = bot_game.log_writer, Random(seed), Counter[str]()
    assert isinstance(log_writer, _FingerprintingWriter)
    once_legal: list[str] = []
    for seat, choices in bot_game.play():
        tried["accepted"] += _try_listed(log_writer.match, seat, _sample(choices, stride, random))
        once_legal.append(random.choice(choices).order if choices else _last_order(log_writer))
        wrong = [(seat, "no such order"), (seat, "roll 6"), (seat, random.choice(once_legal))]
        wrong += [(other, once_legal[-1]) for other in log_writer.match.seats if other != seat]
        tried["refused"] += sum(_try_unlisted(log_writer, *order) for order in wrong)
        if fingerprint(log_writer.match) != log_writer.live[-1]:
            raise Breach(log_writer.match.position, "listing or judging orders changed the state")
    if log_writer.match.summary().result is None:
        raise Breach(log_writer.match.position, "the game waits for nobody, yet has no result")
    return Played(Archive.of(log_writer.entries), log_writer.live, tried)


def _last_order(log_writer: LogWriter) -> str:
    return next((entry.order for entry in reversed(log_writer.entries) if entry.order), "end")


def _sample(choices: Sequence[Choice], stride: int, random: Random) -> list[str]:
    """One order in ``stride``, and at least one of each verb, so that rare kinds are always tried."""
    by_verb: dict[str, list[str]] = {}
    for choice in choices:
        by_verb.setdefault(choice.order.split()[0], []).append(choice.order)
    return [order for kind in by_verb.values() for order in random.sample(kind, max(1, len(kind) // stride))]


def _try_listed(match: Match, seat: str, orders: Sequence[str]) -> int:
    for order in orders:
        try:
            match.decide(seat, order)
        except Refusal as refusal:
            raise Breach(
                match.position, f"'{order}' is listed, but rule {refusal.rule} refuses it: {refusal}"
            ) from None
    return len(orders)


def _try_unlisted(log_writer: LogWriter, seat: str, order: str) -> bool:
    """Give the order if the rules refuse it, and say whether they did. A legal one would change the game."""
    position, head = len(log_writer.entries), log_writer.head
    try:
        log_writer.match.decide(seat, order)
    except Refusal:
        with suppress(Refusal):
            log_writer.order(seat, order)
        if (len(log_writer.entries), log_writer.head) != (position, head):
            raise Breach(position, f"'{seat} {order}' is refused, yet something was appended") from None
        return True
    return False
