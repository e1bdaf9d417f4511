"""Help with the forms that every table-side game shares, and what the games' own guides have in common."""

from dataclasses import replace

from domain.tableside.state import TableState
from domain.view.board import Board
from domain.view.guides import Guided


def side_names(board: Board) -> dict[str, str]:
    return {side.seat: side.name for side in board.sides}


def guide_aside(state: TableState, board: Board, prompt: Guided) -> Guided | None:
    """An aside as a page offers it, or nothing if there is no piece for it to name."""
    if prompt.form == "roll {dice} for {purpose}":
        return prompt.hinting("dice", without="roll for {purpose}")
    if prompt.form == "place {name} at {area} for {side}":
        placing = replace(prompt, label="Place a piece").hinting("name", fresh=True)
        return placing.hinting("side", labels=side_names(board), without="place {name} at {area}")
    if prompt.verb in ("move", "remove"):
        names = prompt.parameters[0].likely
        on_the_board = [] if state.table.tabletop.surfaces else [name for name in names if name in state.pieces]
        return replace(prompt, repeats=prompt.verb == "move").hinting("name", pieces=on_the_board) if names else None
    return prompt
