"""What to call an area, a piece and a turn, whatever the game."""

import re

from domain.view.board import Area, Board, Counter
from domain.view.scene import Piece

LONGEST_NUMBER = 5


def number_of(area: Area) -> str:
    """The id, where it is a number that players use. One that only spells the name is not shown."""
    numbered = not area.off_map and len(area.id) <= LONGEST_NUMBER and any(map(str.isdigit, area.id))
    return area.id if numbered or not area.name else ""


def name_of(area: Area) -> str:
    """The name, unless it only repeats the number, as a plain hex's does."""
    return "" if number_of(area) and area.name.casefold().removeprefix("hex ") == area.id.casefold() else area.name


def in_words(area: Area) -> str:
    name, number = name_of(area), number_of(area)
    return f"{name} ({number})" if name and number else name or number


def counter_of(board: Board, name: str, piece: Piece | None) -> Counter:
    """A piece that nothing describes is still drawn, as a grey marker."""
    return (piece and piece.counter) or board.counters.get(name) or Counter(name, "", "#b9b2a0", "marker", "")


def turn_name(turn: str) -> str:
    """For the middle of a sentence. A game may call its turns ``3`` or ``J1``, or else ``Day 1`` or ``set-up``."""
    return f"turn {turn}" if re.fullmatch(r"\S*\d\S*( to .*)?", turn) else re.sub("^Turn ", "turn ", turn)
