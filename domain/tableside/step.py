"""One step of a game: an order, a throw or a correction, and the procedures that then run until one waits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic

from domain.events import Event, Fact
from domain.rulings import Ruling
from domain.tableside import facts
from domain.tableside.forms import Answer, Form
from domain.tableside.hooks import Hooks
from domain.tableside.play import M, Play, S, as_input
from domain.tableside.state import Call, Declaration, Held, Posting, Reliance
from domain.tableside.waits import Question, Throw, Wait

_MOST_CALLS = 5000


class Step(Generic[S, M]):
    """Runs procedures and collects their events. It works on a copy of the state,
    so a refusal at any point leaves nothing behind.
    """

    def __init__(self, referee: Hooks[S, M], state: S, waive: frozenset[str] = frozenset()) -> None:
        self.referee = referee
        self.state = state.copy()
        self.agenda = list(state.agenda)
        self.events: list[Event] = []
        self._waive = sorted(waive)

    def record(self, event: Event) -> None:
        self.events.append(event)
        event.fact.apply(self.state)
        if event.secret:
            event.secret.fact.apply(self.state)

    def emit(self, fact: Fact[Any], ruling: Ruling | None = None) -> None:
        self.record(Event(fact, ruling))

    def answer(self, question: Question, form: Form, answer: Answer) -> None:
        answer = self.take(question, form, answer)
        if not question.remembered_as:
            self._hold(Held(question.key, answer))

    def take(self, question: Question, form: Form, answer: Answer) -> Answer:
        """Record an order as given. A declaration gets its number here."""
        if not form.declares:
            self.emit(facts.Ordered(answer.seat, answer.order))
            return answer
        state, rule, number = self.state, form.rule or question.rule, len(self.state.declarations) + 1
        answer = replace(answer, fact=number)
        forms = [other.kept(question.rule) for other in question.forms if other.declares == form.declares]
        made = Declaration(number, form.declares, answer, rule, state.turn, state.phase, forms, question.about)
        values = {"fact": number, "order": answer.order, "seat": answer.seat, "question": question.text}
        self.emit(facts.Declared(made, question.remembered_as), Ruling(rule, "declaration", values))
        return answer

    def throw(self, throw: Throw, outcome: Sequence[int] | str) -> None:
        state = self.state
        made = len(state.declarations)
        self.emit(
            facts.Thrown(Reliance(state.throws + 1, throw.chance.purpose, state.when, made, throw.facts, throw.books))
        )
        self._hold(Held(throw.key, outcome=outcome if isinstance(outcome, str) else list(outcome)))

    def _hold(self, held: Held) -> None:
        head = self.agenda[0]
        self.agenda[0] = replace(head, held=[*head.held, held], waived=[*head.waived, *self._waive])

    def run(self, hook: Callable[[Play[S, M]], None]) -> None:
        """Run something that never waits. What it names with ``then`` comes next."""
        play = self._play(Call(hook.__name__, waived=self._waive))
        hook(play)
        self.agenda[:0] = play.following

    def reckon(self) -> set[str]:
        """Bring the ledgers into line with the game's reckoning, and say which books changed."""
        play, ledger = self._play(Call("reckon")), self.state.ledger
        due = {posting.key: replace(posting, facts=list(posting.facts)) for posting in self.referee.reckon(play)}
        struck = [posting for key, posting in ledger.items() if key not in due]
        posted = [posting for key, posting in due.items() if ledger.get(key) != posting]
        for posting in struck:
            self.emit(facts.Struck(posting), self._ruling("struck-posting", posting))
        for posting in posted:
            was = ledger[posting.key].amount if posting.key in ledger else None
            self.emit(facts.Posted(posting, was), self._ruling("posting", posting))
        return {posting.book for posting in struck + posted}

    def _ruling(self, kind: str, posting: Posting) -> Ruling:
        inputs = [as_input(self.state.declarations[number - 1]) for number in posting.facts]
        values = {"book": posting.book, "seat": posting.seat, "amount": posting.amount, "reason": posting.reason}
        return Ruling(posting.rule, kind, values, inputs, readings=self.referee.readings_of(posting.rule))

    def finish(self) -> list[Event]:
        """Run what is due until something waits or the game ends."""
        self._settle()
        for _ in range(_MOST_CALLS):
            if self.state.result:
                self.agenda.clear()
                break
            play = self._play(self.agenda[0])
            try:
                self.referee.procedure(play.call.name)(play, *play.call.args)
            except Wait:
                break
            self.agenda[:1] = play.following
            self._settle()
        else:
            raise RuntimeError(f"'{self.agenda[0].name}' and those before it go round without waiting.")
        self.emit(_difference(self.state.agenda, self.agenda))
        return self.events

    def _settle(self) -> None:
        self.reckon()
        if not self.state.result:
            self.run(self.referee.watch)

    def _play(self, call: Call) -> Play[S, M]:
        return Play(self.state, self.referee.material, self.referee.setup, call, self.record)


def _difference(before: Sequence[Call], after: Sequence[Call]) -> facts.Due:
    kept = 0
    while kept < min(len(before), len(after)) and before[-1 - kept] is after[-1 - kept]:
        kept += 1
    return facts.Due(len(before) - kept, list(after[: len(after) - kept]))
