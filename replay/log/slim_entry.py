"""As much of a stored entry as a fold needs. Passing over the rulings and hashes halves the time of a rebuild."""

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
    """A sealed entry is read whole, so that it passes the one filter of secrets. So is a rewind, for its target."""
    slim = _decode(line)
    return from_line(line) if slim.seal or slim.type == Rewound.name else slim
