"""The moments on which the game turned, each found in the log and given with its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from replay.aar.chronicle import Capture, Chapter, Chronicle, joined
from replay.aar.document import Paragraph, Span
from replay.aar.standing import leader, scoreline
from replay.aar.wording import capitalised, counted, ordinal, sentence, times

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
    found = [*_prizes(story, turns), *_tides(story, turns), *_leads(story, turns), *_upset(story, turns)]
    chosen = sorted(found, key=lambda point: -point.weight)[:most]
    return [
        Paragraph(
            [Span(f"{capitalised(point.what)}, {point.turn.when}. ", bold=True), Span(sentence(point.why))],
            f"point-{point.name}-{point.position}",
        )
        for point in sorted(chosen, key=lambda point: point.position)
    ]


def _prizes(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    """A capital or an objective changes hands. It weighs more the longer it scores."""
    captures = [(turn, capture) for turn in turns for capture in turn.captures if story.worth(capture.area)]
    scorings = [moment for turn in turns for moment in turn.moments if moment.caption.kind == "score"]
    for index, (turn, capture) in enumerate(captures):
        lost_in, lost = next(((at, one) for at, one in captures[index + 1 :] if one.area == capture.area), (None, None))
        until = lost.position if lost else turns[-1].last
        paid = sum(capture.position < one.position <= until and capture.area in one.caption.areas for one in scorings)
        again = any(one.area == capture.area for _, one in captures[:index])
        what = f"{story.side(capture.seat)} {'retook' if again else 'took'} {story.place(capture.area)}"
        why = _why_it_mattered(story, capture)
        why += f". It figured in the scoring {times(paid)}, and" if paid else ". It"
        why += f" was lost again in {lost_in.when}" if lost_in else " was still held at the close"
        yield Point(capture.area, capture.position, 2 * story.worth(capture.area) + paid, turn, what, why)


def _why_it_mattered(story: Chronicle, capture: Capture) -> str:
    wanting = [seat for seat in story.seats if capture.area in story.objectives(seat)]
    whose = capture.seat if capture.seat in wanting else next(iter(wanting), None)
    prize = f"one of {story.side(whose)}'s objectives" if whose else "a capital"
    how = f"to the {ordinal(capture.battle.attempt)} attack" if capture.battle else "without a fight"
    return f"{prize}, it fell {how}"


def _tides(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    """For each side, the headline after which its fortunes on the ground changed most."""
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
                Point("tide", one.position, after - before, turn, one.caption.headline, why)
                for one in turn.moments
                if one.caption.headline and one.seat == seat and after - before >= SWING
            ]
        if found:
            yield max(found, key=lambda point: point.weight)


def _turns(turns: Sequence[Chapter]) -> str:
    return counted(len(turns), "turn") if len(turns) > 1 else "turn"


def _ground(story: Chronicle, gain: int) -> str:
    return f"{'lost' if gain < 0 else 'gained'} {counted(abs(gain), story.board.area_noun)}"


def _leads(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Point]:
    ahead = leader(story.score(turns[0].opens)[1])
    for turn in turns:
        title, score = story.score(turn.closes)
        if (seat := leader(score)) and ahead and seat != ahead:
            why = f"it passed {story.side(ahead)} in {title.lower()}, by {scoreline(score)}"
            yield Point("lead", turn.closes, 8, turn, f"{story.side(seat)} took the lead", why)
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
                    Point("dice", battle.position, weight, turn, f"{what} at {story.place(battle.target)}", why)
                )
    yield from sorted(upsets, key=lambda point: -point.weight)[:1]
