"""Counter art, pile order and place names as JSON, so that the viewer's map need not work them out again."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, tostring

import msgspec

from domain.view.board import Board
from domain.view.scene import Piece
from replay.diagram.counter_art import card, is_weakened, mark_sign, pile_order, printing
from replay.log.codec import plain
from replay.views.names import counter_of, title_of

PlainPieces = Mapping[str, Mapping[str, Any]]


def board_data(board: Board) -> dict[str, Any]:
    """The board, with each area's ``title`` and each side's blank ``card``."""
    return {
        **plain(board),
        "areas": [{**plain(area), "title": title_of(area)} for area in board.areas],
        "sides": [{**plain(side), "card": _markup(card(board, side.seat, side.colour))} for side in board.sides],
    }


class Looks:
    """Works out each piece's look: its art and its place in a pile.

    ``number`` puts a value among the document's parts and returns its index. Each look and each shape is sent once.
    """

    def __init__(self, board: Board, number: Callable[[Any], int]) -> None:
        self._board, self._number = board, number
        self._known: dict[tuple[str, bytes], int] = {}

    def changed(self, before: PlainPieces, after: PlainPieces) -> dict[str, int]:
        """The index of the new look of each piece that has appeared, or has done more than move."""
        return {
            name: self._index(name, piece)
            for name, piece in after.items()
            if piece != (was := before.get(name)) and (was is None or _unplaced(piece) != _unplaced(was))
        }

    def _index(self, name: str, fields: Mapping[str, Any]) -> int:
        key = name, msgspec.json.encode(_unplaced(fields))
        if key not in self._known:
            self._known[key] = self._number(self._look(name, msgspec.convert(fields, Piece)))
        return self._known[key]

    def _look(self, name: str, piece: Piece) -> dict[str, Any]:
        board, counter = self._board, counter_of(self._board, name, piece)
        return {
            "card": self._whole(card(board, counter.seat, counter.colour)),
            "lit": self._whole(card(board, counter.seat, counter.colour, lit=True)),
            "usual": [self._whole([one]) for one in printing(board, counter, piece)],
            "small": [self._whole([one]) for one in printing(board, counter, piece, small=True)],
            "signs": {mark: self._whole(mark_sign(board, mark)) for mark in piece.marks},
            "order": list(pile_order(name, piece)),
            "weakened": is_weakened(board, piece),
        }

    def _whole(self, shapes: Iterable[Element]) -> int:
        return self._number(_markup(shapes))


def _unplaced(piece: Mapping[str, Any]) -> dict[str, Any]:
    return {**piece, "at": ""}


def _markup(shapes: Iterable[Element]) -> str:
    return "".join(tostring(one, encoding="unicode") for one in shapes)
