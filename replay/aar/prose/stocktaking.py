"""Words for where a stretch of turns left the sides: their losses and arrivals, the dice, the ground and the score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.prose import Voice, number, spelled_count
from domain.view.story import Item
from replay.aar.analysis.chronicle import Chronicle
from replay.aar.prose.memory import Memory, together
from replay.aar.prose.wording import Sentence

LOST = (
    "{side} lost {units}",
    "the fighting cost {side} {units}",
    "{side} had to write off {units}",
    "{side}'s losses came to {units}",
    "the toll for {side} was {units}",
)
ARRIVED = (
    "{side} brought in {units}",
    "{side} was reinforced by {units}",
    "{side} fed in {units}",
    "{side} was joined by {units}",
    "{side} received {units}",
    "{side} added {units}",
)
AMONG = ("{count}, among them {units}", "{count}, including {units}", "{units}, with {rest}")
DICE = {
    "kind": (
        "the dice were kind to {side}, which won {won} of {rolled} rolled attacks where the odds promised {due}",
        "{side} rolled well: {won} wins in {rolled} throws, against an expected {due}",
    ),
    "cruel": (
        "the dice deserted {side}, which won {won} of {rolled} rolled attacks where the odds promised {due}",
        "{side} rolled badly: the odds were worth {due} wins in {rolled} throws, and it got {won}",
    ),
}
GAINED = (
    "these turns belonged to {side}, which gained {areas}",
    "{side} came out of this stretch {areas} to the good",
    "the map now moved {side}'s way, by {areas} in all",
    "on balance this was {side}'s time, with a gain of {areas}",
)
EDGED = (
    "on balance {side} gained only {areas}",
    "{side} edged forward, by {areas} in all",
    "the net result on the ground was {areas} to {side}",
)
CLEAR_GAIN = 6
LEADS = (
    "{side} led by {score} in {title}",
    "in {title} it was {score} to {side}",
    "the score stood at {score} for {side}",
    "{side} was ahead, {score}",
)
NAMED = 2
"""Of a longer list of units, the strongest."""


@dataclass(frozen=True)
class Stocktaking:
    story: Chronicle
    voice: Voice
    memory: Memory
    complete: bool
    """Whether every unit is named."""

    def forces(self, items: Sequence[Item]) -> Iterator[Sentence]:
        for seat in self.story.seats:
            own, side = [one for one in items if one.seat == seat and not one.words], self.story.side(seat)
            losses, arrivals = ([one for one in own if one.kind == kind] for kind in ("loss", "arrival"))
            fresh = [one for one in arrivals if not one.how]
            if len(fresh) > (0 if self.complete else NAMED):
                yield self._roll_call(ARRIVED, side, fresh)
            if fallen := [one for one in losses if one.how != "disbanded"]:
                yield self._roll_call(LOST, side, fallen)
            if not self.complete:
                continue
            if merged := [one for one in losses if one.how == "disbanded"]:
                yield self._roll_call(("{side} broke up {units} for replacements",), side, merged)
            if rebuilt := [one for one in arrivals if one.how and self.memory.is_news(one)]:
                self.memory.explain(rebuilt)
                yield self._roll_call(("{side} rebuilt {units}", "{side} raised {units} anew"), side, rebuilt)

    def _roll_call(self, ways: tuple[str, ...], side: str, items: Sequence[Item]) -> Sentence:
        memory, every = self.memory, self.complete or len(items) <= NAMED + 1
        shown = items if every else sorted(items, key=lambda one: -one.amount)[:NAMED]
        returns = [memory.returns(one.pieces[0], one.position) if one.kind == "loss" else [] for one in shown]
        explained = [one for ones in returns for one in ones]
        memory.explain(explained)
        memory.bury(one for one in shown if one.kind == "loss")
        units = together(memory.name(one.pieces[0], bool(back)) for one, back in zip(shown, returns, strict=True))
        if not every:
            count, rest = spelled_count(len(items), "unit"), spelled_count(len(items) - NAMED, "other unit")
            units = self.voice.say(AMONG, count=count, units=units, rest=rest)
        return Sentence(self.voice.say(ways, side=side, units=units), [*items, *explained])

    def account(self, item: Item) -> Sentence:
        """A sentence for one of the items of ``analysis.accounts``."""
        story, side = self.story, self.story.side(item.seat or "")
        areas = spelled_count(item.amount, story.board.area_noun)
        if item.kind == "dice" and item.chance:
            due, rolled = map(number, item.chance)
            won = number(item.amount) if item.amount else "none"
            text = self.voice.say(DICE[item.how], side=side, won=won, rolled=rolled, due=due)
        elif item.kind == "ground":
            text = self.voice.say(GAINED if item.amount >= CLEAR_GAIN else EDGED, side=side, areas=areas)
        elif item.kind == "peak":
            text = f"{side} reached its height in {story.turn_at(item.position).when}, with {areas}"
        else:
            ways = LEADS if item.seat else ("the sides were level in {title}, {score}",)
            title = story.score(item.position)[0].lower()
            text = self.voice.say(ways, side=side, score=scoreline(story, item.position), title=title)
        return Sentence(text, [item])


def scoreline(story: Chronicle, position: int) -> str:
    return " to ".join(map(str, sorted(story.score(position)[1].values(), reverse=True)))
