"""The game's rules, bound to one setup."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from domain.errors import Refusal, Unreadable, did_you_mean
from domain.events import Event
from domain.games.pacific_storm import chances, facts, forces, options
from domain.games.pacific_storm.actions import Scenario, War
from domain.games.pacific_storm.printed import printed
from domain.games.pacific_storm.rules import chits, deployment, sequence, victory
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import ELIMINATED, PRC, SEATS, WITHDRAWN
from domain.games.pacific_storm.view import board, guides
from domain.spelling import spelt_as
from domain.tableside import Declaration, Form, Play, Posting, Procedures, Referee, choice, number
from domain.tableside.facts import Ordered
from domain.tableside.forms import read
from domain.tableside.play import Procedure
from domain.tableside.state import Call
from domain.tableside.step import Step
from domain.tableside.waits import Question
from domain.view.board import Board
from domain.view.guides import Guided
from domain.view.workings import Odds, Stakes
from domain.waiting import Choice, Decision, Prompt, Waiting

StormPlay = Play[State, Scenario]
ACTED_ON = ("shot", "sudden-death")
"""Topics of declarations whose effects are on the board, where no reckoning can follow them."""
IN_FLIGHT = ("american-defence", "fly")
"""Procedures in which the defender answers a missile or a drop."""
_UNIT_CORRECTION = re.compile(r"(move|steps) (\S+) (?:to )?(\S+)", re.IGNORECASE)


class StormReferee(Referee[State, Scenario]):
    procedures = Procedures()
    """None here: the scenario holds them, so that an option can replace any."""
    _last_asked: tuple[State, Waiting] | None = None
    """A position is asked several times what it waits for, and the answer lists some two hundred units."""

    def prepare(self) -> Scenario:
        taken = {one.id: value for one in self.about.options if (value := self.setup.options[one.id]) != one.default}
        scenario = printed(self.setup.data, taken, self.setup.readings)
        options.amend(scenario, taken)
        forces.check(scenario)
        return scenario

    def situation(self, state: State) -> Situation:
        return Situation(self.material, state, self.setup.readings)

    def procedure(self, name: str) -> Procedure:
        if own := self.material.procedures.get(name):
            return lambda play, values: own(War(play), **values)
        return super().procedure(name)

    def set_up(self, play: StormPlay) -> None:
        deployment.muster(War(play))

    def reckon(self, play: StormPlay) -> Iterator[Posting]:
        seen: Counter[str] = Counter()
        for line in victory.ledger(self.situation(play.state)):
            if line.points:
                name = f"fact {line.facts[0]}" if line.facts else line.reason
                seen[name] += 1
                yield Posting(
                    f"{name} {seen[name]}", "vp", PRC, line.points, line.reason, line.rule, line.when, line.facts
                )

    def watch(self, play: StormPlay) -> None:
        if play.state.round:
            sequence.judge(War(play), "instant")

    def review(self, play: StormPlay, old: Declaration, new: Declaration) -> None:
        if old.topic in ACTED_ON:
            hint = (
                "Rewind to before it, or put the unit right with 'correct move UNIT to AREA' or 'correct steps UNIT N'."
            )
            raise Refusal(old.rule, f"Fact {old.number} has already been acted on.", hint)
        if old.answer.order.startswith("given korea"):
            play.rule("op-11", "korea-stands")
        _keep_the_result(War(play))

    def _accepts(self, state: State, order: str) -> bool:
        """No rule refuses these, so listing them needs no trial run."""
        return order in ("done", "pass", "ready") or super()._accepts(state, order)

    def question(self, state: State, decision: Decision, choices: Sequence[Choice]) -> str:
        return guides.question(self.situation(state), decision, choices)

    def guide(self, state: State, seat: str, prompt: Guided, choices: Sequence[Choice]) -> Guided | None:
        unrecorded = Play(state, self.material, self.setup, Call("guide"), lambda _event: None)
        return guides.guide(War(unrecorded), seat, prompt, choices)

    # Either seat may show a chit at any time, for what the base game lets it do.

    def _revealing(self) -> Form:
        return Form(
            "reveal {chit}", "Spend a Hyperwar chit", [choice("chit", "The chit", self.material.chit_names)], "chits"
        )

    def waiting(self, state: State) -> Waiting:
        if (asked := self._last_asked) and asked[0] == state:
            return asked[1]
        waiting = super().waiting(state)
        if isinstance(waiting, Decision) and waiting.asides and any(state.held.values()):
            waiting = replace(waiting, asides=(*waiting.asides, self._revealing().prompt("chits")))
        self._last_asked = state.copy(), waiting
        return waiting

    def aside(self, state: State, seat: str, order: str, waive: frozenset[str] = frozenset()) -> list[Event] | None:
        if filled := read(order, [self._revealing()], seat, "chits"):
            answer = filled[1]
            step = Step(self, state, waive)
            step.emit(Ordered(seat, answer.order))
            return self._finish(step, lambda war: chits.reveal(war, seat, answer.word("chit")))
        verb, name, *_ = [*order.replace(",", " ").split(), "", ""]
        if verb.casefold() in ("move", "remove") and name.upper() in self.material.units:
            hint = "Its side conducts an Op, and then writes 'send UNIT to AREA' or 'hit UNIT'."
            raise Refusal("base-ops", f"{name.upper()} moves and is lost only in an Op or an event.", hint)
        return super().aside(state, seat, order, waive)

    @staticmethod
    def _finish(step: Step[State, Scenario], change: Callable[[War], None]) -> list[Event]:
        step.run(lambda play: change(War(play)))
        return step.finish()

    def correct(self, state: State, correction: str, author: str = "") -> list[Event]:
        found = _UNIT_CORRECTION.fullmatch(self.spell(correction))
        unit = found and self.material.units.get(spelt_as(found[2], self.material.units) or "")
        if not found or not unit:
            return super().correct(state, correction, author)
        step = Step(self, state)
        step.emit(Ordered(author or self.seats[0], self.spell(correction)))
        put_right = _put if found[1] == "move" else _set_steps
        events = self._finish(step, lambda war: put_right(war, unit, found[3].casefold()))
        if state.result:
            _keep_the_result(self.situation(step.state))
        return events

    def board_corrections(self, state: State) -> list[Prompt]:
        units = self.material.units
        unit = choice("unit", "The unit", units)
        place = choice("place", "Where it should be", [*self.material.places, ELIMINATED, WITHDRAWN])
        steps = number("steps", "The steps that it should have", 1, max(one.steps for one in units.values()))
        return [
            Prompt("move {unit} to {place}", "Move a unit", (unit, place)),
            Prompt("steps {unit} {steps}", "Set a unit's steps", (unit, steps)),
            *super().board_corrections(state),
        ]

    def in_combat(self, state: State) -> bool:
        question = self.awaited(state)
        if not isinstance(question, Question):
            return super().in_combat(state)
        before_koreas_roll = any(form.declares == "korea" for form in question.forms)
        return state.agenda[0].name in IN_FLIGHT or before_koreas_roll or super().in_combat(state)

    def odds(self, state: State, order: str) -> Odds | None:
        after = self.after(state, order)
        if after.agenda and after.agenda[0].name == "fly" and isinstance(self.awaited(after), Question):
            flight = after.agenda[0].args[0]
            after.agenda = [Call("land", [{name: flight[name] for name in ("unit", "to", "how")}])]
            return chances.odds(self.awaited(after), ", if it is not intercepted")
        return chances.odds(self.awaited(after))

    def stakes(self, state: State) -> Stakes | None:
        return chances.stakes(self.awaited(state))

    def redeal(self, state: State) -> list[Event]:
        unseen = {seat: state.held.get(seat, 0) - len(state.hands.get(seat, ())) for seat in SEATS}

        def draw_afresh(war: War) -> None:
            for seat, count in unseen.items():
                if count:
                    war.emit(facts.ChitsReturned(seat, count))
                for _ in range(count):
                    war.then("draw-chit", seat=seat)

        return self._finish(Step(self, state), draw_afresh)

    def draw_board(self) -> Board:
        return board.draw(self.material)


def _keep_the_result(now: Situation) -> None:
    """A game that has ended cannot go on, so no correction may take away what ended it."""
    result = now.state.result
    for rule, ending in now.scenario.endings.items():
        if result and (ending.winner, ending.kind) == (result.winner, result.kind) and not ending.met(now):
            raise Refusal(rule, "That would undo the victory that ended the game.", "Rewind to before it, and play on.")


def _put(war: War, unit: Unit, to: str) -> None:
    if to == war.at(unit):
        raise Refusal("dispute", f"{unit.id} is already there.")
    if to in (ELIMINATED, WITHDRAWN):
        war.eliminate([unit], to)
    elif to in war.scenario.places:
        war.send([unit], to, "correct")
    else:
        raise Unreadable(f"There is no area '{to}'.", did_you_mean(to, [*war.scenario.places, ELIMINATED, WITHDRAWN]))


def _set_steps(war: War, unit: Unit, steps: str) -> None:
    if steps not in map(str, range(1, unit.steps + 1)) or not war.in_play(unit):
        raise Refusal("dispute", f"{unit.id} must be in play, with from 1 to {unit.steps} steps.")
    war.emit(facts.StepsChanged(unit.id, war.at(unit), unit.steps - int(steps), int(steps) > war.steps_left(unit)))
