"""Whose pieces are whose, as far as the log shows it. No rule gives ground to anyone, so maps shade only by these."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from domain.pieces import Pieces
from domain.prose import possessive
from replay.aar.analysis.chronicle import Chronicle
from replay.diagram.surface import Shade

COLOURS = ("#1f5fd6", "#d62718", "#7a2fc4", "#008f7a", "#e07800", "#3a3a3a")
"""For an import's sides, which have none of their own."""
LEAST_MOVES, MOSTLY = 2, 0.7
"""How often a side must have moved a piece, and what share of its moves that must be."""


def owners_of(story: Chronicle) -> Mapping[str, str]:
    """The side of each piece that was given one."""
    return state.owners if isinstance(state := story.match.state, Pieces) else {}


def shades_of(story: Chronicle) -> list[Shade]:
    """Each side's pieces. An import's have no owners, so they are told apart by who moved them, and the key says so."""
    if owners := owners_of(story):
        return [
            Shade(f"Where {possessive(side.name)} pieces stand", side.colour, _of(side.seat, owners))
            for side in story.board.sides
        ]
    movers = _movers(story)
    sides = zip(sorted(set(movers.values())), COLOURS, strict=False)
    return [Shade(f"Pieces moved mostly by {side}", colour, _of(side, movers)) for side, colour in sides]


def _of(side: str, sides: Mapping[str, str]) -> frozenset[str]:
    return frozenset(piece for piece, its in sides.items() if its == side)


def _movers(story: Chronicle) -> dict[str, str]:
    sides, moves = story.match.summary().sides, defaultdict[str, Counter[str]](Counter)
    for one in story.moments:
        if one.live and one.caption.kind == "move":
            for piece in one.caption.pieces:
                moves[piece][sides.get(one.caption.player, "")] += 1
    return {
        piece: side
        for piece, counts in moves.items()
        for side, count in counts.most_common(1)
        if side and count >= max(LEAST_MOVES, MOSTLY * counts.total())
    }
