"""One position of a stored game as a short record, from which a dispute can be settled on its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.chance.throws import is_throw
from domain.errors import UnusableInput
from domain.game import TypedPosition, TypesPosition
from domain.record import Headers, Line, Order, Record
from domain.seating.disputes.facts import Allowed
from domain.seating.disputes.state import BOTH
from domain.seating.registry import SEATING_FACTS, THROWS
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, live_line, match_at, steps
from replay.views.state import checked_match


@dataclass(frozen=True, slots=True)
class Excerpt:
    record: Record
    """It has no position if the game had not yet come to one that can be typed, and then begins from the scenario."""
    omissions: Sequence[str]
    """What the game remembered there and the record does not, each to follow "It leaves out"."""


def excerpt(log: Sequence[Entry], position: int | None = None) -> Excerpt:
    """The latest position up to this one that can be typed, and the play from there to the end of this one's step.

    A position stands between two orders of a phase, so one in mid-combat is given as the attack and what followed.
    """
    match = checked_match(log, position)
    setup, rules = match.edition.setup, match.rules
    if not isinstance(rules, TypesPosition):
        raise UnusableInput(f"A position of {match.edition.game.about.title} cannot be typed. Export its whole record.")
    live, _ = live_line(log[: match.position])
    typed: TypedPosition | None = None
    orders: list[Order] = []
    for step in reversed([step for step in steps(log) if step[0].position in live]):
        last = step[-1].position
        if last <= match.position and (typed := rules.typed_position(match_at(WholeLog(log), last).state)):
            break
        orders[:0] = _played(step[0])
    lines = typed.lines if typed else setup.position
    headers = Headers(
        setup.game,
        setup.scenario,
        match.seating.title,
        options={**setup.readings, **match.seating.business.readings, **setup.options},
        data_version=str(setup.data["version"]),
    )
    record = Record(headers, None if lines is None else [Line(0, text) for text in lines], orders=orders)
    return Excerpt(record, typed.omissions if typed else ())


def _played(first: Entry) -> list[Order]:
    """A step's line, unless it is talk or seating, which changes nothing on the map."""
    if first.type == Allowed.name:
        return [Order(BOTH, first.data["remedy"])]
    if first.order is None or (first.type in SEATING_FACTS and first.type not in THROWS):
        return []
    return [Order(None if is_throw(first.order) else first.author, first.order)]
