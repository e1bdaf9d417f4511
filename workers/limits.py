"""How large a stored game may grow. Files are read whatever their length: these limits protect a store."""

from domain.errors import UnusableInput
from replay.log.archive import Comment

LONGEST_GAME = 30_000
"""In events: about ten whole games."""

LONGEST_NOTE = 50_000
"""In characters."""


def check_length(events: int) -> None:
    if events > LONGEST_GAME:
        raise UnusableInput(f"A stored game may have {LONGEST_GAME:,} events, and this would have {events:,}.")


def check_note(comment: Comment) -> None:
    if (length := len(str(comment.data.get("text", "")))) > LONGEST_NOTE:
        raise UnusableInput(
            f"Note {comment.comment}, on position {comment.at}, has {length:,} characters, "
            f"and a note may have {LONGEST_NOTE:,}. Split it into several."
        )
