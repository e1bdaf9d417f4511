"""The quick ways of playing that the page offers: one-click answers, dragging, painting terrain and typing tables."""

from collections.abc import Callable

from domain.games.red_beach_one.aids import drags, grids, keypads, terrain
from domain.games.red_beach_one.rules.procedure import Play
from domain.games.red_beach_one.terms import US
from domain.tableside.waits import Question
from domain.view.aids import Aids
from domain.view.board import Board


def aids(play: Play, question: Question, board: Board, accepts: Callable[[str], bool]) -> Aids:
    """``accepts`` says whether an order would be taken now. Only the Marines' seat copies values from the game."""
    if not play.state.number:
        return Aids(grids=[grids.set_up(play)], replaces=[form.text for form in question.forms])
    pads, answered = keypads.keypads(play, question, accepts)
    if question.seat != US:
        return Aids(pads, replaces=answered)
    trays, focus = drags.trays(play, question), drags.focus(play, board)
    answered += [form.text for form in question.forms if form.verb in drags.VERBS]
    return Aids(pads, trays, terrain.brush(play), list(grids.grids(play, question)), focus, answered)
