"""Where a chapter left the two sides: the cost, who was cut off, the ground and the score."""

from collections import Counter
from collections.abc import Iterator, Mapping

from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.prose.wording import Sentence, Voice, number, short_list, spelled_count

LOST = ("{side} lost {units}", "the fighting cost {side} {units}", "{side} had to write off {units}")
CUT_OFF = (
    "{side} was left with {count} units cut off, {where}",
    "{count} of {side}'s units now had no line of supply, {where}",
)
ARMY_CUT_OFF = ("{side}'s army was cut off: {share} units had no line of supply",)
GAINED = (
    "by the end of {period} {side} had gained {areas}{before}",
    "{side} ended {period} {areas} to the good{before}",
    "over {period} as a whole {side} won {areas} more than it lost{before}",
)
LEADS = (
    "{side} led by {score} in {title}",
    "in {title} it was {score} to {side}",
    "{side} was ahead on {title}, {score}",
)
POCKET = 4
"""Fewer pieces than this without supply are no news."""


def aftermath(story: Chronicle, chapter: Chapter, voice: Voice) -> Iterator[Sentence]:
    for seat in story.seats:
        if dead := [one.caption.pieces[0] for one in chapter.moments if one.caption.fatal and one.seat == seat]:
            yield voice.compose(LOST, side=story.side(seat), units=short_list(dead))
    for seat in story.seats:
        yield from _cut_off(story, chapter, seat, voice)


def _lines(story: Chronicle, seat: str, position: int) -> Mapping[str, bool]:
    supply, counters = story.scenes[position].supply, story.board.counters
    return {piece: line.holds for piece, line in sorted(supply.items()) if counters[piece].seat == seat}


def _cut_off(story: Chronicle, chapter: Chapter, seat: str, voice: Voice) -> Iterator[Sentence]:
    lines = _lines(story, seat, chapter.closes)
    cut = [piece for piece, holds in lines.items() if not holds]
    already = list(_lines(story, seat, chapter.opens).values()).count(False)
    if len(cut) - already >= POCKET:
        pieces = story.scenes[chapter.closes].summary.pieces
        places = [story.place(area) for area, _ in Counter(pieces[piece].at for piece in cut).most_common()]
        where = f"at {short_list(places)}" if len(places) < POCKET else f"at {places[0]}, {places[1]} and elsewhere"
        share = f"{'all' if len(cut) == len(lines) else number(len(cut))} of its {number(len(lines))}"
        ways = ARMY_CUT_OFF if 2 * len(cut) > len(lines) else CUT_OFF
        yield voice.compose(ways, side=story.side(seat), count=number(len(cut)), share=share, where=where)


def stocktaking(story: Chronicle, period: Chapter, voice: Voice) -> Iterator[Sentence]:
    """Sum up the ground and the score at the end of a period, such as a month."""
    seat = max(story.seats, key=lambda seat: story.gain(seat, period))
    if gain := story.gain(seat, period):
        threatened = short_list(map(story.place, _threatened(story, seat, period.closes)))
        before = f", and stood before {threatened}" if threatened else ""
        areas = spelled_count(gain, story.board.area_noun)
        yield voice.compose(GAINED, period=period.period, side=story.side(seat), areas=areas, before=before)
    if story.score(period.closes) != story.score(period.opens):
        yield from the_score(story, period.closes, voice)


def _threatened(story: Chronicle, seat: str, position: int) -> Iterator[str]:
    """The seat's objectives that it lacks, and has a piece next to."""
    summary, counters = story.scenes[position].summary, story.board.counters
    manned = {piece.at for name, piece in summary.pieces.items() if name in counters and counters[name].seat == seat}
    near = {area for border in story.board.borders if manned.intersection(border.areas) for area in border.areas}
    return (area for area in story.objectives(seat) if area in near and summary.control.get(area) != seat)


def leader(score: Mapping[str, int]) -> str | None:
    best = [seat for seat, points in score.items() if points == max(score.values())]
    return best[0] if len(best) == 1 else None


def scoreline(score: Mapping[str, int]) -> str:
    return " to ".join(map(str, sorted(score.values(), reverse=True)))


def the_score(story: Chronicle, position: int, voice: Voice) -> Iterator[Sentence]:
    """A sentence on the score, unless nobody has any."""
    title, score = story.score(position)
    if seat := leader(score):
        yield voice.compose(LEADS, side=story.side(seat), score=scoreline(score), title=title.lower())
    elif any(score.values()):
        yield Sentence("the sides", f" were level in {title.lower()}, {scoreline(score)}")
