"""Words for the common kinds of item in the course of a game: captures, attacks, marches and pockets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.prose import Voice, listed, number, ordinal, spelled_count
from domain.view.story import Item
from replay.aar.analysis.chronicle import Chronicle
from replay.aar.analysis.fighting import UNFOUGHT
from replay.aar.planning.outline import Beat
from replay.aar.prose.memory import Memory
from replay.aar.prose.wording import Sentence, one, times

WORN_DOWN = (
    "{place} fell to {units} on the {nth} attack",
    "{side} broke {back}into {place} with its {nth} attack",
    "{units} {took} {place} at the {nth} attempt",
    "it had taken {attacks}, but {units} got {back}into {place}",
    "{side} kept at {place}, and the {nth} attack carried it",
)
AGAINST_THE_ODDS = (
    "{units} {took} {place} against the odds",
    "a gamble at {place} came off, and {units} {took} it",
    "{units}, with only {chances}, forced a way {back}into {place}",
    "{units} had no right to win at {place}, but rolled a {roll} and {took} it",
)
STORMED = (
    "{units} {took} {place} at the first attempt",
    "{place} fell to {units}",
    "{units} fought {back}into {place}",
    "{units} stormed {back}into {place}",
    "one attack by {units} won {back}{place}",
    "{units} broke the defence of {place} and {took} it",
    "{units} drove the enemy out of {place}",
    "{units} carried {place}",
    "{place} was {re}captured by {units}",
    "a single assault by {units} cleared {place}",
)
CAPTURES = {
    "overrun": ("{units} overran {place}", "{place} was overrun by {units}", "{units} rolled straight over {place}"),
    "counter-attack": (
        "{enemy}'s attack on {target} recoiled, and {units} {took} {place} in the counter-attack",
        "{place} fell to a counter-attack by {units}, after {enemy} had struck at {target} from it",
        "{enemy} attacked {target} out of {place}, and lost {place} itself to the counter-attack",
    ),
    "landing": ("{units} came ashore at {place} and took it", "a landing by {units} seized {place}"),
    "drop": ("{units} took {place} from the air",),
    "vacated": (
        "{side} beat the defenders of {place}, and moved in behind them",
        "a victory at {place} let {side} in later that turn",
        "{side} won at {place}, and occupied it afterwards",
    ),
    "march": (
        "{side} marched {back}into {place}",
        "{side} found {place} open, and {took} it",
        "{side} walked {back}into {place}",
        "{place} went {back}to {side} by a march",
        "{side} moved {back}into {place}",
        "{side} {re}occupied {place}",
    ),
    "retreat": (
        "{side} {took} {place} in the course of a retreat",
        "a retreat carried {side} {back}into {place}",
        "falling back, {side} {took} {place}",
        "{side}'s beaten troops fell back on {place}, and so {took} it",
        "{place} went {back}to {side} as it retreated",
    ),
}
UNFINISHED = (
    "{units} won a fight at {place}, but not the ground",
    "{side} had the better of the fighting at {place} without getting in",
    "the defenders of {place} were beaten, but {side} stayed outside",
    "a win at {place} brought {side} no ground",
    "{units} won at {place} but did not enter",
    "{side} beat the defenders of {place}, and got no further",
)
BATTERED = (
    "{side} attacked {place} {times} and could not take it",
    "{place} stood up to {attacks} by {side}",
    "{times} {side} went at {place}, and it held",
    "{side} spent {attacks} on {place} for nothing",
)
LET_DOWN = (
    "the odds favoured {units} at {place}, but the die did not",
    "{side} should have won at {place}, and rolled a {roll}",
    "a roll of {roll} spoiled {side}'s attack on {place}",
    "{units} had {chances} at {place}, and still failed",
)
CHECKED = (
    "{units} failed to take {place}",
    "{side} was stopped at {place}",
    "{place} held against {units}",
    "an attack by {units} broke down before {place}",
    "{side} tried {place}, in vain",
    "{units} made no headway at {place}",
    "{side}'s attack on {place} came to nothing",
)
PENDING = ("{units} attacked {place}, and the result was {result}. The log ends there",)
WALKED_IN = (
    "{side} occupied {places}",
    "{side}'s columns moved into {places}",
    "{places} passed to {side}",
    "{side} picked up {places}",
    "{side} pushed on into {places}",
    "{side} took over {places}",
    "marching gave {side} {places}",
)
SWEPT = (
    "{side} swept through {areas}, among them {places}",
    "{side}'s columns gathered in {areas}, including {places}",
    "marching alone gave {side} {areas}, {places} among them",
    "{side} fanned out over {areas}, taking in {places}",
)
MEANWHILE = (
    "{holder} had {verb} {place} {when}",
    "{place} had gone {back}to {holder} {when}",
    "{holder} had got {back}into {place} {when}",
    "{place} had changed hands {when}, to {holder}",
)
FALLEN_BACK = (
    "{holder} had {verb} {place} {when}, but only in the course of a retreat",
    "{place} had gone {back}to {holder} {when}, in the course of a retreat",
)
TO_AND_FRO = (
    "{place} had meanwhile changed hands {times}, last to {holder} {when}",
    "{place} had gone to and fro, and {holder} had last taken it {when}",
)
CUT_OFF = (
    "{count} of {side}'s units ended the turn with no line of supply{where}",
    "{side} was left with {count} units cut off{where}",
    "supply no longer reached {count} of {side}'s units{where}",
)
ARMY_CUT_OFF = (
    "most of {side}'s army, {count} units, was now cut off{where}",
    "{side} had {count} units out of supply, more than half its army{where}",
)
NAMED = 2
"""A larger force goes by its side's name, and a longer march names only so many places."""


@dataclass(frozen=True)
class Fights:
    story: Chronicle
    voice: Voice
    memory: Memory
    complete: bool
    """Whether every place is named."""

    def background(self, beat: Beat) -> Iterator[Sentence]:
        """What became of a beat's places since the reader last heard of them."""
        if self._is_march(beat):
            return
        for area in self._places(beat.lead):
            if missed := self.memory.missed(area, beat.position):
                last, turn = missed[-1], self.story.turn_at(missed[-1].position)
                text = self.voice.say(
                    TO_AND_FRO if len(missed) > 1 else FALLEN_BACK if last.how == "retreat" else MEANWHILE,
                    holder=self.story.side(last.seat or ""),
                    place=self.story.place(area),
                    when="earlier that turn" if turn is self.story.turn_at(beat.position) else f"in {turn.when}",
                    times=times(len(missed)),
                    verb="retaken" if last.again else "taken",
                    back="back " * last.again,
                )
                yield Sentence(text, missed)
            self.memory.mention(area, beat.position)

    def sentence(self, beat: Beat, before: Sentence | None = None) -> Sentence:
        """``before`` is the sentence that it follows in its paragraph."""
        item = beat.lead
        if item.words:
            return Sentence(item.words, [item])
        if self._is_march(beat):
            return self._march(beat.items)
        return self._pocket(item) if item.kind == "pocket" else self._fight(item, before)

    def _is_march(self, beat: Beat) -> bool:
        return beat.lead.kind == "capture" and beat.lead.how in UNFOUGHT and len(beat.items) > 1

    def _places(self, item: Item) -> list[str]:
        return [*item.areas, *([item.clash.target] if item.clash and item.how == "counter-attack" else [])]

    def _fight(self, item: Item, before: Sentence | None) -> Sentence:
        story, clash, side = self.story, item.clash, self.story.side(item.seat or "")
        ways, principals = _ways(item), self.memory.principals(item.pieces)
        way = self.voice.choose(ways)
        named = "{units}" in way and 0 < len(principals) <= NAMED
        units, returns = self.memory.force(principals, item.position) if named else (side, [])
        if named and before and before.text.startswith(f"{units} ") and not before.text.startswith(f"{units} and"):
            units = "the same troops"
        text = way.format(
            side=side,
            enemy=listed(story.side(seat) for seat in story.seats if seat != item.seat),
            units=units,
            place=story.place(item.areas[0]),
            took="retook" if item.again else "took",
            back="back " * item.again,
            re="re" * item.again,
            nth=ordinal(item.amount),
            attacks=spelled_count(item.amount, "attack"),
            times=times(item.amount),
            target=clash and story.place(clash.target),
            roll=clash and clash.roll,
            result=clash and one(clash.meaning),
            chances=clash and chances(clash.chance, clash.out_of),
        )
        return Sentence(text, [item, *returns])

    def _march(self, captures: Sequence[Item]) -> Sentence:
        """A long march names a few places, and only those whose story the reader has not lost track of."""
        story, memory, count = self.story, self.memory, len(captures)
        shown = [one for one in captures if not memory.missed(one.areas[0], one.position)]
        if not self.complete and count > NAMED + 1:
            shown = shown[-NAMED:]
        for capture in shown:
            memory.mention(capture.areas[0], capture.position)
        text = self.voice.say(
            WALKED_IN if len(shown) == count else SWEPT if shown else ("{side} occupied {areas}",),
            side=story.side(captures[0].seat or ""),
            areas=spelled_count(count, story.board.area_noun),
            places=listed(story.place(capture.areas[0]) for capture in shown),
        )
        return Sentence(text, captures)

    def _pocket(self, item: Item) -> Sentence:
        where = "".join(f", the way home blocked at {self.story.place(area)}" for area in item.areas)
        ways, side = ARMY_CUT_OFF if item.how else CUT_OFF, self.story.side(item.seat or "")
        return Sentence(self.voice.say(ways, side=side, count=number(item.amount), where=where), [item])


def chances(throws: int, out_of: int) -> str:
    return f"{spelled_count(throws, 'chance')} in {number(out_of)}"


def _ways(item: Item) -> tuple[str, ...]:
    clash = item.clash
    if item.how in CAPTURES or not clash:
        return CAPTURES[item.how]
    if item.kind == "capture":
        return WORN_DOWN if item.amount > 1 else AGAINST_THE_ODDS if 0 < 2 * clash.chance < clash.out_of else STORMED
    if item.how != "held":
        return PENDING if item.how == "pending" else UNFINISHED
    return BATTERED if item.amount > 1 else LET_DOWN if 2 * clash.chance > clash.out_of else CHECKED
