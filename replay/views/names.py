"""What to call an area, a piece and a bot, whatever the game."""

from domain.game import About
from domain.view.board import Area, Board, Counter
from domain.view.scene import Piece


def title_of(area: Area) -> str:
    """The area as it is lettered on a map, such as ``57 Seoul``."""
    return f"{area.number} {area.name}" if area.number and area.name else area.label


def bot_name(kind: str, about: About) -> str:
    """The name under which a bot takes a seat."""
    return f"The {kind} bot" + " (invents plausible facts)" * invents(about)


def invents(about: About) -> bool:
    """Whether the game asks its players for facts from their own table, which a bot can only make up."""
    return any(rule.status == "declared" for rule in about.rules)


def counter_of(board: Board, name: str, piece: Piece | None) -> Counter:
    """A piece's counter. One that nothing describes gets a grey marker, so that it is still drawn."""
    return (piece and piece.counter) or board.counters.get(name) or Counter(name, "", "#b9b2a0", "marker", "")
