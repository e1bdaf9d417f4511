"""When two positions at an open table count as the same.

The order of a stack and marks such as "moved" are left out, since programs change those by themselves.
"""

from collections import Counter
from collections.abc import Hashable

from domain.view.surfaces import Tabletop

STAND_IN = "hidden-"
"""How the id of a hidden piece begins. It may have another in the next log, so such pieces are told apart by place."""


def identity(piece: str) -> str:
    return "" if piece.startswith(STAND_IN) else piece


def likeness(table: Tabletop, piece: str) -> Hashable:
    """Which piece this is, where it lies, and in what condition."""
    spot, face = table.spots[piece], table.faces.get(piece)
    return identity(piece), spot.surface, spot.x, spot.y, face and face.condition


def differing(table: Tabletop, other: Tabletop) -> set[str]:
    """The pieces of ``table`` that have no like in ``other``."""
    unmatched = Counter(likeness(other, piece) for piece in other.spots)
    found = set()
    for piece in table.spots:
        unmatched[key := likeness(table, piece)] -= 1
        if unmatched[key] < 0:
            found.add(piece)
    return found
