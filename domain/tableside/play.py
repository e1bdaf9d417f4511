"""What a procedure can do: ask, throw, and record what follows.

A procedure is a plain function. When it needs something that it has not been told, it is unwound, and it is run again
from its first line once the answer is in. So it does all its asking before it records anything, and leaves the rest
to the procedures that it names with ``then``.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from domain.errors import Refusal
from domain.events import Event, Fact, Secret
from domain.game import Setup
from domain.rulings import Input, Modifier, Ruling, Source
from domain.tableside import facts, tables
from domain.tableside.forms import Answer, Form, choice, text
from domain.tableside.state import Call, Declaration, Held, Posting, TableState
from domain.tableside.waits import Question, Risk, Throw, Wait
from domain.waiting import Choice, Draw, Parameter, Roll

S = TypeVar("S", bound=TableState)
M = TypeVar("M")
Procedure = Callable[..., None]
P = TypeVar("P", bound=Procedure)


class Procedures(dict[str, Procedure]):
    """A game's procedures, gathered by using this as their decorator. Their names and arguments are stored."""

    def __call__(self, procedure: P) -> P:
        if self.setdefault(procedure.__name__, procedure) is not procedure:
            raise ValueError(f"Two procedures are called '{procedure.__name__}'.")
        return procedure


class Play(Generic[S, M]):
    """One run of one procedure. ``material`` is what the game made of its setup, such as its parsed data."""

    def __init__(self, state: S, material: M, setup: Setup, call: Call, record: Callable[[Event], None]) -> None:
        self.state = state
        self.material = material
        self.setup = setup
        self.call = call
        self.following: list[Call] = []
        self._record = record
        self._may_wait = True
        self._asked: Counter[str] = Counter()
        self._facts: dict[int, None] = {}
        self._books: dict[str, None] = {}
        self._readings: dict[str, str] = {}
        self._sources: dict[str, Source] = {}

    # Asking

    def ask(
        self,
        seat: str,
        rule: str,
        question: str,
        *forms: Form,
        about: Mapping[str, int | str] | None = None,
        listed: Callable[[], Iterable[Choice]] = tuple,
        default: str | None = None,
    ) -> Answer:
        """The seat's answer. ``about`` is kept with a declaration; ``listed`` gives answers to offer as buttons."""
        key = self._key(f"ask {rule}")
        held = self._held(key)
        if held is None or held.answer is None:
            raise self._wait(Question(key, seat, rule, question, forms, about or {}, listed, default))
        if held.answer.fact is None:
            return held.answer
        self.rely_on(held.answer.fact)
        return self.state.declarations[held.answer.fact - 1].answer

    def known(self, key: str, seat: str, rule: str, question: str, parameter: Parameter) -> int | str:
        """A value that is declared the first time that it is needed, as ``given KEY is VALUE``, and remembered."""
        value = self.state.remembered(key)
        if value is None:
            form = Form(f"given {key} is {{value}}", question, [replace(parameter, name="value")], declares="given")
            raise self._wait(Question("", seat, rule, question, [form], remembered_as=key))
        self.rely_on(self.state.known[key])
        return value

    def look_up(self, table: str, row: str, column: str, seat: str, rule: str, results: Sequence[str] = ()) -> str:
        """A cell of a table that the text lacks: the owner's, if that is one of ``results``, or else declared."""
        cell = _cell_name(table, row, column)
        parameter = choice("value", "The result", results) if results else text("value", "The result")
        written = self._written(table, row, column)
        if parameter.admits(written):
            self.cite(cell, "owner")
            return str(parameter.value(written))
        question = f"What does the {table} table give in row {row}, column {column}?"
        if written:
            question += f" The owner's file has '{written}', which is not a result that the referee can apply."
        return str(self.known(cell, seat, rule, question, parameter))

    def foresee(self, table: str, row: str, column: str, results: Sequence[str]) -> str:
        """What ``look_up`` would give, or nothing if it would have to ask. No ruling comes to rest on it."""
        parameter, written = choice("value", "The result", results), self._written(table, row, column)
        if parameter.admits(written):
            return str(parameter.value(written))
        return str(self.state.remembered(_cell_name(table, row, column)) or "")

    def _written(self, table: str, row: str, column: str) -> str:
        return tables.cell(self.setup.data.get("tables", {}).get(table, {}), row, column)

    def roll(
        self,
        seat: str | None,
        rule: str,
        purpose: str,
        dice: int = 1,
        sides: int = 6,
        secret: Sequence[str] = (),
        *,
        risk: Risk | None = None,
    ) -> list[int]:
        """Roll dice and return their faces. Nothing may be asked after a secret roll, as held answers are public."""
        return [int(face) for face in self._throw(Roll(seat, rule, purpose, dice, sides, tuple(secret)), risk)]

    def draw(self, seat: str | None, rule: str, purpose: str, among: Iterable[str], secret: Sequence[str] = ()) -> str:
        return str(self._throw(Draw(seat, rule, purpose, tuple(among), tuple(secret))))

    def _throw(self, chance: Roll | Draw, risk: Risk | None = None) -> Sequence[int] | str:
        key = self._key(f"{type(chance).__name__.lower()} {chance.rule}")
        if (held := self._held(key)) is None:
            raise self._wait(Throw(key, chance, list(self._facts), list(self._books), risk))
        self._may_wait = self._may_wait and not chance.secret
        return held.outcome

    def _key(self, kind: str) -> str:
        self._asked[kind] += 1
        return f"{kind} #{self._asked[kind]}"

    def _held(self, key: str) -> Held | None:
        return next((held for held in self.call.held if held.key == key), None)

    def _wait(self, until: Question | Throw) -> Wait:
        if not self._may_wait:
            raise RuntimeError(f"'{self.call.name}' waits after an event or a secret throw. Split it with 'then'.")
        return Wait(until)

    # Judging

    def refuse(self, rule: str, reason: str, hint: str = "", *, reading: str | None = None) -> None:
        """Refuse the order in hand, unless the players have agreed to overlook this rule."""
        if rule not in self.call.waived:
            raise Refusal(rule, reason, hint, reading=reading)

    def reading(self, name: str) -> str:
        self._readings[name] = self.setup.readings[name]
        return self._readings[name]

    def option(self, name: str) -> str:
        return self.setup.options[name]

    def cite(self, value: str, source: Source) -> None:
        self._sources[value] = source

    def rely_on(self, *declarations: int) -> None:
        """Note facts that the throws and rulings to come take as true."""
        self._facts.update(dict.fromkeys(declarations))

    def declared(self, topic: str) -> list[Declaration]:
        found = self.state.declared(topic)
        self.rely_on(*(one.number for one in found))
        return found

    def postings(self, book: str, seat: str | None = None) -> list[Posting]:
        self._books[book] = None
        found = self.state.postings(book, seat)
        self.rely_on(*(fact for one in found for fact in one.facts))
        return found

    def total(self, book: str, seat: str | None = None) -> int:
        return sum(one.amount for one in self.postings(book, seat))

    def balance(self, book: str) -> Input:
        """A ledger's total as one input, in place of one for each line. Throws that follow rely on the ledger."""
        self._books[book] = None
        postings = self.state.postings(book)
        return Input(book, sum(one.amount for one in postings), postings[-1].rule if postings else "")

    def ruling(
        self,
        rule: str,
        kind: str,
        /,
        *,
        modifiers: Sequence[Modifier] = (),
        inputs: Sequence[Input] = (),
        **values: Any,
    ) -> Ruling:
        """A ruling that names each declaration, reading and source that this run has consulted."""
        declared = [as_input(self.state.declarations[number - 1]) for number in self._facts]
        return Ruling(rule, kind, values, [*inputs, *declared], modifiers, dict(self._readings), dict(self._sources))

    # Recording

    def emit(self, fact: Fact[Any], ruling: Ruling | None = None, secret: Secret | None = None) -> None:
        self._may_wait = False
        self._record(Event(fact, ruling, secret))

    def rule(self, rule: str, kind: str, /, **values: Any) -> None:
        """Record a finding, which the game's ``Wording`` for ``kind`` puts into words."""
        self.emit(facts.Ruled(), self.ruling(rule, kind, **values))

    def move(self, piece: str, to: str, ruling: Ruling | None = None) -> None:
        self.emit(facts.Moved([piece], [self.state.pieces[piece].at, to]), ruling)

    def remove(self, piece: str, ruling: Ruling | None = None) -> None:
        self.emit(facts.Removed(piece, self.state.pieces[piece].at), ruling)

    def flag(self, name: str, value: str = "yes") -> None:
        self.emit(facts.Flagged({name: value}))

    def end(self, winner: str | None, kind: str, ruling: Ruling | None = None) -> None:
        self.emit(facts.Ended(winner, kind), ruling)

    def then(self, procedure: Procedure, *args: Any) -> None:
        """Have a procedure run after this one and those already named, before whatever else is due."""
        self.following.append(Call(procedure.__name__, json.loads(json.dumps(args))))

    def again(self) -> None:
        """Run this procedure again from its start, as a phase does after each of its orders."""
        self.following.append(Call(self.call.name, self.call.args))


def _cell_name(table: str, row: str, column: str) -> str:
    return f"{table} row {row} column {column}"


def as_input(declaration: Declaration) -> Input:
    turn = f"turn {declaration.turn}" if declaration.turn.isdigit() else declaration.turn
    when = f" in {turn}" if turn else ""
    name = f"fact {declaration.number}, declared by {declaration.answer.seat}{when}"
    return Input(name, "struck out" if declaration.void else declaration.answer.order, declaration.rule)


def declaration_in(given: Input) -> int | None:
    """The number of the declaration that ``as_input`` made this from. A stored ruling has it only in the name."""
    found = re.match(r"fact ([0-9]{1,9}), declared by ", given.name)
    return int(found[1]) if found else None
