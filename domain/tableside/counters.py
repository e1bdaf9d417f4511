"""The players' counters on the owner's map. The open table's orders handle them, unless the game objects."""

import re
from typing import Any

from domain import pieces
from domain.errors import Refusal
from domain.pieces.notation import key, unquote
from domain.spelling import spelt_as
from domain.table.deeds import ordered
from domain.tableside import facts
from domain.tableside.hooks import ASIDE_RULE, Hooks
from domain.tableside.play import Play
from domain.tableside.state import TableState

ON_THE_MAP = "the map"
"""Where the referee has a piece of its own that the players have taken onto their map."""

_ONE_PIECE = re.compile(r"(?:place|move|remove) (?P<name>.+?)(?: (?:at|to) (?P<place>.+))?", re.IGNORECASE)


def is_on_the_board(referee: Hooks[Any, Any], state: TableState, order: str) -> bool:
    """Whether an order is about one of the game's own pieces, and leaves it among the game's own areas."""
    name, place = _own_piece(referee, state, order)
    areas = (known for area in referee.board().areas for known in (area.id, area.name))
    may_leave = order.startswith("place ") or (referee.lends_pieces and order.startswith("move "))
    return bool(name) and not (may_leave and not spelt_as(place.partition(" for ")[0], areas))


def handle(play: Play[Any, Any], referee: Hooks[Any, Any], seat: str, order: str) -> None:
    """Carry out an order on the map. A ``move`` may bring one of the game's own pieces there. Raises ``Refusal``."""
    state = play.state
    name, place = _own_piece(referee, state, order)
    if name in state.pieces and order.startswith("move "):
        referee.guard(play, seat, name, ON_THE_MAP)
        play.move(name, ON_THE_MAP)
        order = f"place {name} at {place} for {state.pieces[name].side}"
    handling = pieces.Handling(state.table, {side.seat: side.colour for side in referee.board().sides})
    pieces.handle(handling, seat, order)
    _check_consent(play, referee, seat, handling)
    play.emit(facts.Handled(ordered(handling, seat)))
    for piece, verb in handling.done.items():
        if verb == "remove" and _is_lent(state, piece):
            play.remove(piece)


def _own_piece(referee: Hooks[Any, Any], state: TableState, order: str) -> tuple[str, str]:
    """The game's own piece that an order names, unless that is on the map already, and the place that it gives."""
    if not (found := _ONE_PIECE.fullmatch(order)):
        return "", ""
    own = [name for name in (*state.pieces, *referee.board().counters) if not _is_lent(state, name)]
    return spelt_as(unquote(found["name"]), own) or "", found["place"] or ""


def _check_consent(play: Play[Any, Any], referee: Hooks[Any, Any], seat: str, handling: pieces.Handling) -> None:
    state = play.state
    own = set(map(key, [*state.pieces, *referee.board().counters]))
    for piece, verb in handling.done.items():
        if piece not in state.table.tabletop.spots and key(piece) in own and not _is_lent(state, piece):
            raise Refusal(ASIDE_RULE, f"{piece} is the game's own piece.", "Give your counter another name.")
        referee.guard(play, seat, piece, None if verb == "remove" else ON_THE_MAP)


def _is_lent(state: TableState, piece: str) -> bool:
    return piece in state.pieces and state.pieces[piece].at == ON_THE_MAP
