"""A game at one position, as ``state --json`` and the API give it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from domain.errors import UnusableInput
from domain.match import Match
from domain.seating.disputes.awaited import owed_answers
from domain.seating.disputes.state import UMPIRE
from domain.seating.disputes.umpire import has_joined, yet_to_accept
from domain.view.scene import Summary
from replay.log.codec import plain
from replay.log.entry import Entry
from replay.projection.untrusted import replayed, usable_edition


def state_view(match: Match, title: str = "") -> dict[str, Any]:
    """``title`` is the game's, if it has been renamed."""
    summary = match.summary()
    return {
        "position": match.position,
        "turn": summary.turn,
        "phase": summary.phase,
        "waiting": awaited_or_nobody(match),
        "result": plain(summary.result),
        "pieces": _pieces(summary),
        "tracks": dict(summary.tracks),
        "control": dict(summary.control),
        "game": match.edition.setup.game,
        "scenario": match.edition.setup.scenario,
        "title": title or match.seating.title,
        "dice": match.seating.dice,
        "players": dict(match.seating.players),
        **({"sides": dict(summary.sides)} if summary.tabletop else {}),
        "parent": match.seating.parent,
        **business_view(match),
    }


def _pieces(summary: Summary) -> dict[str, Any]:
    pieces: dict[str, Any] = {name: {"at": one.at, "marks": list(one.marks)} for name, one in summary.pieces.items()}
    if tabletop := summary.tabletop:
        for piece, spot in tabletop.spots.items():
            face, point = tabletop.faces[piece], {"map": spot.surface, "x": spot.x, "y": spot.y}
            pieces[piece] = {"at": spot.at, "marks": list(face.marks), "name": face.name, **point}
    return pieces


def business_view(match: Match) -> dict[str, Any]:
    business = match.seating.business
    return {
        "disputes": [
            {**asdict(one), "answers": [{"author": author, "text": text} for author, text in one.answers]}
            for one in business.disputes
        ],
        "proposals": [asdict(one) for one in business.proposals],
        "owed": plain(owed_answers(match)),
        "pause": business.pause and business.pause.number,
        "umpire": business.umpire,
        "umpire_joined": has_joined(match.seating, UMPIRE),
        "umpire_accepted_by": list(business.accepted),
        "umpire_awaits": yet_to_accept(match) if business.umpire else [],
        "silence_days": business.silence_days,
    }


def awaited_or_nobody(match: Match) -> str | None:
    try:
        return match.awaited()
    except Exception:  # Where the rules code fails, the players must still be able to dispute, rewind or resign.
        return None


def checked_match(log: Sequence[Entry], position: int | None = None) -> Match:
    """Replay an untrusted log, whose hashes have been verified, up to a position: by default its last."""
    position = len(log) if position is None else position
    if not 0 <= position <= len(log):
        raise UnusableInput(f"There is no position {position}: this game's last is {len(log)}.")
    edition = usable_edition(log[0])
    last = deque(replayed(log[:position], edition), maxlen=1)
    return last[0][2] if last else Match.before_play(edition)
