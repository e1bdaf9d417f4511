"""What the referee finds in a game that has rules: of a recorded step, or of an order that is in no log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from domain.assumptions import Lookup, ShowsStated
from domain.chance.throws import is_throw
from domain.game import About
from domain.match import Match
from domain.prose import capitalised
from domain.seating.disputes.facts import Allowed
from domain.view.glossary import Glossary
from domain.view.workings import Figure, Odds
from replay.audit.assumed import Assumed
from replay.audit.assumptions import assumed_by_position, assumed_since
from replay.audit.words import phase_heading
from replay.dossier.gather import dossier
from replay.dossier.grounds import rule_summary
from replay.dossier.model import Dossier, Explained, Ground
from replay.dossier.steps import line_to, step_at, withheld
from replay.dossier.whatif import WhatIf
from replay.dossier.words import difference_text
from replay.log.archive import Archive
from replay.log.entry import Entry
from replay.projection.causes import cause_of
from replay.projection.fold import WholeLog, match_at, steps
from replay.ruling.maps import board_maps
from replay.ruling.model import Finding, Refused, Row, Section
from replay.views.captions import caption_of, ruling_seen

MOST_DECIDING = 3
WITHHELD = "A secret is withheld from this view, so the referee may have known more than is judged here."


def of_step(archive: Archive, position: int) -> Finding:
    """A ruling on the step at a position. One that follows from a combat also gives that combat's arithmetic."""
    log = archive.entries
    step = step_at(log, position)
    match = match_at(WholeLog(log), step[-1].position)
    origin = _origin(log, match, step[0].position)
    step = _resolution(log, step, match)
    first, last = step[0], step[-1].position
    focus = log[position - 1]
    if focus not in step or not ruling_seen(focus):
        focus = _combat_in(step, match) or next(filter(ruling_seen, step), first)
    found = dossier(log, focus.position)
    combat = _combat_in(line_to(log, last), match, since=origin)
    fought = dossier(log, combat.position) if combat and combat != focus else found
    main, worked = (next(iter(one.rulings), None) for one in (found, fought))
    assumed, start = _assumed(log[:last], origin), match_at(WholeLog(log), max(origin - 1, 1))
    moments = {"Before": (start.scene().summary if origin > 1 else found.after.summary), "After": found.after.summary}
    pieces, areas = [*fought.pieces, *found.pieces], [*fought.areas, *found.areas]
    arrows = [
        arrow for entry in line_to(log, last) if entry.position >= origin for arrow in caption_of(entry, match).arrows
    ]
    glossary = match.edition.game.about.glossary
    rulings = [one for one in (main, worked) if one]
    later = [caption_of(entry, match) for entry in step if entry.position > focus.position]
    deciding = () if is_throw(first.order or "") else _deciding(main)
    grounds = [f"{capitalised(one.name)}: {one.value}. {capitalised(one.cited)}: {one.summary}" for one in deciding]
    then = " ".join(one.text for one in later if not one.quiet)
    return Finding(
        position=focus.position,
        span=list(range(origin, last + 1)),
        when=found.when,
        question=_question(first, match),
        answer=_answer(found, main, first, glossary),
        legal=found.check.agrees,
        remarks=[*found.remarks, *grounds, *([f"Then: {then}"] if then else [])],
        maps=board_maps(match.presenter.board(), moments, pieces, areas, arrows, archive.pictures),
        sections=[
            *_against_the_table(worked),
            *_assumptions(assumed),
            *_arithmetic(fought, worked, glossary),
            *_rules(match.edition.game.about, (rule for one in rulings for rule in _cited(one))),
        ],
        assumptions=assumed.items,
        stated=worked.lookups.stated if worked and worked.lookups else None,
        judged=_judged(worked, log, match),
    )


def of_order(archive: Archive, position: int, order: str, refused: Refused | None = None) -> Finding:
    """A ruling on an order that was not played after a position, since it was ``refused`` or never given."""
    log = archive.entries[:position]
    trial = None if refused else WhatIf(archive.entries, {}, None).trial(position, order)
    if trial and not trial.legal:
        refused = Refused(order, trial.rule or "", trial.reason)
    match = match_at(WholeLog(log), position)
    origin, summary, board = _origin(log, match, position), match.scene().summary, match.presenter.board()
    combat = _combat_in(line_to(log, position), match, since=origin)
    fought = dossier(log, combat.position) if combat and not (trial and trial.odds) else None
    worked = fought.rulings[0] if fought and fought.rulings else None
    assumed, words = _assumed(log, origin if fought else position + 1, order), order.casefold().split()
    pieces = [name for name in summary.pieces if name.casefold() in words]
    areas = [area.id for area in board.areas if {area.id.casefold(), area.name.casefold()} & set(words)]
    if fought:
        pieces, areas = [*pieces, *fought.pieces], [*areas, *fought.areas]
    moments = {"Before": summary} | ({"After: nothing changes": summary} if refused else {})
    odds = trial.odds if trial else None
    cited = [*([refused.rule] if refused else []), *(one.rule for one in (odds.modifiers if odds else ()))]
    glossary = match.edition.game.about.glossary
    verdict = f"illegal: {glossary.cite(refused.rule)} refuses it. {refused.reason}" if refused else "legal."
    answer = f"'{order}' is {verdict}"
    return Finding(
        position=position,
        span=list(range(origin if fought else position, position + 1)),
        when=phase_heading(summary.turn_label, summary.phase),
        question=f"Is the order '{order}' legal?",
        answer=" ".join([answer, *(trial.events if trial else ())]),
        legal=not refused,
        remarks=[*[WITHHELD] * withheld(log, position), *(_how_to_state(fought, match) if refused and fought else ())],
        maps=board_maps(board, moments, pieces, areas, (), archive.pictures),
        sections=[
            *_against_the_table(worked),
            *_assumptions(assumed),
            *(_arithmetic(fought, worked, glossary) if fought else _odds(odds, glossary)),
            *_rules(match.edition.game.about, [*cited, *(_cited(worked) if worked else ())]),
        ],
        assumptions=assumed.items,
        stated=worked.lookups.stated if worked and worked.lookups else None,
        judged=_judged(worked, log, match),
    )


def _how_to_state(fought: Dossier, match: Match) -> Iterator[str]:
    """An order may be illegal only because the players read another result from their own table."""
    if isinstance(match.presenter, ShowsStated) and fought.die and not any(one.lookups for one in fought.rulings):
        yield f"It follows this: {fought.text} If your table made it otherwise, write '{fought.die.throw} gave RESULT'."


def _origin(log: Sequence[Entry], match: Match, position: int) -> int:
    """Where the matter begins: at the attack for any part of a combat, and otherwise at the order."""
    return cause_of(WholeLog(log), match, position).origin or step_at(log, position)[0].position


def _resolution(log: Sequence[Entry], step: list[Entry], match: Match) -> list[Entry]:
    """For the order that begins an attack, the step that gives its result, if there is one. Otherwise the step."""
    if caption_of(step[0], match).kind == "attack":
        for later in steps(log[step[0].position - 1 :]):
            if cause_of(WholeLog(log), match, later[0].position).origin != step[0].position:
                break
            if _combat_in(later, match):
                return later
    return step


def _combat_in(entries: Sequence[Entry], match: Match, since: int = 0) -> Entry | None:
    ruled = (entry for entry in reversed(entries) if entry.position >= since and ruling_seen(entry))
    return next((entry for entry in ruled if caption_of(entry, match).kind == "combat"), None)


def _assumed(log: Sequence[Entry], origin: int, attempt: str = "") -> Assumed:
    """A typed position's assumptions, if play from it can be tried as far as this. Otherwise those since ``origin``."""
    typed = assumed_by_position(log, attempt)
    if typed.items and not typed.stops_at:
        return typed
    return assumed_since(log, step_at(log, max(origin - 1, 1))[-1].position, attempt)


def _question(first: Entry, match: Match) -> str:
    if first.order is None:
        return f"What happened at position {first.position}?"
    if is_throw(first.order):
        return f"{caption_of(first, match).text} What does that give?"
    return f"Is the order '{first.author} {first.order}' legal?"


def _answer(found: Dossier, ruling: Explained | None, first: Entry, glossary: Glossary) -> str:
    """It never opens with yes or no, since the question may be a player's own, put the other way round."""
    if found.check.agrees is None:
        return f"{found.text} {found.check.text}"
    if not found.check.agrees:
        return f"The log and the rules differ. {found.text} {capitalised(difference_text(found.check.differences[0]))}."
    if first.waived or first.type == Allowed.name:
        return f"It stands by consent. {found.text}"
    if first.order is None or is_throw(first.order):
        return found.text
    under = f" under {glossary.cite_all([ruling.rule, *(one.rule for one in _deciding(ruling))])}" if ruling else ""
    return f"'{first.author} {first.order}' is legal{under}. {found.text}"


def _deciding(ruling: Explained | None) -> Sequence[Ground]:
    """The inputs of a ruling that turns on a few facts, and on no sum."""
    return ruling.inputs if ruling and not ruling.modifiers and len(ruling.inputs) <= MOST_DECIDING else ()


def _judged(worked: Explained | None, log: Sequence[Entry], match: Match) -> Lookup | None:
    if worked is None:
        return None
    if worked.lookups:
        return worked.lookups.judged
    entry = log[worked.position - 1]
    ruling, clash = ruling_seen(entry), caption_of(entry, match).clash
    values = ruling.values if ruling else {}
    result = values.get("result") or (clash and clash.result)
    return Lookup(str(result), values.get("column")) if result else None


def _against_the_table(ruling: Explained | None) -> Iterator[Section]:
    if ruling and ruling.lookups:
        rows = [Row("", ruling.lookups.text, strong=True), *(Row("", one) for one in ruling.lookups.explanations)]
        yield Section("The table and the referee", rows)


def _assumptions(assumed: Assumed) -> Iterator[Section]:
    """Those that change the step in question come before those that change what led to it."""
    rows = [Row("", one.sentence) for one in sorted(assumed.mattering, key=lambda one: -(one.position or 0))]
    if assumed.items or assumed.stops_at:
        yield Section("What the answer rests on", rows, assumed.folded)


def _arithmetic(found: Dossier, ruling: Explained | None, glossary: Glossary) -> Iterator[Section]:
    if ruling is None:
        return
    working = ruling.working
    shifts = [
        Row(capitalised(one.name), one.cause or ", ".join(one.pieces), one.value, one.rule) for one in ruling.modifiers
    ]
    rows = [*map(_figure, working.opening), *shifts, *(_figure(one, strong=True) for one in working.closing)]
    notes = [_chances(working.chances, working.out_of), capitalised(found.die.text) if found.die else ""]
    if rows:
        yield Section(
            f"The arithmetic, at position {ruling.position}",
            _labelled(rows, glossary),
            " ".join(filter(None, notes)),
            True,
        )
    if ruling.inputs and not working.chances:
        taken = [Row(glossary.label(one.rule), f"{capitalised(one.name)}: {one.value}") for one in ruling.inputs]
        yield Section("What it took as true", taken)


def _odds(odds: Odds | None, glossary: Glossary) -> Iterator[Section]:
    if odds:
        rows = [Row(capitalised(one.reason), ", ".join(one.pieces), f"{one.by:+}", one.rule) for one in odds.modifiers]
        yield Section(
            "The arithmetic", _labelled(rows, glossary), f"{odds.text} {_chances(odds.chances, odds.out_of)}", True
        )


def _labelled(rows: Iterable[Row], glossary: Glossary) -> list[Row]:
    return [replace(row, rule=glossary.label(row.rule)) for row in rows]


def _figure(figure: Figure, strong: bool = False) -> Row:
    return Row(figure.label, figure.note or ", ".join(figure.pieces), figure.value, figure.rule, strong)


def _chances(chances: Mapping[str, int], out_of: int) -> str:
    each = ", ".join(f"{result} {count} in {out_of}" for result, count in chances.items())
    return f"Chances: {each}." if each else ""


def _cited(ruling: Explained) -> list[str]:
    return [ruling.rule, *(one.rule for one in (*ruling.modifiers, *ruling.inputs))]


def _rules(about: About, cited: Iterable[str]) -> Iterator[Section]:
    first_cited: dict[str, str] = {}
    for rule in cited:
        first_cited.setdefault(rule_summary(about, rule), rule)
    if rows := [Row(about.glossary.label(rule), summary) for summary, rule in first_cited.items() if summary]:
        yield Section("The rules, in our words", rows)
