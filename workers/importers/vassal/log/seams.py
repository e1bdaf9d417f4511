"""Compares the position that ends one log with the one that opens another."""

from collections import defaultdict

from domain.view.surfaces import Tabletop
from workers.importers.vassal.log.view import STAND_IN


def changed_pieces(before: Tabletop, after: Tabletop) -> list[str]:
    """The ids, from either tabletop, of the pieces that came, went, moved or were altered.

    Heights, drawing order, moved flags, art and whatever follows a property differ between honest files, and do not
    count. A hidden piece's id lasts for one log, so it is matched with any that looks the same in the same place.
    """
    unmatched = defaultdict(list)
    for piece in before.spots:
        unmatched[_likeness(before, piece)].append(piece)
    changed = []
    for piece in after.spots:
        if alike := unmatched.get(_likeness(after, piece)):
            alike.pop()
        else:
            changed.append(piece)
    return list(dict.fromkeys([*changed, *(piece for pieces in unmatched.values() for piece in pieces)]))


def _likeness(tabletop: Tabletop, piece: str) -> tuple[object, ...]:
    spot, face = tabletop.spots[piece], tabletop.faces[piece]
    return STAND_IN if piece.startswith(STAND_IN) else piece, spot.surface, spot.x, spot.y, face.condition
