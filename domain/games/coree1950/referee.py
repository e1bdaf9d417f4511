"""The rules of Corée 1950 behind the common ``Rules`` protocol."""

from collections.abc import Sequence
from functools import partial

from domain.assumptions import Assumption, Lookup
from domain.errors import Refusal, Unreadable, Untimely
from domain.events import Event
from domain.game import Setup, TypedPosition
from domain.games.coree1950.correction import correct, correction_forms
from domain.games.coree1950.data import Data
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Vocabulary
from domain.games.coree1950.position.assumptions import Assumed
from domain.games.coree1950.position.reader import read_position
from domain.games.coree1950.position.values import data_in_force
from domain.games.coree1950.position.writer import typed_position
from domain.games.coree1950.readings import READINGS
from domain.games.coree1950.rules.combat.forecast import forecast, wasted
from domain.games.coree1950.rules.combat.variants import switches
from domain.games.coree1950.rules.risks import risks
from domain.games.coree1950.rules.sequence import PHASES, due
from domain.games.coree1950.rules.stakes import stakes
from domain.games.coree1950.scenarios import set_up
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.steps import Ask, Throw
from domain.rulings import Ruling
from domain.view.workings import Odds, Stakes
from domain.waiting import Choice, Prompt, Switch, Waiting

REORGANISATION_HINT = "It is offered after an operational phase's 'end', for two reduced SK, NK or Chinese infantry."
SCENARIO_READINGS = {"1": (), "2": ("perimeter",), "3": ("turn-03", "scenario-3-line")}


class Referee:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.data = Data(data_in_force(setup))
        self._scenario = setup.scenario if setup.position is None else None
        self.vocabulary = Vocabulary(self.data)
        self.readings = setup.in_force(READINGS)

    def situation(self, state: State, waive: frozenset[str] = frozenset()) -> Situation:
        """A situation on a copy of the state, so that nothing judged in it reaches the caller's."""
        return Situation(self.data, self.readings, self._scenario, state.copy(), waive)

    def _awaited(self, state: State) -> Ask | Throw | None:
        """Asking what is due changes nothing, so the state is copied only if the game is in mid-step."""
        step = due(Situation(self.data, self.readings, self._scenario, state))
        return _run_on(self.situation(state)) if callable(step) else step

    def open(self) -> list[Event]:
        s, scenario = self.situation(State()), self.setup.scenario
        if self.setup.position is None:
            grounds = Grounds(s, *SCENARIO_READINGS[scenario])
            s.record(set_up(self.data, scenario), grounds.ruling(f"10.{scenario}", "set-up", scenario=scenario))
        else:
            s.record(read_position(self.data, self.vocabulary, self.setup.position))
        _run_on(s)
        return s.events

    def waiting(self, state: State) -> Waiting:
        step = self._awaited(state)
        return step.decision if isinstance(step, Ask) else step.chance if step else None

    def choices(self, state: State) -> list[Choice]:
        step = self._awaited(state)
        return list(step.choices()) if isinstance(step, Ask) else []

    def spell(self, order: str) -> str:
        return self.vocabulary.read(order).text

    def decide(self, state: State, order: str, waive: frozenset[str] = frozenset()) -> list[Event]:
        s = self._obeying(state, order, waive)
        _run_on(s)
        return s.events

    def resolve(self, state: State, outcome: Sequence[int] | str) -> list[Event]:
        s = self.situation(state)
        step = _run_on(s)
        if not isinstance(step, Throw):
            raise Untimely("4", "No roll or draw is due.")
        step.then(outcome if isinstance(outcome, str) else sum(outcome))
        _run_on(s)
        return s.events

    def resolve_stated(self, state: State, faces: Sequence[int], stated: Lookup) -> list[Event]:
        s = self.situation(state)
        step = _run_on(s)
        if not isinstance(step, Throw) or step.as_stated is None:
            raise Unreadable("Only a combat's roll can state its result.", "Leave out 'gave' and what follows it.")
        step.as_stated(sum(faces), stated)
        _run_on(s)
        return s.events

    def assumptions(self, rulings: Sequence[Ruling]) -> list[Assumption]:
        return [] if self.setup.position is None else list(Assumed(self.setup, self.data, self.readings, rulings))

    def typed_position(self, state: State) -> TypedPosition | None:
        """A typed reinforcement phase would grant its points again, and no line puts a landing offshore."""
        step = self._awaited(state)
        between_orders = isinstance(step, Ask) and "end" in step.verbs
        if not between_orders or state.phase.name == "reinforcement" or state.turn.offshore:
            return None
        return typed_position(self.situation(state), self.vocabulary)

    def correct(self, state: State, correction: str) -> list[Event]:
        s = self.situation(state)
        step = _run_on(s)
        if not isinstance(step, Ask) or "end" not in step.verbs:
            hint = "Finish what is under way, or rewind to before it."
            raise Refusal("dispute", "A correction is made between two orders of a phase.", hint)
        correct(s, self.vocabulary, correction)
        _run_on(s)
        return s.events

    def declared_facts(self, state: State) -> tuple[()]:
        return ()

    def board_corrections(self, state: State) -> list[Prompt]:
        return correction_forms(self.situation(state))

    def in_combat(self, state: State) -> bool:
        return state.combat is not None and state.combat.result is None

    def odds(self, state: State, order: str) -> Odds | None:
        s = self._obeying(state, order)
        if self.in_combat(s.state):
            return forecast(s, risky=not self.in_combat(state))
        asked = self._awaited(state)
        assert isinstance(asked, Ask)
        return risks(state, s, asked.decision.seat, self.vocabulary.read)

    def switches(self, state: State, order: str) -> list[Switch]:
        read = self.vocabulary.read(order)
        if read.verb not in ("attack", "reattack"):
            return []
        return list(switches(self.situation(state), read, partial(self._obeying, state)))

    def is_wasteful(self, state: State, order: str) -> bool:
        s = self._obeying(state, order)
        return self.in_combat(s.state) and bool(wasted(s))

    def stakes(self, state: State) -> Stakes | None:
        return stakes(self.situation(state))

    def _obeying(self, state: State, text: str, waive: frozenset[str] = frozenset()) -> Situation:
        s, order = self.situation(state, waive), self.vocabulary.read(text)
        step = _run_on(s)
        if not isinstance(step, Ask):
            raise Untimely("4", "No order is due.")
        if order.verb not in step.verbs:
            if order.verb == "reorganise":
                raise Untimely("6.2", "No reorganisation is open.", REORGANISATION_HINT)
            phases = [name for name, phase in PHASES.items() if order.verb in phase.verbs]
            hint = f"{step.decision.question} Orders open now: {', '.join(step.verbs)}."
            if phases and "end" in step.verbs:
                reason = f"'{order.verb}' belongs to the {' or '.join(phases)} phase, not the {s.state.phase.name} one."
                raise Untimely("4", reason, hint)
            raise Untimely(step.decision.rule, f"'{order.verb}' is not what the game is waiting for.", hint)
        step.verbs[order.verb](s, order)
        return s


def _run_on(s: Situation) -> Ask | Throw | None:
    """Take the steps that need nobody, and say what the game then waits for."""
    while callable(step := due(s)):
        step()
    return step
