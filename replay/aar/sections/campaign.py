"""The campaign as a loop: the start, and then the close of each turn."""

from collections.abc import Callable, Sequence
from functools import partial

from domain.prose import capitalised
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.tabletop.sides import shades_of
from replay.diagram.loop import Frame, animated, can_show
from replay.document import Picture


def loop_of(story: Chronicle, turns: Sequence[Chapter]) -> Callable[[], Picture] | None:
    """What draws the loop when it is called, or ``None`` for a game that has nothing to show."""
    titles = {turns[0].opens: "At the start"}
    for turn in turns:
        titles[turn.closes] = capitalised(turn.label) + f", {turn.date}" * (turn.date not in turn.label)
    frames = [Frame(title, story.scenes[position].summary) for position, title in titles.items()]
    if not can_show(story.board, frames):
        return None
    # It keeps only these, so that the rest of the story can be freed before the report is written.
    draw = partial(animated, story.board, story.painter, frames, shades_of(story) if story.open_table else ())
    return lambda: Picture("campaign", draw(), "image/gif", "How the game went.")
