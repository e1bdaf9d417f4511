"""Asides: orders to declare, roll or move a piece, which any seat may give while a question waits.

They let the log hold the whole game, including the parts that the referee does not judge.
"""

from collections.abc import Sequence
from typing import Any

from domain.chance.throws import dice_in
from domain.errors import Refusal, did_you_mean
from domain.spelling import spelt_as
from domain.tableside import facts
from domain.tableside.forms import Answer, Form, choice, text
from domain.tableside.hooks import ASIDE_RULE, Hooks
from domain.tableside.play import Play
from domain.tableside.state import TableState, Token
from domain.view.board import Board
from domain.waiting import Parameter

RULE = ASIDE_RULE
VERBS = {
    "declare": "declare TEXT",
    "given": "given KEY is VALUE",
    "roll": "roll [NdS] for PURPOSE",
    "place": "place NAME at AREA [for SIDE]",
    "move": "move NAME to AREA",
    "remove": "remove NAME",
}
LONGEST_NAME, MOST_PIECES = 40, 1000
_SUGGESTED = 80


def forms(state: TableState, board: Board, area: Parameter | None = None) -> list[Form]:
    purpose = text("purpose", "What it is for", ["a combat", "the weather"])
    area = area or _place(state, board)
    name = text("name", "The piece's name", ["Reserve", "Garrison", "Depot"])
    free = [*(name for name, token in state.pieces.items() if token.named), *state.table.tabletop.spots]
    piece = text("name", "The piece", free[:_SUGGESTED])
    side = choice("side", "Its side", [one.seat for one in board.sides])
    said = text("text", "What happened", ["nothing changed on the rest of the map"])
    return [
        Form("declare {text}", "Declare a fact", [said], declares="free", voidable=True),
        Form("roll {dice} for {purpose}", "Roll dice", [text("dice", "The dice", ["2d6", "1d6", "1d10"]), purpose]),
        Form("roll for {purpose}", "Roll one die", [purpose]),
        Form("place {name} at {area}", "Place a piece", [name, area]),
        Form("place {name} at {area} for {side}", "Place a piece for a side", [name, area, side]),
        Form("move {name} to {area}", "Move a piece", [piece, area]),
        Form("remove {name}", "Remove a piece", [piece]),
    ]


def _place(state: TableState, board: Board) -> Parameter:
    if scan := next(iter(state.table.tabletop.surfaces.values()), None):
        middle = scan.places.snap(scan.width // 2, scan.height // 2)
        return text("area", "The place on the map", [scan.places.name_at(*middle) or "{},{}".format(*middle)])
    return text("area", f"The {board.area_noun}", [one.id for one in board.areas[:_SUGGESTED]])


def candidates(order: str, state: TableState, board: Board) -> Sequence[Form]:
    """The forms to read an order against. They list every area, so that ``Men at Arms at Seoul`` splits rightly."""
    names = dict.fromkeys(name for area in board.areas for name in (area.id, area.name) if name)
    # `roll for the fight for Seoul` names no dice, whatever its shape.
    bare = order.casefold().startswith("roll for ")
    return [
        form
        for form in forms(state, board, choice("area", f"The {board.area_noun}", names))
        if not (bare and "{dice}" in form.text)
    ]


def obey(play: Play[Any, Any], referee: Hooks[Any, Any], answer: Answer) -> None:
    match answer.verb:
        case "roll":
            play.then(free_roll, answer.seat, answer.word("purpose"), *dice_in(answer.word("dice", "1d6"), RULE))
        case "place" if lost := referee.lost_piece(play.state, answer.word("name"), _area(referee.board(), answer)):
            hint = f"If that was a mistake, write 'propose correct {answer.order} because REASON'."
            play.refuse(RULE, f"{', '.join(lost)} has been removed from the game.", hint)
            play.emit(facts.Placed(lost))
        case "place":
            name, to = _new_name(play.state, referee.board(), answer.word("name")), _area(referee.board(), answer)
            referee.guard(play, answer.seat, name, to)
            play.emit(facts.Placed({name: Token(to, answer.word("side", answer.seat), named=True)}))
        case "move":
            name, to = _piece(play.state, answer.word("name")), _area(referee.board(), answer)
            referee.guard(play, answer.seat, name, to)
            play.move(name, to)
        case "remove":
            name = _piece(play.state, answer.word("name"))
            referee.guard(play, answer.seat, name, None)
            play.remove(name)


def free_roll(play: Play[Any, Any], seat: str, purpose: str, dice: int, sides: int) -> None:
    play.roll(seat, RULE, purpose, dice, sides)


def _area(board: Board, answer: Answer) -> str:
    ids = {area.name: area.id for area in board.areas} | {area.id: area.id for area in board.areas}
    return ids[answer.word("area")]


def _new_name(state: TableState, board: Board, name: str) -> str:
    if len(name) > LONGEST_NAME or set(name) & set("{},") or not name.isprintable():
        hint = f"Use up to {LONGEST_NAME} printable characters, with no comma or brace."
        raise Refusal(RULE, f"A piece cannot be called '{name}'.", hint)
    if name.casefold() in map(str.casefold, [*state.pieces, *board.counters]):
        raise Refusal(RULE, f"The game already has a piece called '{name}'.", "Move it, or choose another name.")
    if len(state.pieces) >= MOST_PIECES:
        raise Refusal(RULE, f"The board holds {MOST_PIECES} pieces already.", "Remove one first.")
    return name


def _piece(state: TableState, typed: str) -> str:
    if name := spelt_as(typed, state.pieces):
        return name
    hint = did_you_mean(typed, state.pieces) or "Put it there first, with 'place NAME at AREA'."
    raise Refusal(RULE, f"There is no piece called '{typed}' on the board.", hint)
