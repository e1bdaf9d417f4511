"""The score, the losses and the luck, turn by turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice

from domain.prose import capitalised
from replay.aar.analysis.chronicle import SET_UP, Chapter, Chronicle
from replay.aar.prose.wording import prose
from replay.document import Block, Chart, Series
from replay.luck.ledger import Ledger
from replay.luck.series import Point
from replay.luck.words import account_words, dropped_words, verdict

LOSSES = "Each time that a unit was reduced or eliminated counts as one."


def charts(story: Chronicle, turns: Sequence[Chapter], luck: Ledger, brief: bool) -> Iterator[Block]:
    """The charts, and a paragraph on luck. A single turn makes no line, so it gets only the paragraph."""
    turns = [turn for turn in turns if turn.name != SET_UP]
    if len(turns) > 1:
        yield from islice(_series(story, turns), 1 if brief else None)
        if not story.table_side:  # At a table, the referee is not told of every loss.
            yield _losses(story, turns)
        if luck.unit:
            yield _luck(story, turns, luck)
    if luck.rolls:
        accounts = [
            capitalised(account_words(replace(one, seat=story.side(one.seat)), luck.unit)) for one in luck.accounts
        ]
        dropped = [replace(one, seat=capitalised(story.side(one.seat))) for one in luck.dropped]
        words = [
            *(accounts if luck.unit else []),
            dropped_words(replace(luck, dropped=dropped)),
            verdict(luck.fairness),
        ]
        yield prose("luck", words, [row.position for row in luck.rolls])


def _labels(turns: Sequence[Chapter]) -> list[str]:
    return [turn.name for turn in turns]


def _series(story: Chronicle, turns: Sequence[Chapter]) -> Iterator[Chart]:
    figures = [story.scenes[turn.closes].series for turn in turns]
    for number, (title, seats) in enumerate(figures[-1].items()):
        lines = [
            Series(side.name, side.colour, [one.get(title, {}).get(side.seat, 0) for one in figures])
            for side in story.board.sides
            if side.seat in seats
        ]
        yield Chart(f"chart-{number}" if number else "chart-score", title, _labels(turns), lines)


def _losses(story: Chronicle, turns: Sequence[Chapter]) -> Chart:
    def suffered(seat: str) -> Iterator[int]:
        return (sum(one.caption.kind == "loss" and one.seat == seat for one in turn.moments) for turn in turns)

    lines = [Series(side.name, side.colour, list(accumulate(suffered(side.seat)))) for side in story.board.sides]
    return Chart("chart-losses", "Losses so far", _labels(turns), lines, LOSSES)


def _luck(story: Chronicle, turns: Sequence[Chapter], luck: Ledger) -> Chart:
    series = {account.seat: [Point(0, 0, 0), *account.series] for account in luck.accounts}
    lines = []
    for side in (side for side in story.board.sides if side.seat in series):
        points = [[one for one in series[side.seat] if one.position <= turn.last][-1] for turn in turns]
        lines.append(Series(side.name, side.colour, [one.luck for one in points], [one.band for one in points]))
    caption = "What the dice gave, less what they should have. Fair dice stay in the shaded band about 19 times in 20."
    return Chart("chart-luck", f"Luck so far, in {luck.unit}", _labels(turns), lines, caption)
