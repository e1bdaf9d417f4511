"""The campaign as a loop: the start, and then the close of each turn."""

from collections.abc import Callable, Sequence

from domain.prose import capitalised
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.diagram.loop import Frame, animated, can_show
from replay.document import Picture


def loop_of(story: Chronicle, turns: Sequence[Chapter]) -> Callable[[], Picture] | None:
    """What draws the loop when it is called, or ``None`` for a game that has nothing to show."""
    frames = [Frame("At the start", story.scenes[turns[0].opens].summary)]
    for turn in turns:
        title = capitalised(turn.label) + f", {turn.date}" * (turn.date not in turn.label)
        frames.append(Frame(title, story.scenes[turn.closes].summary))
    if not can_show(story.board, frames):
        return None
    return lambda: Picture("campaign", animated(story.board, story.painter, frames), "image/gif", "How the game went.")
