"""Replaying a log that came from outside. Anyone can compute hashes, so a sound chain may still hold nonsense."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from domain.errors import StaffrideError, UnusableInput
from domain.events import Fact
from domain.match import Edition, Match
from replay.log.codec import edition_of, ruling_of
from replay.log.entry import Entry
from replay.projection.fold import walk


@contextmanager
def blaming(position: int, what: str) -> Iterator[None]:
    """Turn whatever a game's code raises on a stranger's log into a message that names the position."""
    try:
        yield
    except StaffrideError:
        raise
    except Exception as fault:
        raise UnusableInput(f"Position {position}: {what} ({in_words(fault)}). The log may be damaged.") from fault


def in_words(fault: Exception) -> str:
    return f"{type(fault).__name__}: {fault}"


def usable_edition(first: Entry) -> Edition:
    """The edition that a log pins, once its rules have accepted the pinned data."""
    edition = edition_of(first)
    with blaming(first.position, "the game's pinned data cannot be used"):
        edition.presenter.board()
    return edition


def replayed(log: Sequence[Entry], edition: Edition) -> Iterator[tuple[Entry, Fact[Any], Match]]:
    """``walk``, for a log that has been verified but never replayed."""
    walked = walk(log, edition)
    for entry in log:
        with blaming(entry.position, f"the event '{entry.type}' cannot be replayed"):
            moment = next(walked)
        yield moment


def check(log: Sequence[Entry]) -> None:
    """Check all that a log from outside must pass to be stored.

    Raises ``BrokenLog`` if it does not verify, and ``UnusableInput`` if this release cannot replay and show it.
    """
    from replay.log.verify import verify

    verify(log)
    check_replayable(log)


def check_replayable(log: Sequence[Entry]) -> None:
    """Raises ``UnusableInput`` unless every event of a verified log can be remembered and shown."""
    for entry, fact, match in replayed(log, usable_edition(log[0])):
        with blaming(entry.position, f"the event '{entry.type}' cannot be shown"):
            match.caption(fact, ruling := ruling_of(entry))
            if ruling:
                match.presenter.working(ruling)
            match.scene()
            match.waiting()
