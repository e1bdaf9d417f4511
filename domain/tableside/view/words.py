"""The common facts in words, and the wordings by which a game adds its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from domain.events import Fact
from domain.prose import capitalised
from domain.rulings import Ruling
from domain.table.captions import caption as table_caption
from domain.tableside import facts
from domain.tableside.state import Declaration, Posting
from domain.tableside.view.sheets import fact_anchor
from domain.view.board import Board
from domain.view.captions import Arrow, Caption


@dataclass(frozen=True, slots=True)
class Wording:
    """The caption of a kind of ruling. ``text`` and ``headline`` are formatted with the ruling's values."""

    text: str
    kind: str = "admin"
    headline: str = ""
    quiet: bool = False


Wordings = Mapping[str, Wording | Callable[[Ruling], Caption]]
_PLAIN_ORDERS = {"end": "has finished", "done": "does no more", "ready": "is ready", "pass": "lets it pass"}
"""Orders that may be all that a step shows."""
NumberedFact = facts.Declared | facts.Corrected | facts.Thrown | facts.ThrowsStand
"""The facts that the log tells with a declaration's or a throw's number."""
Said = Callable[[Declaration], str]
"""Gives what a declaration says."""


def as_typed(made: Declaration) -> str:
    return made.answer.word("text") if made.topic == "free" else made.answer.order.removeprefix("given ")


def sentence(fact: NumberedFact, said: Said, *, numbered: bool) -> str:
    """The fact in words, with its numbers for the log or without them for a report."""
    match fact:
        case facts.Declared(made):
            return f"{made.answer.seat} declares{f' fact {made.number}' if numbered else ''}: {said(made)}"
        case facts.Corrected(number, was, answer):
            now = f"now reads '{answer.order}'" if answer else "is struck out"
            return f"{f'Fact {number}' if numbered else 'A declaration'}, which read '{was}', {now}."
        case facts.Thrown(throw):
            return f"{f'Throw {throw.number} is' if numbered else 'The throw'} for {throw.purpose}."
        case facts.ThrowsStand(number, throws):
            correction = f"fact {number} was corrected" if numbered else "that correction"
            change = correction if number else "the reading was changed"
            standing = "; ".join(f"{throw.purpose} ({throw.when})" for throw in throws)
            return f"Thrown before {change}, and standing unless rewound: {standing}."


def caption(fact: Fact[Any], ruling: Ruling | None, wordings: Wordings, board: Board, said: Said = as_typed) -> Caption:
    common = _common(fact, board, said)
    wording = wordings.get(ruling.kind) if ruling else None
    if ruling is None or wording is None:
        return common
    if not isinstance(wording, Wording):
        own = wording(ruling)
        return replace(own, anchor=own.anchor or common.anchor, declaration=common.declaration)
    values = {name: ", ".join(map(str, v)) if isinstance(v, list | tuple) else v for name, v in ruling.values.items()}
    return replace(
        common,
        text=wording.text.format_map(values),
        kind=wording.kind,
        headline=wording.headline.format_map(values),
        quiet=wording.quiet,
        pieces=common.pieces or ruling.values.get("pieces", ()),
        areas=common.areas or ruling.values.get("areas", ()),
    )


def _common(fact: Fact[Any], board: Board, said: Said) -> Caption:
    match fact:
        case facts.Ordered(seat, order) if order in _PLAIN_ORDERS:
            return Caption(f"{seat} {_PLAIN_ORDERS[order]}.", "admin", quiet=True)
        case facts.Ordered(seat, order):
            return Caption(f"{seat} orders: {order}", "admin", quiet=True)
        case facts.Declared(made):
            text = sentence(fact, said, numbered=True)
            return Caption(text, "admin", anchor=fact_anchor(made.number), declaration=made.number)
        case facts.Thrown(throw):
            return Caption(sentence(fact, said, numbered=True), "admin", quiet=True, anchor=f"throw-{throw.number}")
        case facts.Corrected() | facts.ThrowsStand():
            return Caption(sentence(fact, said, numbered=True), "verdict")
        case facts.Reconsidered():
            return Caption("What has been declared is judged again by the new reading.", "admin")
        case facts.TurnBegan(turn, date, period):
            return Caption(
                f"{turn} begins{f': {date}' if date and date != turn else ''}.", "turn", date=date, period=period
            )
        case facts.PhaseBegan(phase):
            return Caption(f"{capitalised(phase)}.", "phase")
        case facts.Posted(posting, None):
            return Caption(f"{_entry(posting)}.", "score", anchor=f"posting-{posting.key}")
        case facts.Posted(posting, was):
            text = f"Rewritten{_dated(posting)}. {_entry(posting)}, in place of {was:+}."
            return Caption(text, "score", anchor=f"posting-{posting.key}")
        case facts.Struck(posting):
            return Caption(f"Struck out{_dated(posting)}. {_entry(posting)}.", "score")
        case facts.TrackSet(track, value):
            return Caption(f"{capitalised(track)}: {value}.", "admin")
        case facts.Ended(winner, kind):
            news = f"{_side(board, winner)} won: {kind}" if winner else f"The game ended with no winner: {kind}"
            return Caption(f"{news}.", "score", headline=news)
        case facts.Due() | facts.Flagged():
            return Caption("Play goes on.", "admin", quiet=True)
    return _on_the_board(fact, board)


def _on_the_board(fact: Fact[Any], board: Board) -> Caption:
    def place(area: str) -> str:
        return next((one.name or one.id for one in board.areas if one.id == area), area)

    match fact:
        case facts.Placed(pieces):
            areas = list(dict.fromkeys(token.at for token in pieces.values()))
            where = f"at {place(areas[0])}" if len(areas) == 1 else f"in {len(areas)} places"
            what = ", ".join(pieces) if len(pieces) <= 6 else f"{len(pieces)} pieces"
            return Caption(f"{what} placed {where}.", "reinforcement", list(pieces), areas)
        case facts.Moved(pieces, path):
            text = f"{', '.join(pieces)} moved from {place(path[0])} to {place(path[-1])}."
            drawn = {one.id for one in board.areas}.issuperset(path) and path[0] != path[-1]
            return Caption(text, "move", pieces, [path[0], path[-1]], [Arrow("move", path)] if drawn else [])
        case facts.Removed(piece, origin):
            return Caption(f"{piece} removed from {place(origin)}.", "loss", [piece], [origin])
        case facts.MapLaid(step) | facts.Handled(step):
            return table_caption(step)
        case facts.Marked(pieces, mark, on):
            return Caption(
                f"{', '.join(pieces)}: {'now' if on else 'no longer'} {mark}.", "admin", pieces, quiet=not on
            )
        case facts.ControlChanged(area, side):
            holder = _side(board, side) if side else "nobody"
            return Caption(f"{place(area)} is now held by {holder}.", "control", areas=[area])
    return Caption(f"{fact.name.replace('-', ' ').capitalize()}.", "admin", quiet=True)


def _side(board: Board, seat: str) -> str:
    return next((side.name for side in board.sides if side.seat == seat), seat)


def _dated(posting: Posting) -> str:
    return f" ({posting.when})" if posting.when else ""


def _entry(posting: Posting) -> str:
    whose = f", {posting.seat}" if posting.seat else ""
    return f"{posting.book}{whose}: {posting.amount:+} for {posting.reason}"
