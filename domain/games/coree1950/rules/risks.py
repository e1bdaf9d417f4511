"""What an order other than an attack may cost its own side: fatigue, quality tests and losses.

The order is refereed on copies of the state for each face of each test, so no rule is stated twice.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from domain.events import Event
from domain.games.coree1950.facts.forces import Tested
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.combat.forecast import FACES
from domain.games.coree1950.rules.sequence import after_roll, due
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.steps import Ask, Throw
from domain.games.coree1950.terms import CADRE, ELIMINATED, POOL
from domain.prose import listed, spelled_count
from domain.view.workings import Odds

QUALITY_TEST = "8.5"
UNHARMED = "unharmed"


@dataclass(frozen=True)
class _Course:
    """One way in which things may go, up to the next free decision."""

    chance: Fraction
    state: State
    events: list[Event]
    supposed: bool
    """Whether other units' retreats had to be chosen for them."""


def risks(before: State, s: Situation, seat: str, read: Callable[[str], Order]) -> Odds | None:
    """The chances of harm to ``seat``, whose order has just been obeyed in ``s``. ``None`` if there can be none."""
    courses = list(_courses(s, read, Fraction(1), [], supposed=False))
    own = [piece for piece, at in before.at.items() if s.unit(piece).seat == seat and at not in (ELIMINATED, POOL)]
    fates = [{piece: _fate(before, course.state, piece) for piece in own} for course in courses]
    harmed = [piece for piece in sorted(own) if any(fate[piece] != UNHARMED for fate in fates)]
    if not harmed:
        return None
    rulings = [event.ruling for course in courses for event in course.events if event.ruling]
    chances = [course.chance for course in courses]
    sentences = [
        f"Infiltrating costs {ruling.values['unit']} {spelled_count(ruling.values['fatigues'], 'fatigue')}."
        for ruling in rulings
        if ruling.kind == "infiltration"
    ][:1]
    sentences += [_prospects(piece, zip((fate[piece] for fate in fates), chances, strict=True)) for piece in harmed]
    if any(course.supposed for course in courses) and len(courses) > 1:
        sentences.append("This supposes that the other units retreat with it where they can.")
    together = (", ".join(f"{piece} {fate[piece]}" for piece in harmed) for fate in fates)
    ways, out_of = _in_throws(zip(together, chances, strict=True))
    tests = [ruling for ruling in rulings if ruling.rule == QUALITY_TEST or ruling.kind == "infiltration"]
    shifts = {(ruling.values["unit"], one.reason): one for ruling in tests for one in ruling.modifiers}
    readings = {name: choice for ruling in tests for name, choice in ruling.readings.items()}
    sources = {name: source for ruling in tests for name, source in ruling.sources.items()}
    return Odds(" ".join(sentences), {}, list(shifts.values()), ways, out_of, readings, sources, risky=True)


def _courses(
    s: Situation, read: Callable[[str], Order], chance: Fraction, earlier: list[Event], supposed: bool
) -> Iterator[_Course]:
    while True:
        step = due(s)
        if callable(step):
            step()
        elif isinstance(step, Ask) and (answer := _foregone(s, step)):
            supposed = supposed or not step.decision.forced
            order = read(answer)
            step.verbs[order.verb](s, order)
        else:
            break
    events = [*earlier, *s.events]
    if not isinstance(step, Throw) or step.chance.rule != QUALITY_TEST:
        yield _Course(chance, s.state, events, supposed)
        return
    by_verdict = defaultdict(list)
    for die in reversed(FACES):
        tested = after_roll(s, die)
        verdict = tested.events[0].fact
        assert isinstance(verdict, Tested)
        by_verdict[verdict.passed].append(tested)
    for alike in by_verdict.values():
        yield from _courses(alike[0], read, chance * len(alike) / len(FACES), events, supposed)


def _foregone(s: Situation, step: Ask) -> str | None:
    """The answer that must follow: the only one, or the rest of a retreat that has begun, kept together."""
    combat = s.state.combat
    if step.decision.forced or "retreat" not in step.verbs or not combat or combat.tired or not combat.withdrawn:
        return None if "end" in step.verbs else step.decision.forced
    choices, joined = list(step.choices()), {s.state.at[unit] for unit in combat.withdrawn}
    return next((choice for choice in choices if choice.target in joined), choices[0]).order


def _fate(before: State, after: State, piece: str) -> str:
    if after.at.get(piece) == ELIMINATED:
        return "eliminated"
    harms = []
    if after.face(piece) > before.face(piece):
        harms.append("reduced to a cadre" if after.face(piece) == CADRE else "reduced")
    if piece in after.fatigued and piece not in before.fatigued:
        harms.append("fatigued")
    return listed(harms) or UNHARMED


def _prospects(piece: str, fates: Iterable[tuple[str, Fraction]]) -> str:
    ways, out_of = _in_throws(fates)
    if len(ways) == 1:
        return f"{piece} will be {next(iter(ways))}."
    return f"{piece} must test its quality: {', '.join(f'{fate} {n} in {out_of}' for fate, n in ways.items())}."


def _in_throws(outcomes: Iterable[tuple[str, Fraction]]) -> tuple[Mapping[str, int], int]:
    """Each outcome's chance as a number of throws, out of all the throws of as few dice as will do."""
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for outcome, chance in outcomes:
        chances[outcome] += chance
    out_of = 1
    while any(out_of % chance.denominator for chance in chances.values()):
        out_of *= len(FACES)
    return {outcome: int(chance * out_of) for outcome, chance in chances.items()}, out_of
