"""What to call an area, a piece, a bot and a player, whatever the game."""

from domain.game import About
from domain.match import Match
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


def players_at(match: Match) -> list[str]:
    """Who plays at a table, each with any side: those whom an import names, or else the seats."""
    named = match.summary().sides.items() or [(match.seating.players.get(seat, ""), seat) for seat in match.seats]
    return [f"{name} ({side})" if name and side else name or side for name, side in named]
