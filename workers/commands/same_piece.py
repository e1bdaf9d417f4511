"""Lets an order through although the log has moved on, unless somebody else has touched one of its pieces."""

from collections.abc import Iterable, Sequence

from domain.chance.throws import is_throw
from domain.errors import Refusal
from domain.events import Fact
from domain.match import Match, Step
from domain.pieces import VERBS
from domain.prose import listed
from domain.seating.disputes.facts import Rewound
from domain.seating.disputes.motions import is_business, read_motion
from domain.seating.state import SeatingFact
from replay.log.codec import FactReader
from replay.log.entry import Entry
from replay.log.store import Stale
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Denied, Order

FURTHEST_BEHIND = 500
"""The most events that are searched for an order's pieces."""
MOST_NAMED = 5
HARMLESS_MOTIONS = ("challenge", "answer", "withdraw", "decline")
"""These mean the same whatever has happened since. An undo, a proposal or consent to one may not."""


def check_pieces(game: StoredGame, match: Match, command: Order) -> None:
    """Raises ``Denied`` with the pieces that somebody else got to first, or ``Stale`` if it is too far behind."""
    touched = _touched_by_others(game, match, command)
    if touched and (shared := [piece for piece in _pieces_of_order(game, match, command) if piece in touched]):
        first = touched[shared[0]]
        raise Denied(
            "stale",
            f"{first.author} got to {_named(match, shared)} first, at position {first.position}. "
            "Look again, then decide.",
            position=match.position,
            pieces=shared,
        )


def goes_by_piece(match: Match, order: str) -> bool:
    """Whether only its pieces matter to an order. A declared throw or an answer is meant for one question."""
    if not match.edition.shows_changes:
        return False
    if is_business(order):
        return read_motion(order).verb in HARMLESS_MOTIONS
    if match.edition.game.about.has.rules:
        return order.partition(" ")[0].casefold() in VERBS
    return not is_throw(order)


def _touched_by_others(game: StoredGame, match: Match, command: Order) -> dict[str, Entry]:
    """The last event of somebody else's to touch each piece. A rewind touches those of the events that it passes."""
    reader, touched = FactReader.of(match.edition), dict[str, Entry]()
    for entry in entries_since(game, command.expected):
        if entry.author != command.seat:
            events = _passed(game, entry) if entry.type == Rewound.name else [entry]
            touched |= dict.fromkeys(_pieces(match, map(reader.fact, events)), entry)
    return touched


def _passed(game: StoredGame, rewind: Entry) -> Sequence[Entry]:
    """The events whose effect a rewind may change. One within its reach may have come from further back."""
    start = rewind.data["to"]
    while True:
        passed = entries_since(game, start)[: rewind.position - start]
        earliest = min(entry.data["to"] for entry in passed if entry.type == Rewound.name)
        if earliest == start:
            return passed
        start = earliest


def entries_since(game: StoredGame, position: int) -> Sequence[Entry]:
    """What a sender who saw ``position`` has missed. Raises ``Stale`` if that is too much to search."""
    last = game.head.position
    if not 0 <= last - position <= FURTHEST_BEHIND:
        raise Stale(last)
    return game.entries(position, last)


def _pieces_of_order(game: StoredGame, match: Match, command: Order) -> list[str]:
    """The pieces that it would touch now. If it is refused now, those that it meant, since one may have gone."""
    if is_business(command.order):
        return []
    step = _judged(match, command) or _judged(game.match(command.expected), command)
    return _pieces(match, (event.fact for event in step.events)) if step else []


def _judged(match: Match, command: Order) -> Step | None:
    try:
        return match.decide(command.seat, command.order)
    except Refusal:
        return None


def _pieces(match: Match, facts: Iterable[Fact[object]]) -> list[str]:
    captions = (match.caption(fact, None) for fact in facts if not isinstance(fact, SeatingFact))
    return list(dict.fromkeys(piece for caption in captions for piece in caption.pieces))


def _named(match: Match, pieces: Sequence[str]) -> str:
    tabletop = match.summary().tabletop
    faces = tabletop.faces if tabletop else {}
    names = [faces[piece].name if piece in faces else piece for piece in pieces[:MOST_NAMED]]
    return listed([*names, f"{len(pieces) - MOST_NAMED} more"] if len(pieces) > MOST_NAMED else names)
