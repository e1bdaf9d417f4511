"""What a rewind would drop and keep, for a reader to see before proposing or granting it."""

from typing import Any

from domain.errors import Unreadable
from domain.match import Match
from domain.seating.disputes.facts import Rewound
from domain.seating.disputes.motions import is_business, read_motion
from domain.seating.disputes.remedies import grant
from domain.seating.disputes.rewinds import dropped_by, pinned_down
from replay.projection.fold import History
from replay.projection.history import LogPast


def rewind_view(history: History, match: Match, remedy: str) -> dict[str, Any]:
    """The orders, throws and corrections that ``remedy`` would drop. Raises ``Refusal`` if it would be refused."""
    match.edition.check_playable()
    if not is_business(remedy) or (motion := read_motion(remedy)).verb != "rewind":
        raise Unreadable(f"'{remedy}' is not a rewind.", "Write: rewind [before] POSITION")
    past = LogPast(lambda: history.entries(0, match.position), None)
    rewound = grant(match, pinned_down(match, motion, past), match.seats, past)[0].fact
    assert isinstance(rewound, Rewound)
    dropped = [
        {"position": step.first, "author": step.author, "order": order, "kind": step.kind}
        for step in dropped_by(rewound.to, past)
        if step.kind in ("order", "throw", "verdict") and (order := past.log[step.first - 1].order)
    ]
    return {
        "position": match.position,
        "to": rewound.to,
        "orders": sum(step["kind"] == "order" for step in dropped),
        "throws": sum(step["kind"] == "throw" for step in dropped),
        "dropped": dropped,
        "kept": list(rewound.kept),
        "lost": list(rewound.lost),
    }
