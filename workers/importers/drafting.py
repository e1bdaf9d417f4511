"""Writes the record of one disputed moment, and plays it to see what it waits for. Nothing is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from domain.errors import UnusableInput
from domain.game import HasCombats
from domain.games import game_named
from domain.match import Match
from domain.record import Headers, Line, Note, Order, Record, record_text
from domain.waiting import Decision
from replay.log.archive import Archive
from replay.projection.fold import WholeLog, match_at
from replay.viewer.frames import replay_document
from replay.views.captions import caption_of
from workers.importers.record import Transcript, transcribe

SET_UP = 2
"""The position at which the pieces stand as typed."""
UMPIRE = "The umpire"
REMEDIES = {"stand": "The ruling stands.", "rewind": "The order is taken back."}


@dataclass(frozen=True, slots=True)
class Verdict:
    remedy: Literal["stand", "rewind"]
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Draft:
    """A position, the orders given from it, and what is said about the last of them."""

    game: str
    position: Sequence[str]
    play: Sequence[str] = ()
    question: str = ""
    claims: Mapping[str, str] = field(default_factory=dict)
    """By seat. The first is the challenge."""
    verdict: Verdict | None = None
    readings: Mapping[str, str] = field(default_factory=dict)


def drafted(draft: Draft) -> dict[str, Any]:
    """The record, its set-up as the viewer draws it, and what may come next.

    The claims and the verdict become lines of the record where those can be played. No line is played after an
    illegal order, so then they are given apart, for the ruling sheet to quote.
    """
    about = game_named(draft.game).about
    if strangers := sorted(draft.claims.keys() - about.seats):
        raise UnusableInput(f"{about.title} has no seat '{strangers[0]}'. Choose {', '.join(about.seats)}.")
    headers = Headers(about.id, about.scenario(None), draft.question, draft.readings)
    record = Record(headers, [Line(0, line) for line in draft.position], orders=_orders(draft.play))
    # A note lands on its order's first event, even where the order was forced and so was played before it was read.
    played = _played(replace(record, orders=[replace(order, notes=[Note("here")]) for order in record.orders]))
    archive, error = played.archive, played.error
    starts = [comment.at for comment in archive.commentary] if archive else []
    claims = _claims(draft)
    if starts and draft.claims and not error:
        disputed = replace(record, orders=[*record.orders, *_orders(_dispute(draft, starts[-1]))])
        if not _played(disputed).error:
            record, claims = disputed, {}
    return {
        "record": record_text(record),
        "claims": claims,
        "at": starts[-1] if starts and not error else None,
        "error": error and {"message": error.message, "illegal_order": bool(archive and error.illegal)},
        **(_shown(archive, starts) if archive else {"replay": None, "outcomes": [], "awaited": None}),
    }


def _orders(lines: Sequence[str]) -> list[Order]:
    return [Order(None, line) for line in lines]


def _played(record: Record) -> Transcript:
    return transcribe(record_text(record).encode())


def _dispute(draft: Draft, position: int) -> list[str]:
    (challenger, complaint), *answers = draft.claims.items()
    lines = [f"{challenger} challenge {position} because {complaint}"]
    lines += [f"{seat} answer 1 because {text}" for seat, text in answers]
    if verdict := draft.verdict:
        remedy = "stand" if verdict.remedy == "stand" else f"rewind before {position}"
        lines.append(f"umpire {remedy} for 1" + (f" because {verdict.reason}" if verdict.reason else ""))
    return lines


def _claims(draft: Draft) -> dict[str, str]:
    verdict = draft.verdict
    return {**draft.claims, **({UMPIRE: f"{REMEDIES[verdict.remedy]} {verdict.reason}".strip()} if verdict else {})}


def _shown(archive: Archive, starts: Sequence[int]) -> dict[str, Any]:
    """The set-up, what each order led to up to the next, and what the game now waits for."""
    log = archive.entries
    match = match_at(WholeLog(log), len(log))
    ends = [*starts[1:], len(log) + 1]
    captions = [caption_of(entry, match) for entry in log]
    outcomes = [
        " ".join(one.text for one in captions[start - 1 : end - 1] if not one.quiet)
        for start, end in zip(starts, ends, strict=False)
    ]
    return {"replay": replay_document(Archive.of(log[:SET_UP], [])), "outcomes": outcomes, "awaited": _awaited(match)}


def _awaited(match: Match) -> dict[str, Any] | None:
    waiting = match.waiting()
    if waiting is None:
        return None
    seat, decides = waiting.seat or match.seats[0], isinstance(waiting, Decision)
    return {
        "seat": seat,
        "question": waiting.question if isinstance(waiting, Decision) else f"What was thrown for {waiting.purpose}?",
        "throw": not decides,
        "combat_roll": not decides and isinstance(match.rules, HasCombats) and match.rules.in_combat(match.state),
        "choices": [
            {"line": f"{seat} {one.order}" if decides else one.order, "label": one.label} for one in match.choices(seat)
        ],
    }
