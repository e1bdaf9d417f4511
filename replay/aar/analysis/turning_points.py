"""The moments on which the game turned, each found in the log and given with its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.prose import capitalised
from domain.rulings import Modifier
from replay.aar.analysis.chronicle import Capture, Chapter, Chronicle, joined
from replay.aar.prose.situation import leader, scoreline
from replay.aar.prose.wording import Voice, number, ordinal, sentence, spelled_count
from replay.document import Paragraph, Span

FELL = ("{prize}, it fell {how}", "it was {prize}, and was won {how}")
PAID = ("{side} held it {until}, and it {earned}", "it stayed in {side}'s hands {until}, and {earned}")
UNPAID = ("{side} held it {until}",)
SPAN = 3
"""The turns either side of a headline over which its effect is measured."""
SWING = 4
"""The least change in ground, from the turns before to those after, that makes a headline a turning point."""


@dataclass(frozen=True, slots=True)
class Point:
    name: str
    position: int
    weight: float
    turn: Chapter
    what: str
    why: str


def turning_points(story: Chronicle, turns: Sequence[Chapter], most: int) -> list[Paragraph]:
    found = [*_prizes(story, turns), *tides(story, turns), *_leads(story, turns), *_upset(story, turns)]
    chosen = sorted(found, key=lambda point: -point.weight)[:most]
    return [
        Paragraph(
            [Span(f"{capitalised(point.what)}, {point.turn.when}. ", bold=True), Span(point.why)],
            f"point-{point.name}-{point.position}",
        )
        for point in sorted(chosen, key=lambda point: point.position)
    ]


def _prizes(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    """Captures of a capital or an objective. Each weighs more the longer it scores."""
    captures = [(turn, capture) for turn in turns for capture in turn.captures if story.worth(capture.area)]
    voice = Voice()
    for index, (turn, capture) in enumerate(captures):
        lost_in, lost = next(((at, one) for at, one in captures[index + 1 :] if one.area == capture.area), (None, None))
        shares = _earnings(story, capture, lost.position if lost else turns[-1].last)
        points = sum(share.by for share in shares)
        earned = f"{'earned' if all(len(one.areas) == 1 for one in shares) else 'helped to earn'} {number(points)}"
        why = voice.say(
            PAID if points else UNPAID,
            earned=f"{earned} {story.score(turn.closes)[0].lower()}" if points > 1 else f"{earned} point",
            side=story.side(capture.seat),
            until=f"until {lost_in.when}" if lost_in else "from then on",
        )
        again = any(one.area == capture.area for _, one in captures[:index])
        what = f"{story.side(capture.seat)} {'retook' if again else 'took'} {story.place(capture.area)}"
        weight = 2 * story.worth(capture.area) + sum(share.by / len(share.areas) for share in shares)
        yield Point(capture.area, capture.position, weight, turn, what, f"{_how_it_fell(story, capture, voice)} {why}")


def _earnings(story: Chronicle, capture: Capture, until: int) -> list[Modifier]:
    since = story.moments[capture.position : until]
    scorings = (one for one in since if one.live and one.caption.kind == "score")
    return [share for scoring in scorings for share in scoring.modifiers if capture.area in share.areas]


def _how_it_fell(story: Chronicle, capture: Capture, voice: Voice) -> str:
    wanting = [seat for seat in story.seats if capture.area in story.objectives(seat)]
    whose = capture.seat if capture.seat in wanting else next(iter(wanting), None)
    prize = f"one of {story.side(whose)}'s objectives" if whose else "a capital"
    how = f"on the {ordinal(capture.battle.attempt)} attack" if capture.battle else "without a fight"
    return voice.say(FELL, prize=prize, how=how)


def tides(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    """For each side, the headline from the field after which its fortunes on the ground changed most."""
    for seat in story.seats:
        found = []
        for index, turn in enumerate(turns[1:], 1):
            earlier, later = turns[max(index - SPAN, 0) : index], turns[index : index + SPAN]
            before, after = story.gain(seat, joined(earlier)), story.gain(seat, joined(later))
            why = (
                f"in the {_turns(earlier)} before, {story.side(seat)} had {_ground(story, before)}; "
                f"in the {_turns(later)} from then on it {_ground(story, after)}"
            )
            found += [
                Point("tide", one.position, after - before, turn, one.caption.headline, sentence(why))
                for one in turn.moments
                if one.caption.headline and one.caption.areas and one.seat == seat and after - before >= SWING
            ]
        if found:
            yield max(found, key=lambda point: point.weight)


def _turns(turns: Sequence[Chapter]) -> str:
    return spelled_count(len(turns), "turn") if len(turns) > 1 else "turn"


def _ground(story: Chronicle, gain: int) -> str:
    return f"{'lost' if gain < 0 else 'gained'} {spelled_count(abs(gain), story.board.area_noun)}"


def _leads(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    ahead = leader(story.score(turns[0].opens)[1])
    for turn in turns:
        title, score = story.score(turn.closes)
        if (seat := leader(score)) and ahead and seat != ahead:
            why = f"it passed {story.side(ahead)} in {title.lower()}, by {scoreline(score)}"
            yield Point("lead", turn.closes, 8, turn, f"{story.side(seat)} took the lead", sentence(why))
        ahead = seat or ahead


def _upset(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    """The least likely result in a fight for a capital or an objective."""
    upsets = []
    for turn in turns:
        for battle in turn.battles:
            clash = battle.clash
            throws = clash.chance if clash.won else clash.out_of - clash.chance
            if story.worth(battle.target) and 3 * throws <= clash.out_of:
                what = f"the dice {'favoured' if clash.won else 'failed'} {story.side(battle.seat)}"
                why = (
                    f"only {throws} in {clash.out_of} throws would have {'won' if clash.won else 'lost'} the attack "
                    f"at {clash.attack} to {clash.defence}, and the roll was {clash.roll}"
                )
                weight = 4 + clash.out_of / throws / 2
                upsets.append(
                    Point(
                        "dice", battle.position, weight, turn, f"{what} at {story.place(battle.target)}", sentence(why)
                    )
                )
    yield from sorted(upsets, key=lambda point: -point.weight)[:1]
