"""A remedy in plain words, with what it would change, for a reader to see before anyone grants it.

It is worked out from the reader's own view of the game, so it can hold no secret that the reader lacks.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from domain.errors import Refusal, Unreadable, UnusableInput
from domain.events import Event
from domain.match import Match
from domain.seating.disputes import facts
from domain.seating.disputes.motions import REMEDIES, is_business, read_motion
from domain.seating.disputes.remedies import grant
from domain.seating.disputes.rewinds import pinned_down
from domain.seating.disputes.state import UMPIRE
from replay.projection.fold import History
from replay.projection.history import LogPast
from replay.views.corrections import declared_facts


def remedy_view(history: History, match: Match, remedy: str, author: str | None) -> dict[str, Any]:
    """What ``remedy`` would do now, if ``author`` put it forward. One that would be refused says why."""
    match.edition.check_playable()
    if author not in (None, UMPIRE, *match.seats):
        raise UnusableInput(f"This game has no seat '{author}'. Choose {' or '.join(match.seats)}.")
    past = LogPast(lambda: history.entries(0, match.position), None)
    partial = any(entry.seal and not entry.secret for entry in past.log)
    view = {"position": match.position, "text": "", "changes": [], "events": [], "partial": partial, "refused": None}
    try:
        return view | _effect(match, remedy, author or match.seats[0], past)
    except Exception as fault:
        if partial and not isinstance(fault, Unreadable):
            return view  # Without the secrets, the rules may refuse what they would take, or fail.
        if not isinstance(fault, Refusal):
            raise
        return view | {"refused": str(fault)}


def _effect(match: Match, remedy: str, author: str, past: LogPast) -> dict[str, Any]:
    # A reason is added, since some remedies need one, and none depends on it.
    if not is_business(remedy) or (motion := read_motion(f"{remedy} because it is asked")).verb not in REMEDIES:
        raise Unreadable(f"'{remedy}' is no remedy.", f"Write one of: {', '.join(REMEDIES)}.")
    if motion.verb == "stand":
        return {"text": "The ruling stands, and nothing changes."}
    motion = replace(motion, dispute=None)  # Which dispute it closes makes no difference to the game.
    by = [UMPIRE] if author == UMPIRE else match.seats
    verdict, *following = grant(match, pinned_down(match, motion, past), by, past, author)
    after = match.copy()
    after.apply(verdict.fact, state_at=lambda position: past.at(position).state)
    events = list(_told(after, following))
    changes = [*_fact_changes(match, after), *_scene_changes(match, after)]
    return {
        "text": _in_words(match, verdict),
        "changes": [{"what": what, "before": old, "after": new} for what, old, new in changes if old != new],
        "events": events,
    }


def _in_words(match: Match, verdict: Event) -> str:
    match fact := verdict.fact:
        case facts.Rewound():
            return f"Play goes back to position {fact.to}."
        case facts.CorrectionOrdered():
            return "The game is corrected."
        case facts.Allowed():
            despite = f", despite {match.edition.game.about.glossary.cite_all(fact.waived)}" if fact.waived else ""
            return f"This stands as played{despite}."
        case facts.ReadingAdopted():
            reading = next(one for one in match.edition.game.about.readings if one.id == fact.reading)
            was = reading.choices[match.readings[reading.id]]
            return f"{reading.question} Until now: {was} From here on: {reading.choices[fact.choice]}"
        case facts.UmpireCalled():
            return "An umpire is called in."
        case facts.Concluded():
            return f"The game is awarded to {fact.winner}." if fact.winner else "The game ends as a draw."
    raise TypeError(f"no words for {fact.name}")


def _told(match: Match, events: Sequence[Event]) -> Iterator[str]:
    """Move ``match`` on by the events, and tell of each. No secret that they would seal is opened."""
    for event in events:
        match.apply(event.fact)
        caption = match.caption(event.fact, event.ruling)
        # A corrected fact is given value by value among the changes.
        if not caption.quiet and not (event.ruling and "was" in event.ruling.values):
            yield caption.text


def _fact_changes(before: Match, after: Match) -> Iterator[tuple[str, str, str]]:
    for old, new in zip(declared_facts(before), declared_facts(after), strict=False):
        if old.prompt != new.prompt:
            yield f"Fact {old.number}", old.words, new.words
        elif old.values != new.values:
            for one in old.prompt.parameters:
                yield f"{one.label} (fact {old.number})", str(old.values[one.name]), str(new.values[one.name])


def _scene_changes(before: Match, after: Match) -> Iterator[tuple[str, str, str]]:
    old, new = _shown(before), _shown(after)
    return ((what, old.get(what, "none"), new.get(what, "none")) for what in {**old, **new})


def _shown(match: Match) -> Mapping[str, str]:
    """What a reader would compare, by name: the result, the turn, each total and track, the pieces and control."""
    board, scene, glossary = match.presenter.board(), match.scene(), match.edition.game.about.glossary
    summary, places = scene.summary, {area.id: area.label for area in board.areas}
    result = glossary.outcome(summary.result) if summary.result else "not decided"
    shown = {"Result": result, "Turn": summary.turn_label, "Phase": summary.phase, **scene.panels}
    for sheet in scene.sheets:
        for cells in (list(filter(None, row.cells)) for row in sheet.rows if row.strong):
            shown[", ".join([sheet.title, *cells[:-1]])] = cells[-1]
    shown |= {track: str(value) for track, value in summary.tracks.items()}
    for name, piece in summary.pieces.items():
        shown[name] = ", ".join([places.get(piece.at, piece.at), *piece.marks])
    return shown | {f"Control of {places.get(area, area)}": seat for area, seat in summary.control.items()}
