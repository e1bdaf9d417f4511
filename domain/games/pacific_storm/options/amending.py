"""The small tools with which an option rewrites the scenario."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from domain.games.pacific_storm.actions import Scenario, War
from domain.games.pacific_storm.rules.forms import one_of
from domain.games.pacific_storm.scenario import Move, Procedure, Shot, Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import GROUND, OUT, PRC, US
from domain.tableside import Form
from domain.waiting import Choice

KOREAS = frozenset({"south-korea", "north-korea", "korea"})


def provide(scenario: Scenario, *procedures: Procedure) -> None:
    """Have each answer to its own name, with hyphens. One that takes the name of a core procedure replaces it."""
    scenario.procedures |= {procedure.__name__.replace("_", "-"): procedure for procedure in procedures}


def present(scenario: Scenario, *names: str) -> list[Unit]:
    """Those of the units that an owner's files have not left out."""
    return [scenario.units[name] for name in names if name in scenario.units]


def restart(scenario: Scenario, starts: Mapping[str, str]) -> None:
    for unit in present(scenario, *starts):
        unit.start = starts[unit.id]


def of(nation: str, *sorts: str) -> Callable[[Unit], bool]:
    """Matches a nation's units of any of these kinds or types."""
    return lambda unit: unit.nation == nation and (not sorts or unit.kind in sorts or unit.type in sorts)


def after(scenario: Scenario, seat: str, number: str, procedure: Procedure) -> None:
    """Follow each of a seat's Ops of that number with a procedure."""

    def follow(war: War, by: str, done: str) -> None:
        if (by, done) == (seat, number):
            war.then(procedure.__name__.replace("_", "-"))

    provide(scenario, procedure)
    scenario.hooks.after_op.append(follow)


def never_leaves(scenario: Scenario, nation: str, rule: str) -> None:
    """Not even by an event whose effects the players declare."""

    def object_to(war: War, changed: str, status: str) -> None:
        if (changed, status) == (nation, OUT):
            war.refuse(rule, f"Once in the war, {scenario.nations[nation].name} never leaves it.")

    scenario.hooks.nation_changed.append(object_to)


def doing(now: Situation, seat: str, *numbers: str) -> bool:
    op = now.state.op
    return op is not None and op.seat == seat and op.number in numbers


def this_op(now: Situation) -> int:
    """A mark with this value holds for the Op under way, and lapses with the next."""
    return len(now.state.ops)


def chinese_landing(move: Move, area: str) -> bool:
    return move.to == area and any(map(of(PRC, GROUND), move.units))


def caught_unready(now: Situation, shot: Shot) -> bool | None:
    """No US-side unit fires first during China's opening action."""
    return False if now.opening and now.seat_of(shot.firer) == US else None


def pick_loss(war: War, seat: str, rule: str, question: str, units: Sequence[Unit]) -> Unit:
    def listed() -> Iterable[Choice]:
        return [Choice(f"lose {unit.id}", unit.id, (unit.id,)) for unit in units]

    if len(units) == 1:
        return units[0]
    answer = war.ask(seat, rule, question, Form("lose {unit}", "Take the loss", [one_of(units)]), listed=listed)
    return war.unit(answer.word("unit"))
