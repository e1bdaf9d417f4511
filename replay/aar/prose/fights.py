"""Tells what one side did in a chapter: a sentence for each fight that mattered, and a list of the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from replay.aar.analysis.chronicle import Battle, Chapter, Chronicle
from replay.aar.prose.battles import weight
from replay.aar.prose.wording import Sentence, Voice, ordinal, short_list, spelled_count, times, with_pronouns

Line = tuple[int, Sentence]
"""A sentence, with the position that gives it its place in the paragraph."""

WORN_DOWN = (
    "{place} fell to {side} on the {nth} attack",
    "{side} needed {attacks} to break into {place}",
    "at the {nth} attempt {units} carried {place}",
)
AGAINST_THE_ODDS = (
    "{units} took {place} against the odds",
    "a gamble at {place} came off, and {units} marched in",
)
OVERRUN = ("{units} overran {place}", "{place} was overrun by {units}", "{units} rolled straight over {place}")
STORMED = (
    "{units} took {place} at the first attempt",
    "{place} fell to a single attack by {units}",
    "{units} fought through to {place}",
    "one blow from {units} was enough at {place}",
)
UNFINISHED = (
    "{units} had the better of the fighting at {place}, but did not take it",
    "{side} won a fight at {place} without gaining the ground",
    "the defenders of {place} were beaten, but {side} did not get in",
)
BATTERED = (
    "{side} attacked {place} {times} and could not take it",
    "{place} stood up to {attacks} by {side}",
    "{times} {side} went at {place}, and it held",
)
STILL_HOLDING = (
    "{place} held again, against the {nth} attack on it",
    "the {nth} attack on {place} came to nothing",
    "{side} tried {place} for the {nth} time, in vain",
)
LET_DOWN = (
    "the odds favoured {units} at {place}, but the dice did not",
    "{side} should have won at {place}, and rolled a {roll}",
    "a roll of {roll} spoiled a promising attack on {place}",
)
CHECKED = ("{units} failed to take {place}", "{side} was stopped at {place}", "{place} held against {units}")
ELSEWHERE_TAKEN = (
    "{side} also took {places}",
    "other attacks gave {side} {places}",
    "{places} fell elsewhere on the front",
)
ELSEWHERE_WON = ("{side} won at {places} but stayed outside", "success at {places} brought no ground")
ELSEWHERE_FAILED = ("{side} got nowhere at {places}", "there was no way through at {places}")
WALKED_IN = (
    "{side} took {places} without a fight",
    "{side}'s columns moved into {places}",
    "{places} passed to {side} unopposed",
    "{side} occupied {places}",
)
SWEPT = (
    "{side} swept through {areas} unopposed, among them {places}",
    "{side} found the country open and took {areas}, including {places}",
)
NAMED = 2
"""A larger force goes by its side's name."""
SWEEP = 5
"""From this many areas, an advance is counted and not listed."""


@dataclass(frozen=True)
class Account:
    story: Chronicle
    chapter: Chapter
    seat: str
    voice: Voice

    def sentences(self, most: int) -> Iterator[str]:
        """The account, in the order of play. At most ``most`` fights get a sentence each."""
        fights = sorted(self._fights(), key=lambda fight: -sum(weight(self.story, battle) for battle in fight))
        told = sorted(fights[:most], key=lambda fight: fight[-1].position)
        lines = [*self._headlines(), *((fight[-1].position, self._fight(fight)) for fight in told)]
        if told:
            lines += [(told[-1][-1].position, text) for text in self._lesser(fights[most:])]
        lines = sorted([*lines, *self._marches()], key=lambda line: line[0])
        return with_pronouns([self.story.side(self.seat)], (text for _, text in lines))

    def _headlines(self) -> Iterator[Line]:
        for moment in self.chapter.moments:
            if moment.caption.headline and moment.seat == self.seat:
                subject = moment.caption.subject
                yield moment.position, Sentence(subject, moment.caption.headline[len(subject) :])

    def _fights(self) -> list[list[Battle]]:
        """The side's attacks, by place. A headline has already told of those from off the map."""
        fights: list[list[Battle]] = []
        for battle in self.chapter.battles:
            origin = self.story.areas.get(battle.origin)
            if battle.seat != self.seat or (origin and origin.off_map and self._in_the_news(battle)):
                continue
            if going_on := [fight for fight in fights if fight[-1].target == battle.target and not fight[-1].took]:
                going_on[0].append(battle)
            else:
                fights.append([battle])
        return fights

    def _in_the_news(self, battle: Battle) -> bool:
        return any(one.caption.headline and battle.target in one.caption.areas for one in self.chapter.moments)

    def _fight(self, fight: Sequence[Battle]) -> Sentence:
        last, side = fight[-1], self.story.side(self.seat)
        return self.voice.compose(
            _ways(fight),
            side=side,
            place=self.story.place(last.target),
            units=short_list(last.clash.attackers) if len(last.clash.attackers) <= NAMED else side,
            nth=ordinal(last.attempt),
            attacks=spelled_count(last.attempt if last.took else len(fight), "attack"),
            times=times(len(fight)),
            roll=last.clash.roll,
        )

    def _lesser(self, fights: Sequence[Sequence[Battle]]) -> Iterator[Sentence]:
        ends = sorted((fight[-1] for fight in fights), key=lambda battle: battle.position)
        for ways in (ELSEWHERE_TAKEN, ELSEWHERE_WON, ELSEWHERE_FAILED):
            if places := [self.story.place(battle.target) for battle in ends if _elsewhere(battle) is ways]:
                yield self.voice.compose(ways, side=self.story.side(self.seat), places=short_list(places))

    def _marches(self) -> Iterator[Line]:
        """A sentence on ground taken without a fight, if it was kept or was worth having."""
        before, after = (self.story.scenes[at].summary.control for at in (self.chapter.opens, self.chapter.closes))
        fought = {battle.target for battle in self.chapter.battles if battle.seat == self.seat}
        free = {
            one.area: one.position
            for one in self.chapter.captures
            if one.seat == self.seat and not one.battle and not one.in_retreat
            if self.story.worth(one.area)
            or (one.area not in fought and before.get(one.area) != self.seat == after.get(one.area))
        }
        if not free:
            return
        places = [self.story.place(area) for area in sorted(free, key=lambda area: -self.story.worth(area))]
        ways, named = (SWEPT, places[:3]) if len(free) >= SWEEP else (WALKED_IN, places)
        areas = spelled_count(len(free), self.story.board.area_noun)
        yield (
            max(free.values()),
            self.voice.compose(ways, side=self.story.side(self.seat), areas=areas, places=short_list(named)),
        )


def _elsewhere(last: Battle) -> tuple[str, ...]:
    return ELSEWHERE_TAKEN if last.took else ELSEWHERE_WON if last.clash.won else ELSEWHERE_FAILED


def _ways(fight: Sequence[Battle]) -> tuple[str, ...]:
    last = fight[-1]
    clash = last.clash
    if last.took and last.attempt > 1:
        return WORN_DOWN
    if last.took:
        return OVERRUN if not clash.roll else AGAINST_THE_ODDS if 2 * clash.chance < clash.out_of else STORMED
    if clash.won:
        return UNFINISHED
    if len(fight) > 1:
        return BATTERED
    if 2 * clash.chance > clash.out_of:
        return LET_DOWN
    return STILL_HOLDING if last.attempt > 1 else CHECKED
