"""Gathers the dossier of one position."""

from collections.abc import Iterator, Sequence

from domain.chance import throws
from domain.chance.proofs import link_above
from domain.chance.secret_throws import is_proved
from domain.game import About
from domain.match import Match
from domain.prose import capitalised
from domain.seating.state import Sealed
from domain.waiting import Draw, Roll
from replay.dossier.declared import declared_facts
from replay.dossier.disputes import about, disputes_in
from replay.dossier.grounds import explained, supply_of
from replay.dossier.memory import Memory
from replay.dossier.model import Check, Die, Dossier, Given, Moment, Told
from replay.dossier.steps import order_behind, rejudge_step, step_at, throw_behind, withheld
from replay.log.codec import ruling_of
from replay.log.entry import Entry
from replay.projection.dropped import dropped
from replay.projection.fold import WholeLog, match_at
from replay.projection.sealed import hides_throw, throw_of
from replay.projection.untrusted import blaming, usable_edition
from replay.views.captions import ruling_seen, stored_ruling
from replay.views.text import shown

FIGHTING = ("attack", "combat")


def dossier(log: Sequence[Entry], position: int, title: str = "") -> Dossier:
    """The dossier of the ruling at a position of a verified log or, if it has none, of the step that holds it.

    ``title`` is the game's, if it has been renamed.
    """
    usable_edition(log[0]).game.about.check_has_rules("ruling to explain")
    step = step_at(log, position)
    with blaming(position, "the dossier cannot be made"):
        return _gather(log, step, log[position - 1], title)


def _gather(log: Sequence[Entry], step: Sequence[Entry], entry: Entry, title: str) -> Dossier:
    edition, first = usable_edition(log[0]), step[0]
    opening = Memory(log, edition, first.position - 1)
    before, after = opening.match, match_at(WholeLog(log), step[-1].position)

    def just_before(one: Entry) -> Memory:
        return opening if one is first else Memory(log, edition, one.position - 1)

    order, memory = order_behind(log, step, before), just_before(entry)
    subject = [entry] if stored_ruling(entry) else step
    rulings = [
        explained(one, ruling, memory if one is entry else just_before(one), (order or first).author)
        for one in subject
        if (ruling := ruling_seen(one))
    ]
    captions = [opening.caption(one) for one in subject]
    named = [piece for caption in (opening.caption(first), *captions) for piece in caption.pieces]
    named += [piece for ruling in rulings for figure in ruling.working.opening for piece in figure.pieces]
    pieces = list(dict.fromkeys(named))
    areas = list(dict.fromkeys(area for caption in captions for area in caption.areas))
    summary, thrown = memory.scene.summary, throw_behind(log, step)
    return Dossier(
        title=title or after.seating.title or edition.game.about.title,
        position=entry.position,
        hash=entry.hash,
        text=opening.caption(entry).text,
        when=capitalised(f"{summary.turn_label}, {summary.phase}".rstrip(", ")) if summary.turn else "Before play",
        remarks=list(_remarks(log, step, after.edition.game.about)),
        check=_check(log, step, before),
        disputes=about(disputes_in(log, after), {one.position for one in (*step, order or first)}),
        order=_given(order, match_at(WholeLog(log), order.position - 1)) if order else None,
        die=_die(thrown, match_at(WholeLog(log), thrown.position - 1)) if thrown else _die(first, before),
        supply=supply_of(pieces, memory),
        declared=list(declared_facts(log, rulings, after)),
        rulings=rulings,
        earlier=list(_fighting_over(areas, opening)),
        step=[Told(one.position, opening.caption(one).text) for one in step],
        pieces=pieces,
        areas=areas,
        arrows=[arrow for caption in captions for arrow in caption.arrows],
        before=Moment(before.position, opening.scene.summary),
        after=Moment(after.position, after.scene().summary),
    )


def _remarks(log: Sequence[Entry], step: Sequence[Entry], about: About) -> Iterator[str]:
    if step[0].position in dropped(log):
        yield "A later rewind dropped this step, so it no longer stands."
    if step[0].waived:
        yield f"The order was taken as played, by consent, overlooking {about.glossary.cite_all(step[0].waived)}."


def _fighting_over(areas: Sequence[str], memory: Memory) -> Iterator[Told]:
    for entry in memory.line:
        if entry.position > memory.phase_began:
            caption = memory.caption(entry)
            if caption.kind in FIGHTING and set(caption.areas) & set(areas):
                ruling = ruling_of(entry)
                shifts = [f"{one.by:+} {one.reason}" for one in ruling.modifiers] if ruling else []
                yield Told(entry.position, caption.text + (f" Modifiers: {shown(shifts)}." if shifts else ""))


def _check(log: Sequence[Entry], step: Sequence[Entry], before: Match) -> Check:
    differences = rejudge_step(log, step, before).differences
    if not differences:
        return Check(True, "Judged again from the same board and dice, today's rules agree.", [])
    if withheld(log, step[-1].position) or (step[0].seal and not step[0].secret):
        return Check(None, "This step cannot be judged again without a secret that is withheld.", [])
    return Check(False, "Judged again from the same board and dice, today's rules DISAGREE.", differences)


def _given(entry: Entry, before: Match) -> Given:
    seating, author = before.seating, entry.author
    name, joined = seating.players.get(author), author in seating.entropy
    who = f"{author} ({name})" if name else author
    if author in seating.bots:
        who += ", a bot,"
    elif author in before.seats and entry.time:
        who += ", who had joined," if joined else ", who had not joined,"
    when = f"at {entry.time}" if entry.time else "at no recorded time"
    text = f"{who} ordered '{entry.order}' {when}{', by standing orders' if entry.standing else ''}."
    return Given(entry.position, entry.order or "", author, name, joined, entry.time, entry.hash, text)


def _die(first: Entry, before: Match) -> Die | None:
    if hides_throw(first):
        return Die(first.position, first.order or "", None, "It was thrown in secret, and is still under seal.", {})
    throw, seating, awaited = throw_of(first), before.seating, before.waiting()
    if throw is None:
        return None
    what = f"'{throw.order}', for {throw.purpose},"
    if isinstance(throw, Sealed) and throw.leaf:
        proved = is_proved(throw, seating)
        how = f"was thrown in secret, and is {'proved' if proved else 'NOT proved'} by the leaf committed for it"
        return Die(
            first.position, throw.order, proved, f"{what} {how}.", {"leaf": throw.leaf, "root": seating.root or ""}
        )
    if throw.link is None:
        how = "was the only one possible" if first.forced else "was declared without a proof, and is taken on trust"
        return Die(first.position, throw.order, None, f"{what} {how}.", {})
    proved = (
        link_above(throw.link) == seating.link
        and isinstance(awaited, Roll | Draw)
        and throws.proved(awaited, seating, throw.link).order == throw.order
    )
    how = (
        "is proved: its link hashes to the one before, and gives this throw" if proved else "is NOT proved by its link"
    )
    proof = {
        "throw number": str(throw.number),
        "link": throw.link,
        "link before": seating.link or "",
        "commitment": seating.commitment or "",
    } | {f"entropy of {seat}": entropy for seat, entropy in seating.entropy.items()}
    return Die(first.position, throw.order, proved, f"{what} {how}.", proof)
