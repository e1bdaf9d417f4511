"""Words for a report's frame: who won and why, how the sides began, and how they stood at the close."""

from collections import Counter
from collections.abc import Iterable, Iterator

from domain.prose import listed, number, spelled_count
from domain.view.story import Item
from replay.aar.analysis import accounts
from replay.aar.analysis.chronicle import Chapter, Chronicle, joined
from replay.aar.planning.outline import Outline
from replay.aar.prose.stocktaking import Stocktaking, scoreline
from replay.aar.prose.verdicts import result_words
from replay.aar.prose.wording import Sentence, short_list, times


def overview(story: Chronicle, plan: Outline, stock: Stocktaking) -> Iterator[Sentence]:
    """Who won and why, for a reader who goes no further."""
    told, last = joined(plan.turns), plan.turns[-1]
    result, why = story.result(told), plan.part("why") if told.last == story.turns[-1].last else []
    # A table-side game's own reasons give its score.
    standing = [] if story.table_side and why else list(accounts.standing(story, told.closes))
    ending = Item("result", [told.closes], seat=result.winner if result else None)
    if result and standing and result.winner and standing[0].seat == result.winner:
        score = f"{scoreline(story, told.closes)} in {story.score(told.closes)[0].lower()}"
        yield Sentence(f"{result_words(story, result)}, with the score {score}", [ending, *standing])
    else:
        if result:
            yield Sentence(result_words(story, result), [ending])
        elif not story.open_table:
            yield Sentence(f"the game was still undecided in {last.when}", [ending])
        yield from map(stock.account, standing)
    yield from _own(why)
    if story.seen_whole:
        yield from _shape(story, plan, stock)
    elif story.open_table:
        yield from _tally(story, told)
        yield Sentence("no rules judged this game" + ", and its log records no result" * (not result), [ending])
    elif bots := short_list(map(story.side, story.match.seating.bots)):
        yield Sentence(f"a bot played {bots}, and invented the facts that it declared", [ending])
    else:
        yield Sentence("whatever the referee could not see rests on what the players declared", [ending])


def _tally(story: Chronicle, told: Chapter) -> Iterator[Sentence]:
    steps = [one for one in told.moments if not one.caption.chapter and one.position > story.turns[0].opens]
    players = [name for name, _ in Counter(one.caption.player for one in steps).most_common() if name]
    rolls = sum(len(one.caption.rolls) - len(one.caption.undone_rolls) for one in steps)
    made = spelled_count(len(steps), "step") + f" and {spelled_count(rolls, 'roll')}" * (rolls > 0)
    words = f"this is the game as {listed(players) or 'its players'} played and told it, in {made}"
    yield Sentence(words, [Item("tally", [told.first, told.closes], amount=len(steps))])


def _shape(story: Chronicle, plan: Outline, stock: Stocktaking) -> Iterator[Sentence]:
    peaks = [peak for seat in story.seats for peak in accounts.high_water(story, plan.turns, seat)]
    if peaks:
        first, *others = sorted(peaks, key=lambda peak: peak.position)
        also = (
            f"; {story.side(one.seat or '')} in {story.turn_at(one.position).when}, with {one.amount}" for one in others
        )
        yield Sentence(stock.account(first).text + "".join(also), peaks)
    prizes = [one for one in plan.items_in(joined(plan.turns)) if one.kind == "capture" and story.worth(one.areas[0])]
    by_place = (
        [one for one in prizes if one.areas == [area]] for area in dict.fromkeys(one.areas[0] for one in prizes)
    )
    if len(most := max(by_place, key=len, default=[])) > 1:
        yield Sentence(f"{story.place(most[0].areas[0])} changed hands {times(len(most))}", most)


def opening(story: Chronicle, plan: Outline) -> Iterator[Sentence]:
    start = plan.turns[0].opens
    for seat in story.seats:
        if objectives := story.objectives(seat):
            who = f"{player}, as {story.side(seat)}," if (player := story.player(seat)) else story.side(seat)
            aim = Item("aim", [start], seat=seat, areas=objectives)
            yield Sentence(f"{who} was after {short_list(map(story.place, objectives), most=8)}", [aim])
    if plan.turns[0] is story.turns[0]:
        yield from _own(plan.part("opening"))
    if story.seen_whole:
        yield from _compared(story, start)


def conclusion(story: Chronicle, plan: Outline) -> Iterator[Sentence]:
    """What the overview left unsaid: each side's record, and what it had to show for it."""
    told = joined(plan.turns)
    if told.last == story.turns[-1].last:
        yield from _own(plan.part("close"))
    if not story.seen_whole:
        return
    control = story.scenes[told.closes].summary.control
    unfinished = {item.position for item in plan.items_in(told) if item.kind == "attack" and item.how == "pending"}
    for seat in story.seats:
        battles, objectives = [one for one in told.battles if one.seat == seat], story.objectives(seat)
        won, held = sum(one.clash.won for one in battles), [area for area in objectives if control.get(area) == seat]
        deeds = [f"won {number(won) if won else 'none'} of its {spelled_count(len(battles), 'attack')}"]
        if won == len(battles) > 1:
            deeds = ["won both of its attacks" if won == 2 else f"won all {number(won)} of its attacks"]
        elif len(battles) < 2:
            deeds = [f"{'won' if won else 'failed in'} its one attack" if battles else "made no attack"]
        if any(one.position in unfinished and one.clash.won for one in battles):
            deeds[0] += f", with {story.place(battles[-1].target)} not yet taken when the log ends"
        if objectives:
            places = listed(map(story.place, held))
            deeds.append(f"of its objectives held {places} at the close" if held else "held none of its objectives")
        positions = [*(one.position for one in battles), told.closes]
        yield Sentence(f"{story.side(seat)} {', and '.join(deeds)}", [Item("tally", positions, seat=seat, amount=won)])


def _compared(story: Chronicle, position: int) -> Iterator[Sentence]:
    """Compare the sides by each charted figure other than the score."""
    scene = story.scenes[position]
    for title, figures in scene.series.items():
        if title != scene.score:
            sides = listed(f"{figure} for {story.side(seat)}" for seat, figure in figures.items())
            yield Sentence(f"{title} stood at {sides}", [Item("figures", [position])])


def _own(items: Iterable[Item]) -> Iterator[Sentence]:
    return (Sentence(item.words, [item]) for item in items)
