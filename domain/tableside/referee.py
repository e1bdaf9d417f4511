"""The ``Rules`` of any table-side game. A game extends ``Referee`` with its procedures and ``Hooks``."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain import pieces
from domain.errors import Refusal, Unreadable, Untimely, did_you_mean
from domain.events import Event
from domain.game import PositionError
from domain.table.opening import laid
from domain.tableside import asides, counters, facts
from domain.tableside.correction import correct_fact, corrections_since, declared_fact, follow_reading
from domain.tableside.forms import MOST_WORDS, Answer, Form, read
from domain.tableside.hooks import Hooks
from domain.tableside.play import M, Play, Procedure, S
from domain.tableside.state import Call
from domain.tableside.step import Step
from domain.tableside.view.guides import guide_aside
from domain.tableside.waits import Question, Throw, Wait
from domain.view.corrections import DeclaredFact
from domain.view.guides import Guided
from domain.view.workings import Odds
from domain.waiting import Choice, Decision, Prompt, Waiting

_BOARD_VERBS = ("place", "move", "remove")


class Referee(Hooks[S, M]):
    def procedure(self, name: str) -> Procedure:
        return asides.free_roll if name == asides.free_roll.__name__ else super().procedure(name)

    def open(self) -> list[Event]:
        if self.setup.position is not None:
            raise PositionError(0, f"{self.about.title} starts from its own set-up. Put pieces down with 'place'.")
        step = Step(self, self.state_type())
        if self.kit:
            step.emit(facts.MapLaid(laid(self.kit)))
        step.run(self.set_up)
        return step.finish()

    def awaited(self, state: S) -> Question | Throw | None:
        """What the first procedure on the agenda waits for. It waits before it records, so no copy is needed."""
        if state.in_step or not state.agenda:
            return None
        call = state.agenda[0]
        try:
            self.procedure(call.name)(Play(state, self.material, self.setup, call, _overtaken), *call.args)
        except Wait as wait:
            return wait.until
        except (Refusal, _Overtaken):
            pass
        return None

    def waiting(self, state: S) -> Waiting:
        if state.result:
            return None
        awaited = self.awaited(state)
        if awaited is None:
            return Decision(
                self.seats[0],
                "sequence",
                "The referee is working out what follows.",
                forced=None if state.in_step else _PROCEED,
            )
        if isinstance(awaited, Throw):
            return awaited.chance
        prompts = tuple(form.prompt(awaited.rule) for form in awaited.forms if form.can_be_filled)
        own = {form.verb for form in awaited.forms}
        free = tuple(form.prompt(asides.RULE) for form in asides.forms(state, self.board()) if form.verb not in own)
        return Decision(awaited.seat, awaited.rule, awaited.text, None, awaited.default, prompts, free)

    def choices(self, state: S) -> list[Choice]:
        question = self.awaited(state)
        if not isinstance(question, Question):
            return []
        bare = [Choice(form.text, form.label, form=form.text) for form in question.forms if not form.parameters]
        listed = [replace(one, form=_form_filled(one, question)) for one in question.listed()]
        return [*listed, *(one for one in bare if self._accepts(state, one.order))]

    def _accepts(self, state: S, order: str) -> bool:
        try:
            self.decide(state, order)
        except Refusal:
            return False
        return True

    def brief(self, state: S, decision: Decision, seat: str, choices: Sequence[Choice]) -> Decision:
        def guided(prompts: Iterable[Guided | None]) -> tuple[Guided, ...]:
            return tuple(filter(None, (self.guide(state, seat, prompt, choices) for prompt in filter(None, prompts))))

        free = guided(guide_aside(state, self.board(), Guided.of(prompt)) for prompt in decision.asides)
        if seat != decision.seat:
            return replace(decision, prompts=(), asides=free)
        question = self.question(state, decision, choices)
        return replace(decision, question=question, prompts=guided(map(Guided.of, decision.prompts)), asides=free)

    def spell(self, order: str) -> str:
        verb, *rest = order.split() or [""]
        if not verb or len(rest) >= MOST_WORDS:
            raise Unreadable(f"An order has from 1 to {MOST_WORDS} words.")
        return " ".join([verb.casefold(), *rest])

    def decide(self, state: S, order: str, waive: frozenset[str] = frozenset()) -> list[Event]:
        question, order = self.awaited(state), self.spell(order)
        if question is None and order == _PROCEED and state.agenda and not state.in_step:
            step = Step(self, state, waive)
            step.emit(facts.Ordered(self.seats[0], order))
            step.agenda[0] = _asking_afresh(step.agenda[0])
            return step.finish()
        if not isinstance(question, Question):
            raise Untimely("sequence", "No order is due.")
        if filled := read(order, question.forms, question.seat, question.rule):
            step = Step(self, state, waive)
            step.answer(question, *filled)
            return step.finish()
        if (events := self.aside(state, question.seat, order, waive)) is not None:
            return events
        raise self._unexpected(state, question, order)

    def aside(self, state: S, seat: str, order: str, waive: frozenset[str] = frozenset()) -> list[Event] | None:
        order = self.spell(order)
        verb = order.partition(" ")[0]
        question = self.awaited(state) if verb in asides.VERBS or (self.kit and verb in pieces.VERBS) else None
        if not isinstance(question, Question):
            return None
        asked = [form for form in question.forms if seat == question.seat and form.verb == verb]
        if asked and (not self.kit or read(order, asked, seat, question.rule)):
            return None
        step = self._on_map(state, seat, order, waive) or (None if asked else self._on_board(state, seat, order, waive))
        return step.finish() if step else None

    def _on_map(self, state: S, seat: str, order: str, waive: frozenset[str]) -> Step[S, M] | None:
        """Carry out an order, if it is one for the counters on the owner's map."""
        verb = order.partition(" ")[0]
        if not self.kit or verb not in pieces.VERBS or counters.is_on_the_board(self, state, order):
            return None

        def handle(play: Play[S, M]) -> None:
            counters.handle(play, self, seat, order)

        step = Step(self, state, waive)
        step.emit(facts.Ordered(seat, order))
        step.run(handle)
        return step

    def _on_board(self, state: S, seat: str, order: str, waive: frozenset[str]) -> Step[S, M] | None:
        """Carry out an order, if it is any other aside."""
        if (filled := self._read_aside(state, seat, order)) is None:
            return None
        form, answer = filled

        def obey(play: Play[S, M]) -> None:
            asides.obey(play, self, answer)

        step = Step(self, state, waive)
        step.take(Question("", answer.seat, asides.RULE, form.label, [form]), form, answer)
        step.run(obey)
        return step

    def _read_aside(self, state: S, seat: str, order: str) -> tuple[Form, Answer] | None:
        return read(order, asides.candidates(order, state, self.board()), seat, asides.RULE)

    def _unexpected(self, state: S, question: Question, order: str) -> Refusal:
        verb = order.partition(" ")[0]
        alike = [form for form in question.forms if form.verb == verb]
        if alike := alike or [form for form in asides.forms(state, self.board()) if form.verb == verb]:
            return Unreadable(f"'{order}' is not complete.", f"Write {_usages(alike)}.")
        hint = f"{question.text} Write {_usages(question.forms)}."
        if verb in self.about.verbs:
            return Untimely(question.rule, f"'{verb}' is not what the game is waiting for.", hint)
        return Unreadable(f"There is no order '{verb}'.", did_you_mean(verb, self.about.verbs) or hint)

    def resolve(self, state: S, outcome: Sequence[int] | str) -> list[Event]:
        throw = self.awaited(state)
        if not isinstance(throw, Throw):
            raise Untimely("sequence", "No roll or draw is due.")
        step = Step(self, state)
        step.throw(throw, outcome)
        return step.finish()

    def correct(self, state: S, correction: str, author: str = "") -> list[Event]:
        correction = self.spell(correction)
        seat, step = author or self.seats[0], None
        if correction.partition(" ")[0] in (pieces.VERBS if self.kit else _BOARD_VERBS):
            waive = frozenset([asides.RULE, *(entry.rule for entry in self.about.rules)])
            step = self._on_map(state, seat, correction, waive) or self._on_board(state, seat, correction, waive)
        if step is None:
            step = Step(self, state)
            correct_fact(step, correction)
        return step.finish()

    def completed(self, state: S, correction: str, author: str) -> str:
        """Add the side to a ``place`` that names none: a piece put back keeps its own, a new one is the author's."""
        order = self.spell(correction)
        if self.kit and order.startswith("place ") and not counters.is_on_the_board(self, state, order):
            return correction
        filled = order.startswith("place ") and self._read_aside(state, author, order)
        if not filled or "side" in filled[1].values:
            return correction
        name = filled[1].word("name")
        if self.lost_piece(state, name, filled[1].word("area")):
            return correction
        side = state.removed.get(name.casefold(), author)
        if side not in [one.seat for one in self.board().sides]:
            raise Refusal(asides.RULE, f"Whose piece is {name}?", f"Write 'correct {correction} for SIDE'.")
        return f"{correction} for {side}"

    def declared_facts(self, state: S) -> list[DeclaredFact]:
        return list(map(declared_fact, state.declarations))

    def board_corrections(self, state: S) -> Sequence[Prompt]:
        forms = asides.forms(state, self.board())
        return [form.prompt(asides.RULE) for form in forms if form.verb in _BOARD_VERBS]

    def corrections_since(self, shared: S, now: S, then: S) -> list[str]:
        return corrections_since(shared, now, then)

    def in_combat(self, state: S) -> bool:
        """Whether a procedure is part way through: it holds an answer, or lacks only a throw or a remembered value."""
        awaited = self.awaited(state)
        if awaited is None:
            return False
        return isinstance(awaited, Throw) or bool(awaited.remembered_as or state.agenda[0].held)

    def reconsider(self, state: S, reading: str) -> list[Event]:
        step = Step(self, state)
        if state.agenda and self.awaited(state) is None:
            step.agenda[0] = _asking_afresh(step.agenda[0])
        step.emit(facts.Reconsidered(reading))
        follow_reading(step, reading)
        return step.finish() if len(step.events) > 1 else []

    def odds(self, state: S, order: str) -> Odds | None:
        self.decide(state, order)
        return None

    def after(self, state: S, order: str) -> S:
        """The state as an order would leave it."""
        after = state.copy()
        for event in self.decide(state, order):
            event.fact.apply(after)
        return after


_PROCEED = "proceed"
"""The forced order when a newly adopted reading leaves the procedure in hand with nothing to wait for."""


class _Overtaken(Exception):
    pass


def _overtaken(event: Event) -> None:
    raise _Overtaken


def _asking_afresh(call: Call) -> Call:
    return Call(call.name, call.args, [held for held in call.held if held.answer is None])


def _form_filled(choice: Choice, question: Question) -> str:
    alike = [form for form in question.forms if form.verb == choice.verb]
    if len(alike) == 1:
        return alike[0].text
    filled = read(choice.order, alike, question.seat, question.rule)
    return filled[0].text if filled else ""


def _usages(forms: Sequence[Form]) -> str:
    return " or ".join(f"'{form.usage}'" for form in forms)
