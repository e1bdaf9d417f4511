"""4: the sequence of play. ``due`` is the one place that says what happens next."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from domain.games.coree1950.facts.turn import PhaseBegan, PhaseEnded, TurnBegan
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.administrative.phases import administration_due
from domain.games.coree1950.rules.combat import attack
from domain.games.coree1950.rules.combat.fatigue import recovery_due, test_due
from domain.games.coree1950.rules.combat.resolution import combat_due
from domain.games.coree1950.rules.deployment import deployment_due
from domain.games.coree1950.rules.movement import land
from domain.games.coree1950.rules.movement.headquarters import displacement_due
from domain.games.coree1950.rules.movement.surplus import surplus_due
from domain.games.coree1950.rules.reinforcement import points
from domain.games.coree1950.rules.reinforcement.reorganisation import reorganisation_due
from domain.games.coree1950.rules.special import airborne, amphibious, embarkation, intervention
from domain.games.coree1950.rules.victory import adjust
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.steps import Ask, Due, Handler, Throw
from domain.games.coree1950.terms import NO, PLAYER_PHASES, SU
from domain.waiting import Choice, Decision


@dataclass(frozen=True)
class PlayerPhase:
    rule: str
    question: str
    verbs: Mapping[str, Handler]
    choices: Sequence[Callable[[Situation], Iterator[Choice]]]
    duties: Sequence[Callable[[Situation], Objections]] = ()
    """What stands in the way of ending the phase."""


def _owed_draws(s: Situation) -> Objections:
    for nation in points.NATIONS[s.seat]:
        yield from points.draw_objections(s, nation)


PHASES = {
    "reinforcement": PlayerPhase(
        "6.1",
        "Spend reinforcement points, or end the phase.",
        {**points.SPENDING, "intervene": intervention.intervene, "chromite": embarkation.chromite},
        [points.spending_choices, intervention.intervention_choices, embarkation.chromite_choices],
        [_owed_draws],
    ),
    "tactical": PlayerPhase(
        "7.3",
        "Move units one zone each, or end the phase.",
        {"move": land.move, "drop": airborne.drop, "embark": embarkation.embark, "land": amphibious.land},
        [land.move_choices, airborne.drop_choices, embarkation.embark_choices, amphibious.land_choices],
        [land.pusan_objections],
    ),
    "combat": PlayerPhase(
        "8",
        "Attack, or end the phase.",
        {"attack": attack.attack, "reattack": attack.attack, "assault": amphibious.assault},
        [attack.attack_choices, amphibious.assault_choices],
        [amphibious.unfought_objections, attack.obligation_objections],
    ),
    "operational": PlayerPhase(
        "7.4",
        "Move units two zones, or any distance by road, or end the phase.",
        {"move": land.move, "drop": airborne.drop},
        [land.move_choices, airborne.drop_choices],
    ),
}


def due(s: Situation) -> Due:
    phase = s.state.phase
    match phase.name:
        case "" | "over":
            return None
        case "deployment":
            return deployment_due(s)
        case "administration":
            return administration_due(s)
        case "adjustment":
            return partial(adjust, s)
    if interruption := test_due(s) or combat_due(s) or displacement_due(s):
        return interruption
    if phase.ended:
        return _closing_due(s) or partial(_next_phase, s)
    if phase.name == "reinforcement":
        return intervention.wave_due(s) or points.reinforcement_due(s) or _free_play(s)
    return _free_play(s)


def after_roll(s: Situation, die: int) -> Situation:
    """A copy of the situation, in which the roll that is due has shown ``die``."""
    after = Situation(s.data, s.readings, s.scenario, s.state.copy())
    step = due(after)
    assert isinstance(step, Throw)
    step.then(die)
    return after


def _free_play(s: Situation) -> Ask:
    phase = PHASES[s.state.phase.name]
    forced = None
    if s.state.phase.name == "reinforcement" and not allowed(_duties(s)):
        first, *others = _choices(s)
        forced = None if others else first.order
    return Ask(Decision(s.seat, phase.rule, phase.question, forced), partial(_choices, s), {**phase.verbs, "end": _end})


def _choices(s: Situation) -> Iterator[Choice]:
    for choices in PHASES[s.state.phase.name].choices:
        yield from choices(s)
    if allowed(_duties(s)):
        yield Choice("end", f"End the {s.state.phase.name} phase")


def _duties(s: Situation) -> Objections:
    for duty in PHASES[s.state.phase.name].duties:
        yield from duty(s)


def _end(s: Situation, order: Order) -> None:
    s.enforce(_duties(s))
    s.record(PhaseEnded(s.state.phase.name, s.seat))


def _closing_due(s: Situation) -> Due:
    match s.state.phase.name:
        case "combat":
            return surplus_due(s, spared=s.state.turn.beachheads)
        case "operational":
            return surplus_due(s) or recovery_due(s) or reorganisation_due(s)
    return None


def _next_phase(s: Situation) -> None:
    phase = s.state.phase
    if s.state.turn.name == "T0":
        s.record(TurnBegan("J1"))  # 10.1.3
    elif phase.name != PLAYER_PHASES[-1]:
        s.record(PhaseBegan(PLAYER_PHASES[PLAYER_PHASES.index(phase.name) + 1], phase.seat))
    else:
        s.record(PhaseBegan(PLAYER_PHASES[0], SU) if phase.seat == NO else PhaseBegan("adjustment", None))
