"""What checking a log's hashes, dice and secrets found, as ``verify`` and the API give it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from domain.prose import counted
from replay.log.entry import Entry
from replay.log.verify import BrokenLog, Verified, verify


def verification_view(log: Sequence[Entry]) -> dict[str, Any]:
    try:
        found = verify(log)
    except BrokenLog as fault:
        return {"ok": False, "lines": [str(fault)]}
    return {"ok": True, "lines": list(verified_lines(found)), **asdict(found)}


def verified_lines(found: Verified) -> Iterator[str]:
    yield f"The chain holds: {counted(found.events, 'event')}, ending in {found.head}."
    yield f"Dice: {counted(found.proved, 'throw')} proved; {found.declared} declared by players, on trust."
    if found.opened or found.withheld:
        yield f"Secrets: {found.opened} opened and as sealed; {found.withheld} withheld."
    yield from (f"Note: {remark}" for remark in found.remarks)
