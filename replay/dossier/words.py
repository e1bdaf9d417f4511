"""A dossier and a what-if in words, for a terminal or a forum post."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from textwrap import wrap

from domain.prose import capitalised
from domain.view.glossary import numbered
from replay.audit.report import Difference
from replay.dossier.model import Cause, Declared, Dossier, Explained, Told
from replay.dossier.whatif import Comparison, Pair, Trial
from replay.views.text import WIDTH, hanging, shown

COLUMN = (WIDTH - 5) // 2


def dossier_lines(dossier: Dossier) -> Iterator[str]:
    yield f"{dossier.title}. {dossier.when}."
    yield from hanging(f"Position {dossier.position}: ", dossier.text)
    yield from (*dossier.remarks, dossier.check.text)
    yield from _differences(dossier.check.differences)
    for dispute in dossier.disputes:
        yield from _events(f"Dispute {dispute.number}{'' if dispute.outcome else ', still open'}", dispute.events)
    if dossier.supply:
        yield from ("", "Supply")
    for supply in dossier.supply:
        yield from hanging("  ", f"{supply.text} Path: {supply.route}.")
        yield from _causes(supply.why)
    if order := dossier.order:
        yield from ("", "The order", *hanging(f"  #{order.position} ", order.text), f"    hash: {order.hash}")
    if die := dossier.die:
        yield from ("", "The die", *hanging(f"  #{die.position} ", die.text))
        yield from (f"    {name}: {value}" for name, value in die.proof.items())
    yield from _events("Declared facts that it rests on", dossier.declared)
    for ruling in dossier.rulings:
        yield from _ruling(ruling)
    yield from _events("It follows from", dossier.earlier)
    yield from _events("The whole step", dossier.step)


def answer_lines(answer: Comparison | Trial) -> Iterator[str]:
    if isinstance(answer, Comparison):
        for pair in answer.pairs:
            yield from _pair(pair)
    yield from hanging("", answer.text)
    if isinstance(answer, Trial):
        yield from (line for event in answer.events for line in hanging("  ", event))
        if answer.reading:
            yield f"  That rests on the reading {answer.reading}."
        if odds := answer.odds:
            yield from hanging("  Odds: ", odds.text)
            yield from (f"    {one.by:+} {one.reason}{numbered(one.rule)}" for one in odds.modifiers)


def difference_text(difference: Difference) -> str:
    return f"{difference.what}: recorded {shown(difference.recorded)}; judged {shown(difference.judged)}"


def _ruling(ruling: Explained) -> Iterator[str]:
    yield from ("", *hanging(f"Ruling #{ruling.position}: ", ruling.text))
    yield from hanging(f"  {capitalised(ruling.cited)}: ", ruling.summary)
    for figure in (*ruling.working.opening, *ruling.working.closing):
        yield f"  {figure.label}: {figure.value}" + (f" ({figure.note})" if figure.note else "")
    if ruling.lookups:
        for text in (ruling.lookups.text, *ruling.lookups.explanations):
            yield from hanging("  ", text)
    cited, said = {ruling.rule}, set[Cause]()
    for title, grounds in (("Modifiers", ruling.modifiers), ("Inputs", ruling.inputs)):
        if grounds:
            yield f" {title}"
        for ground in grounds:
            pieces = f" [{shown(ground.pieces)}]" if ground.pieces else ""
            yield from hanging("  ", f"{ground.name}{pieces}: {ground.value} ({ground.cited})")
            if ground.summary and ground.rule not in cited:
                yield from hanging("      ", ground.summary)
            yield from _causes([cause for cause in ground.why if cause not in said])
            if ground.cause:
                yield from hanging("    Cause: ", ground.cause)
            cited.add(ground.rule)
            said.update(ground.why)
    for reading in ruling.readings:
        yield from hanging(" Reading ", f"{reading.id} = {reading.choice}. {reading.question} {reading.answer}")
    for source, values in ruling.sources.items():
        yield from hanging(f" Values, {source}: ", shown(values))


def _causes(causes: Iterable[Cause]) -> Iterator[str]:
    for cause in causes:
        yield from hanging("    - ", f"{cause.text} since #{cause.since}: {cause.event}")


def _events(title: str, events: Iterable[Told | Declared]) -> Iterator[str]:
    if lines := [line for told in events for line in hanging(f"  #{told.position} ", told.text)]:
        yield from ("", title, *lines)


def _differences(differences: Iterable[Difference]) -> Iterator[str]:
    for difference in differences:
        yield from hanging(f"  #{difference.position} ", difference_text(difference))


def _pair(pair: Pair) -> Iterator[str]:
    yield f"Position {pair.position}: {pair.order}"
    for played, otherwise in zip_longest(["AS PLAYED", *pair.played], ["OTHERWISE", *pair.otherwise], fillvalue=""):
        sides = (wrap(text, COLUMN, break_on_hyphens=False) for text in (played, otherwise))
        yield from (f"  {left:<{COLUMN}} | {right}".rstrip() for left, right in zip_longest(*sides, fillvalue=""))
    yield from (*_differences(pair.differences), "")
