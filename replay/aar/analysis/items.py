"""The first stage of a report: all that could be told of a game, as story items."""

from collections.abc import Iterator, Sequence

from domain.view.presenter import TellsStories
from domain.view.story import NOTABLE, Item
from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.analysis.fighting import fighting
from replay.aar.tabletop.items import table_items
from replay.projection.untrusted import blaming


def items_of(story: Chronicle, turns: Sequence[Chapter], depth: str) -> list[Item]:
    """The items up to the end of ``turns``. Those of the course of the game come in the order of play."""
    found = [*(table_items(story, turns, depth) if story.open_table else _own(story))]
    if story.seen_whole:
        found += fighting(story)
    known = (item for item in found if item.position <= turns[-1].last)
    return sorted(known, key=lambda item: item.position if item.part == "course" else 0)


def _own(story: Chronicle) -> Iterator[Item]:
    """The game's own items. For a game that has none, its captions' headlines."""
    if isinstance(presenter := story.match.presenter, TellsStories):
        with blaming(len(story.moments), "the game's story cannot be told"):
            yield from presenter.story(story.happenings, story.match.state)
        return
    for one in story.moments:
        if one.live and (news := one.caption.headline):
            yield Item("news", [one.position], news, one.seat, NOTABLE, headline=news)
