"""Story items that sum up a stretch of turns: the ground won, the run of the dice, and the score."""

from collections.abc import Iterator, Sequence
from math import sqrt

from domain.view.story import Item
from replay.aar.analysis.chronicle import Chapter, Chronicle

STREAK = 1.3
"""How many standard deviations from the odds make a run of dice worth a mention."""
FEWEST_ROLLS = 4


def ground(story: Chronicle, chapter: Chapter) -> Iterator[Item]:
    seat = max(story.seats, key=lambda seat: story.gain(seat, chapter))
    if (gain := story.gain(seat, chapter)) > 1:
        yield Item("ground", [chapter.opens, chapter.closes], seat=seat, amount=gain)


def runs_of_dice(story: Chronicle, chapter: Chapter) -> Iterator[Item]:
    """A side that won many more of its attacks than the odds promised, or many fewer."""
    for seat in story.seats:
        rolled = [battle for battle in chapter.battles if battle.seat == seat and battle.clash.roll]
        odds = [battle.clash.chance / battle.clash.out_of for battle in rolled]
        won, due = sum(battle.clash.won for battle in rolled), sum(odds)
        spread = sqrt(sum(chance * (1 - chance) for chance in odds))
        if len(rolled) >= FEWEST_ROLLS and abs(won - due) > max(STREAK * spread, 1.5):
            positions, how = [battle.position for battle in rolled], "kind" if won > due else "cruel"
            yield Item("dice", positions, seat=seat, amount=won, how=how, chance=(round(due), len(rolled)))


def standing(story: Chronicle, position: int) -> Iterator[Item]:
    """Who leads, and by how much, unless nobody has scored or only one side can."""
    points = sorted((score := story.score(position)[1]).values(), reverse=True)
    if len(points) > 1 and any(points):
        lead = points[0] - points[1]
        yield Item("standing", [position], seat=max(score, key=score.__getitem__) if lead else None, amount=lead)


def high_water(story: Chronicle, turns: Sequence[Chapter], seat: str) -> Iterator[Item]:
    """When a side held most ground, if that was neither at the start nor at the close."""
    peak = max(turns, key=lambda turn: story.held(seat, turn.closes))
    most = story.held(seat, peak.closes)
    if most > max(story.held(seat, turns[0].opens), story.held(seat, turns[-1].closes)):
        yield Item("peak", [peak.closes], seat=seat, amount=most)
