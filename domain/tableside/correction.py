"""Corrects a declared fact, or follows a changed reading.

The ledgers are worked out again. Throws that relied on the old value still count, and are listed for the players.
"""

import re
from dataclasses import replace
from typing import Any

from domain.errors import Refusal, Unreadable
from domain.rulings import Ruling
from domain.tableside import facts
from domain.tableside.forms import Answer, read
from domain.tableside.play import Play
from domain.tableside.state import VOID, Declaration, Reliance, TableState
from domain.tableside.step import Step
from domain.view.corrections import DeclaredFact
from domain.waiting import Prompt

USAGE = "Write it like 'correct 7 = THE ORDER AS IT SHOULD HAVE BEEN', with the number of the declared fact."
_CORRECTION = re.compile(r"(?:fact\s+)?([0-9]{1,9})\s*=\s*(.+)", re.IGNORECASE)


def correct_fact(step: Step[Any, Any], correction: str) -> None:
    found = _CORRECTION.fullmatch(correction)
    if found is None:
        raise Unreadable(f"'{correction}' is not a correction.", USAGE)
    state, number = step.state, int(found[1])
    if not 1 <= number <= len(state.declarations):
        raise Refusal("dispute", f"There is no declared fact {number}.", f"{len(state.declarations)} have been made.")
    old = state.declarations[number - 1]
    answer, was = _new_answer(old, found[2]), old.wording
    now = answer.order if answer else VOID
    if now == was:
        raise Refusal("dispute", f"Fact {number} is already '{was}'.")
    values = {"fact": number, "order": now, "was": was}
    step.emit(facts.Corrected(number, was, answer), Ruling(old.rule, "correction", values))

    def review(play: Play[Any, Any]) -> None:
        step.referee.review(play, old, state.declarations[number - 1])

    books = step.reckon()
    step.run(review)
    books |= step.reckon()
    since = [throw for throw in state.reliances if throw.declared >= number]
    _let_stand(step, number, [throw for throw in since if number in throw.facts or books.intersection(throw.books)])


def declared_fact(made: Declaration) -> DeclaredFact:
    prompts = {form.text: form.prompt(made.rule) for form in made.forms if form.can_be_filled}
    if any(form.voidable for form in made.forms):
        prompts[VOID] = Prompt(VOID, "Struck out", (), made.rule)
    answer = made.answer
    prompt = prompts[VOID if made.void else answer.form]
    return DeclaredFact(made.number, made.turn, answer.seat, prompt, answer.values, list(prompts.values()))


def corrections_since(shared: TableState, now: TableState, then: TableState) -> list[str]:
    return [
        f"{latest.number} = {latest.wording}"
        for first, latest, earlier in zip(shared.declarations, now.declarations, then.declarations, strict=False)
        if latest.was != first.was and latest.wording != earlier.wording
    ]


def follow_reading(step: Step[Any, Any], reading: str) -> None:
    def review(play: Play[Any, Any]) -> None:
        step.referee.review_reading(play, reading)

    step.reckon()
    step.run(review)
    changed = [event.fact.posting for event in step.events if isinstance(event.fact, facts.Posted | facts.Struck)]

    def rested_on_one(throw: Reliance) -> bool:
        return any(one.book in throw.books and max(one.facts, default=0) <= throw.declared for one in changed)

    _let_stand(step, None, list(filter(rested_on_one, step.state.reliances)))


def _let_stand(step: Step[Any, Any], number: int | None, overtaken: list[Reliance]) -> None:
    if overtaken:
        throws = [f"{throw.purpose} ({throw.when})" for throw in overtaken]
        step.emit(
            facts.ThrowsStand(number, overtaken), Ruling("dispute", "throws-stand", {"fact": number, "throws": throws})
        )


def _new_answer(old: Declaration, order: str) -> Answer | None:
    if order.casefold() == VOID:
        if not any(form.voidable for form in old.forms):
            hint = "Give its right value, or rewind to before it."
            raise Refusal(old.rule, f"Fact {old.number} answered a question, so it cannot be struck out.", hint)
        return None
    filled = read(order, old.forms, old.answer.seat, old.rule)
    if filled is None:
        shapes = " or ".join(f"'{form.usage}'" for form in old.forms)
        raise Refusal(old.rule, f"Fact {old.number} is '{old.answer.order}'.", f"Its correction is written {shapes}.")
    return replace(filled[1], fact=old.number)
