"""Reads only the parts of a stored entry that a fold needs. Skipping rulings and hashes halves a rebuild's time."""

import msgspec

from domain.seating.disputes.facts import Rewound
from replay.log.entry import Entry, Seal, from_line


class SlimEntry(msgspec.Struct, frozen=True, gc=False):
    position: int
    type: str
    version: int
    data: msgspec.Raw
    order: str | None = None
    seal: Seal | None = None


_decode = msgspec.json.Decoder(SlimEntry).decode


def slim_entry_of(line: bytes) -> SlimEntry | Entry:
    """Read a stored line. A sealed entry is read whole, to be filtered for secrets, and so is a rewind."""
    slim = _decode(line)
    return from_line(line) if slim.seal or slim.type == Rewound.name else slim
