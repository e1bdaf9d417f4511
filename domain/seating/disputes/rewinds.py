"""Where a rewind goes back to, and what outlasts it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from domain.errors import Refusal
from domain.events import Event
from domain.game import HasCombats, KeepsFacts, Reconsiders
from domain.match import Match
from domain.seating.disputes.facts import CorrectionOrdered, Rewound
from domain.seating.disputes.history import Past, PastStep
from domain.seating.disputes.motions import Motion, read_motion
from domain.seating.disputes.state import RULE


@dataclass
class Aftermath:
    """The events that follow a rewind at once, to apply the readings and corrections that it does not undo."""

    events: list[Event] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The corrections that are made again, as remedies."""
    lost: list[str] = field(default_factory=list)
    """Those that the game refuses at the earlier position."""

    def add(self, events: Sequence[Event], match: Match) -> None:
        self.events += events
        match.apply_all(events)


def pinned_down(match: Match, remedy: Motion, past: Past) -> Motion:
    """The remedy with ``rewind before N`` turned into ``rewind POSITION``.

    One that names a correction stays as it is, since a rewind to the same position would keep that correction.
    """
    if not _is_before(remedy) or _named_correction(match, remedy, past):
        return remedy
    return replace(remedy, detail=str(_order_behind(match, remedy.number, past).first - 1))


def destination(match: Match, remedy: Motion, past: Past) -> int:
    """The position that a rewind, once pinned down, goes back to."""
    if correction := _named_correction(match, remedy, past):
        return correction.first - 1
    position, ends = remedy.number, [step.last for step in past.steps()]
    if position >= ends[-1]:
        raise Refusal(RULE, f"Position {position} is not in the past.")
    if position not in ends:
        near = max((end for end in ends if end < position), default=ends[0])
        hint = f"Go back to {near}, or write 'rewind before {position}' to take back the order that led there."
        raise Refusal(RULE, f"Position {position} is in the middle of a step.", hint)
    return position


def aftermath(match: Match, to: int, past: Past, remedy: Motion | None = None) -> Aftermath:
    """Follow the readings adopted since ``to``, and make again each correction of a fact that still stands there.

    An undo has no ``remedy``. It takes back one step, so any correction that it passes is meant to go.
    """
    rules, following = match.rules, Aftermath()
    if past.old_rules or not isinstance(rules, Reconsiders | KeepsFacts):
        return following
    if not (remedy or match.seating.business.readings):
        return following
    then = past.at(to)
    if isinstance(rules, Reconsiders):
        for reading, choice in match.readings.items():
            if then.readings[reading] != choice:
                following.add(rules.reconsider(then.state, reading), then)
    if remedy and isinstance(rules, KeepsFacts):
        named = _named_correction(match, remedy, past)
        shared = past.at(_last_shared(named.last if named else to, past)).state
        for correction in rules.corrections_since(shared, match.state, then.state):
            try:
                following.add(rules.correct(then.state, correction), then)
                following.kept.append(_as_remedy(correction))
            except Refusal:
                following.lost.append(_as_remedy(correction))
    return following


def dropped_by(to: int, past: Past) -> list[PastStep]:
    """The steps that stand now, and would not after a rewind to ``to``."""
    shared = _last_shared(to, past)
    return [step for step in past.steps() if step.live and step.first > shared]


def _as_remedy(correction: str) -> str:
    """A correction as a ``correct`` remedy.

    Its wording is quoted if part of it could be read as a dispute or reason.
    """
    bare = f"correct {correction}"
    number, _, wording = correction.partition(" = ")
    return bare if read_motion(f"{bare} because so").remedy == bare else f'correct {number} = "{wording}"'


def _last_shared(position: int, past: Past) -> int:
    """Where the line that led to ``position`` parts from the line that stands now."""
    return next(step.last for step in reversed(past.line_to(position)) if step.live)


def _is_before(remedy: Motion) -> bool:
    return remedy.verb == "rewind" and remedy.detail.casefold().startswith("before")


def _step_at(position: int, past: Past) -> PastStep | None:
    return next((step for step in past.steps() if step.first <= position <= step.last), None)


def _named_correction(match: Match, remedy: Motion, past: Past) -> PastStep | None:
    if past.old_rules or not _is_before(remedy) or not isinstance(match.rules, KeepsFacts):
        return None
    step = _step_at(remedy.number, past)
    return step if step and step.fact == CorrectionOrdered.name else None


def _order_behind(match: Match, position: int, past: Past) -> PastStep:
    """The order that led to a position. For what came of a combat, that is the order that began the combat."""
    named = _step_at(position, past)
    orders = [step for step in past.steps() if step.kind in ("order", "verdict") and step.first <= position]
    if named is None or not orders:
        raise Refusal(RULE, f"No order led to position {position}.", "Name a position to go back to instead.")
    if past.old_rules or named.kind == "other" or named.fact == Rewound.name:
        return orders[-1]

    def in_combat(at: int) -> bool:
        return isinstance(match.rules, HasCombats) and match.rules.in_combat(past.at(at).state)

    opening, thrown = orders[-1], False
    for step in reversed(past.line_to(named.last)):
        thrown |= step.kind == "throw"
        if step.kind in ("order", "verdict") and step.fact != Rewound.name:
            opening = step
            if not in_combat(step.first - 1):
                break
    # Whoever names an answer, and not a result, wants only that answer back.
    is_answer = named in orders and (position == named.first or (not thrown and in_combat(named.last)))
    return named if is_answer else opening
