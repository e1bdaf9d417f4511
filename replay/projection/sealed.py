"""Reads the secret throws that a copy of a log has open, and finds the secrets that it lacks."""

from collections.abc import Iterator, Sequence

from domain.seating.lineage import Redealt
from domain.seating.registry import SEATING_FACTS, SECRET_THROWS, THROWS
from domain.seating.state import Drawn, Rolled
from replay.log.codec import FactReader
from replay.log.entry import Entry
from replay.projection.fold import live_line

_READER = FactReader(SEATING_FACTS)


def throw_of(entry: Entry) -> Rolled | Drawn | None:
    """The throw that an entry holds, in the open or under a seal that is open."""
    if entry.type not in THROWS:
        return None
    throw = _READER.secret(entry) if entry.type in SECRET_THROWS else _READER.fact(entry)
    return throw if isinstance(throw, Rolled | Drawn) else None


def is_withheld(entry: Entry) -> bool:
    return entry.seal is not None and entry.secret is None


def hides_throw(entry: Entry) -> bool:
    return entry.type in SECRET_THROWS and is_withheld(entry)


def order_of(entry: Entry) -> str | None:
    """An entry's order, with the outcome of a secret throw put back if its seal is open."""
    throw = throw_of(entry) if entry.type in SECRET_THROWS else None
    return throw.order if throw else entry.order


def lacking(log: Sequence[Entry]) -> Iterator[Entry]:
    """The entries whose secrets the game's last position rests on, and this copy does not hold."""
    live, _ = live_line(log)
    line = [entry for entry in log if entry.position in live]
    replaced = {at for entry in line if entry.type == Redealt.name for at in entry.data.get("lacked", ())}
    return (one for one in line if one.type not in SEATING_FACTS and is_withheld(one) and one.position not in replaced)


def holds_secrets(log: Sequence[Entry], seat: str, other: str) -> bool:
    """Whether the game has told ``seat`` anything that it has not told ``other``."""
    seals = (entry.seal for entry in log if entry.seal and entry.type not in SEATING_FACTS)
    return any(seat in seal.seats and other not in seal.seats for seal in seals)
