"""The moments on which the game turned, each linked to what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.view.story import MAJOR, Item
from replay.aar.analysis.chronicle import Chronicle, joined
from replay.aar.planning.outline import SPAN, Outline, tide

MOST = {"summary": 4, "standard": 6, "full": 8}


@dataclass(frozen=True, slots=True)
class TurningPoint:
    cause: Item
    effects: Sequence[Item]

    @property
    def weight(self) -> float:
        """How much it mattered. A capture counts for more, the more points the place then scored."""
        return self.cause.weight + sum(one.amount / len(one.areas) / 2 for one in self.effects if one.kind == "tenure")


def turning_points(story: Chronicle, plan: Outline, depth: str) -> list[TurningPoint]:
    causes = [item for item in plan.items_in(joined(plan.turns)) if item.headline and item.weight >= MAJOR]
    found = [TurningPoint(cause, list(_effects(story, plan, cause)) if story.seen_whole else []) for cause in causes]
    found = [one for one in found if one.effects or one.cause.effect or one.cause.chance or one.cause.chosen]
    return sorted(sorted(found, key=lambda point: -point.weight)[: MOST[depth]], key=lambda one: one.cause.position)


def _effects(story: Chronicle, plan: Outline, cause: Item) -> Iterator[Item]:
    if cause.kind == "capture" and story.worth(cause.areas[0]):
        yield _tenure(story, plan, cause)
    elif cause.seat:
        turns = plan.turns
        index = next(index for index, turn in enumerate(turns) if cause.position <= turn.last)
        following = joined(turns[index : index + SPAN])
        before, after = tide(story, turns, index, cause.seat)
        if index and after > before:
            earlier = turns[max(index - SPAN, 0)].opens
            yield Item("ground", [earlier, following.opens], seat=cause.seat, amount=before, how="before")
            yield Item("ground", [following.opens, following.closes], seat=cause.seat, amount=after, how="after")
        pockets = [one for one in plan.items_in(following) if one.kind == "pocket" and one.seat != cause.seat]
        yield from pockets[-1:]


def _tenure(story: Chronicle, plan: Outline, capture: Item) -> Item:
    """How long a place was kept, and the points that it had a share in meanwhile."""
    later = (one for one in plan.items if one.kind == "capture" and one.position > capture.position)
    lost = next((one for one in later if one.areas == capture.areas), None)
    until = lost.position if lost else plan.turns[-1].closes
    shares = [
        (one.position, share)
        for one in story.moments[capture.position : until]
        if one.live and one.caption.kind == "score"
        for share in one.modifiers
        if capture.areas[0] in share.areas
    ]
    return Item(
        "tenure",
        [capture.position, *(position for position, _ in shares), until],
        seat=capture.seat,
        areas=list(dict.fromkeys([*capture.areas, *(area for _, share in shares for area in share.areas)])),
        amount=sum(share.by for _, share in shares),
        how="lost" if lost else "kept",
    )
