"""One position of a stored game as a short record, from which a dispute can be settled on its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from domain.chance.throws import is_throw
from domain.errors import Refusal, UnusableInput
from domain.game import TypedPosition, TypesPosition
from domain.match import Edition, Match
from domain.record import Headers, Line, Order, Record
from domain.seating.disputes.facts import Allowed
from domain.seating.disputes.state import BOTH
from domain.seating.registry import SEATING_FACTS, THROWS
from replay.log.entry import Entry
from replay.projection.fold import WholeLog, freeze, live_line, match_at, steps, thaw
from replay.views.captions import caption_of
from replay.views.state import checked_match

SNAPSHOT_EVERY = 100


@dataclass(frozen=True, slots=True)
class Excerpt:
    record: Record
    """It has no position if the game had not yet come to one that can be typed, and then begins from the scenario."""
    omissions: Sequence[str]
    """What the game remembered there and the record does not, each to follow "It leaves out"."""


@dataclass(frozen=True)
class _LogReadBackwards(WholeLog):
    """A log that keeps a snapshot just before each position asked for, since the next one asked for will be near."""

    snapshots: dict[int, bytes] = field(default_factory=dict)

    def resume(self, upto: int) -> Match | None:
        at = upto - upto % SNAPSHOT_EVERY
        if at in self.snapshots:
            return thaw(self.edition(), self.snapshots[at])
        match = match_at(WholeLog(self.log), at)
        self.snapshots[at] = freeze(match)
        return match


def excerpt(log: Sequence[Entry], position: int | None = None, title: str = "") -> Excerpt:
    """The latest position up to this one that can be typed, and the play from there to the end of this one's step.

    A position stands between two orders of a phase, so one in mid-combat is given as the attack and what followed.
    Play that runs past a phase's end is given from that phase's start, since its end judges all that was done in it.
    ``title`` is the game's, if it has been renamed.
    """
    match = checked_match(log, position)
    setup, rules = match.edition.setup, match.rules
    if not isinstance(rules, TypesPosition):
        raise UnusableInput(f"A position of {match.edition.game.about.title} cannot be typed. Export its whole record.")
    live, _ = live_line(log[: match.position])
    history = _LogReadBackwards(log)
    typed: TypedPosition | None = None
    orders: list[Order] = []
    past_a_phase = False
    for step in reversed([step for step in steps(log) if step[0].position in live]):
        last = step[-1].position
        at_a_phase = any(caption_of(entry, match).kind in ("turn", "phase") for entry in step)
        may_begin = last <= match.position and (at_a_phase or not past_a_phase)
        typed = rules.typed_position(match_at(history, last).state) if may_begin else None
        if typed and _takes_first(match, typed, orders):
            break
        typed = None
        orders[:0] = _played(step[0])
        past_a_phase |= at_a_phase
    lines = typed.lines if typed else setup.position
    headers = Headers(
        setup.game,
        setup.scenario,
        title or match.seating.title,
        options={**setup.readings, **match.seating.business.readings, **setup.options},
        data_version=str(setup.data["version"]),
    )
    record = Record(headers, None if lines is None else [Line(0, text) for text in lines], orders=orders)
    return Excerpt(record, typed.omissions if typed else ())


def _takes_first(match: Match, typed: TypedPosition, orders: Sequence[Order]) -> bool:
    """Whether play can go on from the position. A second attack cannot, since it needs the first."""
    if not orders or orders[0].seat == BOTH:
        return True
    setup = replace(match.edition.setup, position=typed.lines, readings=match.readings)
    fresh = Match.before_play(Edition(match.edition.game, setup))
    fresh.apply_all(fresh.rules.open())
    try:
        fresh.decide(orders[0].seat, orders[0].text)
    except Refusal:
        return False
    return True


def _played(first: Entry) -> list[Order]:
    """A step's line, unless it is talk or seating, which changes nothing on the map."""
    if first.type == Allowed.name:
        return [Order(BOTH, first.data["remedy"])]
    if first.order is None or (first.type in SEATING_FACTS and first.type not in THROWS):
        return []
    return [Order(None if is_throw(first.order) else first.author, first.order)]
