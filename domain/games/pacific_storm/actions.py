"""What a procedure can do to the game. Each change is a fact, followed by the hooks that wait for it."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.errors import Refusal
from domain.games.pacific_storm import facts
from domain.games.pacific_storm.rules import limits
from domain.games.pacific_storm.scenario import Move, Unit
from domain.games.pacific_storm.situation import QueryHooks, ReadOnlyScenario, Situation
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import AT_WAR, ELIMINATED, GROUND, NEUTRAL, OUT, SIDE_NAMES, WAITING, WITHDRAWN
from domain.prose import capitalised
from domain.rulings import Input, Modifier
from domain.tableside import Answer, Form, Play
from domain.tableside.facts import ControlChanged
from domain.tableside.state import Call
from domain.tableside.waits import Risk
from domain.view.workings import Outcome
from domain.waiting import Choice

SETTLED_BY_TABLE = ("south-korea", "north-korea", "korea")
"""Op 11 decides who holds these, whoever stands there."""


@dataclass(frozen=True)
class Order:
    """A form of order, and what comes of it. ``obey`` may ask and roll before it records anything."""

    form: Form
    obey: Callable[["War", Answer], object] = lambda _war, _answer: None
    listed: Callable[[], Iterable[Choice]] = tuple
    """Legal ways of filling it, to offer as buttons."""


Offer = Callable[["War", str], Iterable[Order]]
"""Gives the orders that a seat has now."""


@dataclass
class Hooks(QueryHooks):
    """Called in the order of their lists. A hook never asks or rolls: for that it queues a procedure."""

    after_setup: list[Callable[["War"], None]] = field(default_factory=list)
    step_start: list[Callable[["War", str], None]] = field(default_factory=list)
    step_end: list[Callable[["War", str], None]] = field(default_factory=list)
    """At the ends of a seat's action step. Victory is judged after ``step_end``."""
    before_op: list[Callable[["War", str, str], None]] = field(default_factory=list)
    after_op: list[Callable[["War", str, str], None]] = field(default_factory=list)
    """With the seat and the Op's number. ``state.op`` still tells which units it used."""
    after_event: list[Callable[["War", str], None]] = field(default_factory=list)
    entered: list[Callable[["War", Move], None]] = field(default_factory=list)
    """After a move in play."""
    attacked: list[Callable[["War", str, Unit], None]] = field(default_factory=list)
    """With the attacking seat, when a unit is fired on or hit."""
    control_changed: list[Callable[["War", str, str], None]] = field(default_factory=list)
    """With the area and its new master."""
    nation_changed: list[Callable[["War", str, str], None]] = field(default_factory=list)
    """With the nation and its new status."""
    free_orders: list[Offer] = field(default_factory=list)
    """Offered beside the Ops, and costing none."""
    effect_orders: list[Offer] = field(default_factory=list)
    """Offered while the effects of an Op are being declared."""
    airlift_orders: list[Offer] = field(default_factory=list)
    """Offered in Op 7."""
    intercepted: list[Callable[["War", Unit], None]] = field(default_factory=list)
    """With the US-side unit that has intercepted an airlift or a drop."""


@dataclass
class Scenario(ReadOnlyScenario):
    """The whole scenario, with the hooks that change the game."""

    hooks: Hooks = field(default_factory=Hooks)


class War(Situation):
    """As with any ``Play``, all asking and rolling comes before the first change."""

    scenario: Scenario

    def __init__(self, play: Play[State, Scenario]) -> None:
        super().__init__(play.material, play.state, play.setup.readings)
        self.play = play
        self.ask, self.roll, self.draw, self.emit = play.ask, play.roll, play.draw, play.emit
        self.refuse, self.reading, self.again = play.refuse, play.reading, play.again

    def die(self, seat: str | None, rule: str, purpose: str, risk: Risk | None = None) -> int:
        return self.roll(seat, rule, purpose, risk=risk)[0]

    def attempt(self, seat: str, rule: str, purpose: str, risk: Risk) -> tuple[int, Outcome]:
        """Roll one die, and read what it gives from the same ``risk`` that the odds show."""
        die = self.die(seat, rule, purpose, risk)
        return die, risk.outcomes[die]

    def offer(self, seat: str, rule: str, question: str, *orders: Order, default: str | None = None) -> Answer:
        """Ask for one of the orders, and obey it."""
        answer = self.ask(
            seat,
            rule,
            question,
            *(order.form for order in orders),
            listed=lambda: [choice for order in orders for choice in order.listed()],
            default=default,
        )
        obey = next((order.obey for order in orders if order.form.text == answer.form), None)
        if obey is None:
            raise Refusal(rule, f"That would undo '{answer.order}', which is under way.", "Finish that first.")
        obey(self, answer)
        return answer

    def named(self, answer: Answer, parameter: str, rule: str) -> list[Unit]:
        """The units in a list with commas."""
        return [self.unit(name) for name in answer.names(parameter, self.scenario.units, rule)]

    def check(self, objections: Iterable[Refusal]) -> None:
        for refusal in objections:
            self.refuse(refusal.rule, refusal.reason, refusal.hint, reading=refusal.reading)

    def check_use(self, unit: Unit) -> None:
        """Refuse a unit that cannot move or fire in the Op under way."""
        if not self.at_war(unit.nation):
            self.refuse("neutrality", f"{unit.id} cannot act: {self.scenario.nations[unit.nation].name} is not at war.")
        if self.state.op and self.state.op.seat == self.seat_of(unit):
            self.check(refusal for hook in self.scenario.hooks.use_objections for refusal in hook(self, unit))

    def check_move(self, units: Sequence[Unit], to: str) -> None:
        for unit in units:
            if not self.in_play(unit):
                raise Refusal("areas", f"{unit.id} is not in play: it is {self._whereabouts(unit)}.")
            if self.at(unit) == to:
                raise Refusal("areas", f"{unit.id} is already in {self.name(to)}.")
            self.check_use(unit)
        self.check(limits.objections(self, Move(tuple(units), to, self.seat_of(units[0]))))

    def _whereabouts(self, unit: Unit) -> str:
        at = self.at(unit)
        return f"in '{self.name(at)}'" if at in self.scenario.places else at

    def then(self, procedure: str, /, **values: Any) -> None:
        self.play.following.append(Call(procedure, [json.loads(json.dumps(values))]))

    def mark(self, name: str, value: int = 1) -> None:
        if self.marked(name) != value:
            self.emit(facts.Marked(name, value))

    def rule(
        self,
        rule: str,
        what: str,
        /,
        units: Iterable[Unit | str] = (),
        areas: Iterable[str] = (),
        modifiers: Sequence[Modifier] = (),
        **values: Any,
    ) -> None:
        """Record a finding, which ``scenario.words[what]`` puts into words."""
        pieces = [unit if isinstance(unit, str) else unit.id for unit in units]
        touched = {name: names for name, names in (("pieces", pieces), ("areas", list(areas))) if names}
        self.play.rule(rule, what, modifiers=modifiers, **values, **touched)

    def send(self, units: Sequence[Unit], to: str, how: str = "move") -> None:
        """Put units in an area. ``check_move`` is the judge of whether they may go."""
        origins = self._origins(units)
        self.emit(facts.Sent(origins, to, how))
        if self.state.round:
            move = Move(tuple(units), to, self.seat_of(units[0]))
            self._provoke(self.scenario.places[to].nation, move.seat)
            for hook in self.scenario.hooks.entered:
                hook(self, move)
        self._settle(to, *origins.values())

    def _origins(self, units: Sequence[Unit]) -> dict[str, str]:
        return dict(sorted((unit.id, self.at(unit)) for unit in units))

    def engage(self, firer: Unit, target: Unit) -> None:
        self.emit(facts.Engaged(firer.id, target.id, self.at(firer), self.at(target)))
        self.attack(self.seat_of(firer), target)

    def attack(self, seat: str, target: Unit) -> None:
        self._provoke(target.nation, seat)
        for hook in self.scenario.hooks.attacked:
            hook(self, seat, target)

    def _provoke(self, nation: str, seat: str) -> None:
        if self.state.nations.get(nation) == NEUTRAL:
            victim = self.scenario.nations[nation]
            if victim.provoked and victim.seat != seat:
                self.join(nation, "neutrality")

    def spared(self, unit: Unit, by: Unit | None = None) -> bool:
        """Whether it is a corps ashore on its last step, which only a ground unit can take (H6)."""
        by_ground = by is not None and by.kind == GROUND and self.at(by) == self.at(unit)
        return "corps" in unit.traits and self.ashore(unit) and self.steps_left(unit) == 1 and not by_ground

    def hit(self, unit: Unit, by: Unit | None = None) -> None:
        if self.spared(unit, by):
            self.rule("H6", "spared", [unit], unit=unit.id)
        elif self.steps_left(unit) > 1:
            self.emit(facts.StepsChanged(unit.id, self.at(unit), self.state.hits.get(unit.id, 0) + 1))
        else:
            self.eliminate([unit])

    def repair(self, unit: Unit) -> None:
        self.emit(facts.StepsChanged(unit.id, self.at(unit), self.state.hits[unit.id] - 1, repaired=True))

    def eliminate(self, units: Sequence[Unit], fate: str = ELIMINATED) -> None:
        if origins := self._origins(units):
            self.emit(facts.Lost(origins, fate))
            self._settle(*origins.values())

    def withdraw(self, units: Sequence[Unit]) -> None:
        """Take units out of the game for good."""
        self.eliminate(units, WITHDRAWN)

    def _settle(self, *areas: str) -> None:
        """A land area passes to the only side with ground units there, and stays with it when they leave."""
        for area in dict.fromkeys(areas):
            if self.kind_of(area) == "land" and area not in SETTLED_BY_TABLE and not self._evacuating(area):
                holders = self.holders(area)
                if len(holders) == 1 and self.units(area, seat=min(holders), kinds=[GROUND]):
                    self.take(area, min(holders))

    def _evacuating(self, area: str) -> bool:
        return self.state.nations.get(self.scenario.places[area].nation) == OUT

    def take(self, area: str, seat: str) -> None:
        if self.state.control.get(area) != seat:
            side = capitalised(SIDE_NAMES[seat])
            prize = self.scenario.places[area].in_prose
            self.emit(ControlChanged(area, seat), self.play.ruling("control", "capture", side=side, area=prize))
            for hook in self.scenario.hooks.control_changed:
                hook(self, area, seat)

    def award(self, points: int, reason: str, rule: str) -> None:
        self.emit(facts.Awarded(points, reason, rule))

    def homeland(self, nation: str) -> list[str]:
        return [place.id for place in self.scenario.places.values() if place.nation == nation and place.kind != "pool"]

    def join(self, nation: str, rule: str = "neutrality") -> None:
        entrant = self.scenario.nations[nation]
        self.emit(facts.NationChanged(nation, AT_WAR), self.play.ruling(rule, "entry", nation=entrant.name))
        for area in self.homeland(nation):
            if area not in self.state.control:
                self.emit(ControlChanged(area, entrant.seat))
        for unit, areas in entrant.arrivals.items():
            if self.state.at.get(unit) == WAITING:
                self.then("arrive", unit=unit, areas=areas)
        for hook in self.scenario.hooks.nation_changed:
            hook(self, nation, AT_WAR)

    def leave(self, nation: str, rule: str = "neutrality") -> None:
        """Its units go home, and everyone else's must quit its soil."""
        leaver, soil = self.scenario.nations[nation], self.homeland(nation)
        self.emit(facts.NationChanged(nation, OUT), self.play.ruling(rule, "exit", nation=leaver.name))
        for hook in self.scenario.hooks.nation_changed:
            hook(self, nation, OUT)
        units = [unit for unit in self.scenario.select(nation) if self.at(unit) not in (ELIMINATED, WITHDRAWN)]
        if units:
            self.emit(facts.Lost(self._origins(units), WITHDRAWN))
        for area in soil:
            if area in self.state.control:
                self.emit(ControlChanged(area, None))
        self._settle(*self.scenario.areas("land"))
        self.then("rebase", areas=soil)

    def chit_objections(self, seat: str, chit: str) -> list[Refusal]:
        return [refusal for hook in self.scenario.hooks.chit_objections for refusal in hook(self, seat, chit)]

    def check_chit(self, seat: str, chit: str) -> None:
        """A view of the game that lacks the hand takes the seat's word."""
        hand, held = self.state.hands.get(seat, []), self.state.held.get(seat, 0)
        if chit not in hand and len(hand) >= held:
            raise Refusal("chits", f"{seat} holds no {self.scenario.chit_names[chit]} chit.")
        self.check(self.chit_objections(seat, chit))

    def spend(self, seat: str, chit: str) -> None:
        """Show a chit and give it up."""
        self.check_chit(seat, chit)
        self.emit(facts.ChitPlayed(seat, chit))

    def end(self, winner: str | None, kind: str, why: str, rule: str) -> None:
        outcome = f"{capitalised(SIDE_NAMES[winner])} won" if winner else "Both sides lost"
        ledger = self.state.postings("vp") if kind == "points" else []
        inputs = [Input(line.reason, f"{line.amount:+}", line.rule) for line in ledger]
        self.play.end(winner, kind, self.play.ruling(rule, "victory", inputs=inputs, outcome=outcome, why=why))
