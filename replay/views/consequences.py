"""What an order would lead to, for a page that asks before it gives one that cannot be undone.

The order is tried on a copy of the game as its own seat sees it, so the answer holds no other seat's secret.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from domain.errors import Refusal
from domain.events import Event
from domain.game import VariesOrders
from domain.match import Match, Step
from domain.seating.disputes.facts import Concluded
from domain.seating.disputes.judge import judge
from domain.seating.disputes.motions import is_business
from domain.seating.state import SeatingFact
from domain.view.scene import Result
from domain.view.workings import Odds
from domain.waiting import Decision, Draw, Roll
from replay.log.codec import plain
from replay.projection.fold import History
from replay.projection.history import LogPast

MOST_NEWS = 3


def consequences_view(history: History, match: Match, seat: str | None, order: str, now: str) -> dict[str, Any]:
    """An order's odds, variants and warning. An illegal order has none, since giving it changes nothing."""
    view = {"position": match.position, "order": order, "odds": None, "switches": [], "warning": []}
    try:
        step = judge(match, seat, order, LogPast(lambda: history.entries(0, match.position), now))
    except Refusal:
        return view
    if is_business(order) or all(isinstance(event.fact, SeatingFact) for event in step.events):
        endings = [event.fact for event in step.events if isinstance(event.fact, Concluded)]
        return view | {"warning": [_ending(match, Result(fact.winner, fact.kind)) for fact in endings]}
    rules = match.rules
    switches = rules.switches(match.state, step.order) if isinstance(rules, VariesOrders) and _asks(match, seat) else ()
    return view | {
        "order": step.order,
        "odds": plain(_odds(match, seat, step.order)),
        "switches": plain(switches),
        "warning": _warning(match, seat, step),
    }


def _asks(match: Match, seat: str | None) -> bool:
    waiting = match.waiting()
    return isinstance(waiting, Decision) and waiting.seat == seat


def _odds(match: Match, seat: str | None, order: str) -> Odds | None:
    try:
        return match.rules.odds(match.state, order) if _asks(match, seat) else None
    except Refusal:
        return None  # Odds are worked out without secrets, so an order that rests on one has none.


def _warning(match: Match, seat: str | None, step: Step) -> list[str]:
    """What would happen, and why ``undo`` could not take it back. Nothing, if it could or the order is routine."""
    after = match.copy()
    events = list(_with_forced_steps(after, step))
    if result := after.summary().result:
        return [_ending(match, result)]
    about = match.edition.game.about
    if len(match.seats) == 1 or not about.has.rules or step.order.partition(" ")[0] in about.routine:
        return []
    reason = _why_final(after, seat, events, hands_over=match.awaited() == seat)
    captions = (after.caption(event.fact, event.ruling) for event in events)
    news = (caption.text for caption in captions if not caption.quiet or caption.kind == "phase")
    return [*islice(news, MOST_NEWS), reason] if reason else []


def _with_forced_steps(match: Match, step: Step) -> Iterator[Event]:
    """Move ``match`` on by a step, and by those that then follow without anybody being asked."""
    while True:
        match.apply_all(step.events)
        yield from step.events
        waiting = match.waiting()
        if not isinstance(waiting, Decision) or not waiting.forced:
            return
        step = match.decide(waiting.seat, waiting.forced)


def _why_final(after: Match, seat: str | None, events: Sequence[Event], hands_over: bool) -> str:
    waiting = after.waiting()
    if isinstance(waiting, Roll | Draw) and after.seating.dice == "server":
        throw = "rolls" if isinstance(waiting, Roll) else "draws"
        return f"The server then {throw} for {waiting.purpose}, so you cannot take this back."
    if any(event.secret for event in events):
        return "It touches a secret, so you cannot take it back."
    if not hands_over or waiting is None or waiting.seat in (seat, None):
        return ""
    side = after.edition.game.about.glossary.side(waiting.seat or "")
    if waiting.seat in after.seating.bots:
        return f"The bot then plays for {side}, so you cannot take this back."
    return f"The move then passes to {side}. Once they act, you cannot take this back."


def _ending(match: Match, result: Result) -> str:
    outcome = match.edition.game.about.glossary.outcome(result)
    return f"This ends the game, and cannot be undone. The result will read: “{outcome}”"
