"""Plays a few recorded orders again from another start, and says what came of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from domain.assumptions import ShowsStated
from domain.chance.throws import is_throw
from domain.errors import Refusal, Untimely
from domain.events import Event
from domain.match import Match
from domain.spelling import leading_name
from domain.waiting import Decision

MOST_UNWRITTEN = 20
"""The most steps that are taken unasked before an order."""
PRELIMINARY = ("attack", "roll")
"""The kinds of caption that only lead up to a result."""


@dataclass(frozen=True, slots=True)
class Order:
    position: int
    seat: str | None
    text: str
    chosen: bool = True
    """False for a throw or a forced step, which play from another start may not call for."""
    waived: frozenset[str] = frozenset()

    @classmethod
    def typed(cls, position: int, line: str, seats: Sequence[str]) -> "Order":
        """An order that is in no log. Unless it begins with a seat, it is the awaited seat's."""
        seat, rest = leading_name(line, seats)
        return cls(position, seat, rest)


@dataclass(frozen=True, slots=True)
class Outcome:
    """Something that happened. Two are equal if they differ only in their arithmetic."""

    what: tuple[object, ...]
    order: Order = field(compare=False)
    text: str = field(compare=False)
    result: str = field(default="", compare=False)
    stated: bool = field(default=False, compare=False)
    """Whether play went on from the table's result, and not from this one."""
    refused: bool = field(default=False, compare=False)


def outcomes(match: Match, orders: Sequence[Order]) -> Iterator[Outcome]:
    """Move the match on by the orders, as far as the first that is refused."""
    for order in orders:
        try:
            yield from _give(match, order)
        except Refusal as refusal:
            if order.chosen:
                cited = match.edition.game.about.glossary.cite(refusal.rule)
                yield Outcome(("refused",), order, f"{cited}: {refusal.reason}", refused=True)
                return


def first_change(played: Sequence[Outcome], otherwise: Iterator[Outcome]) -> tuple[int, str] | None:
    """The position of the order at which two plays part, and what the second gives there."""
    for was, now in zip_longest(played, otherwise):
        if was != now:
            return (was or now).order.position, _contrast(was, now)
    return None


def _contrast(was: Outcome | None, now: Outcome | None) -> str:
    if now and now.refused:
        return f"'{now.order.text}' is refused by {now.text}"
    if was and was.refused and (now is None or now.order.position >= was.order.position):
        return f"'{was.order.text}' is legal."
    if was and now and was.result and now.result:
        whose = "the referee's own" if was.stated else "the"
        return f"{whose} result is {now.result}, not {was.result}."
    if now:
        return f"this happens instead: {now.text}"
    return f"this does not happen: {was.text if was else ''}"


def _give(match: Match, order: Order) -> Iterator[Outcome]:
    for _ in range(MOST_UNWRITTEN):
        waiting = match.waiting()
        asked = waiting.seat if isinstance(waiting, Decision) else None
        try:
            step = match.decide(None if is_throw(order.text) else order.seat or asked, order.text, order.waived)
        except Untimely:
            if (unwritten := _unwritten(match, order)) is None:
                raise
            yield from _apply(match, match.decide(asked, unwritten).events, order)
        else:
            yield from _apply(match, step.events, order)
            return


def _unwritten(match: Match, order: Order) -> str | None:
    """The answer to a question that the recorded play never met, such as a tie that only another value makes."""
    waiting = match.waiting()
    if not isinstance(waiting, Decision):
        return match.forced()
    if answer := waiting.forced or waiting.default:
        return answer
    for choice in match.choices(waiting.seat)[:1] if is_throw(order.text) else ():
        opening = match.decide(waiting.seat, choice.order).events[0]
        caption = match.caption(opening.fact, opening.ruling)
        if caption.kind == "attack" and not caption.arrows:  # Only a new attack has an arrow.
            return choice.order
    return None


def _apply(match: Match, events: Sequence[Event], order: Order) -> Iterator[Outcome]:
    tracks = dict(match.summary().tracks)
    match.apply_all(events)
    for event in events:
        caption = match.caption(event.fact, event.ruling)
        ruling, presenter = event.ruling, match.presenter
        if ruling and isinstance(presenter, ShowsStated) and (lookups := presenter.lookups(ruling)):
            yield Outcome((event.fact.name, lookups.judged.result), order, caption.text, lookups.judged.result, True)
        elif result := (ruling and ruling.values.get("result")) or (caption.clash and caption.clash.result):
            yield Outcome((event.fact.name, result), order, caption.text, str(result))
        elif not caption.quiet and caption.kind not in PRELIMINARY:
            touched = frozenset((*caption.pieces, *caption.areas))
            yield Outcome((event.fact.name, touched, caption.fatal), order, caption.text)
    for track, now in match.summary().tracks.items():
        if isinstance(now, int) and isinstance(was := tracks.get(track), int) and now != was:
            yield Outcome((track, now - was), order, f"'{track}' changes by {now - was:+}.")
